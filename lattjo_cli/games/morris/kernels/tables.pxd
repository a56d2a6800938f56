from libc.stdint cimport int64_t

from lattjo_cli.games.morris.kernels.grid cimport Captures, Grid, Sets


cdef class Index:
    cdef Sets sets
    cdef list buffers

    cdef void *keep(self, int64_t size) except NULL


cdef class Table:
    cdef Grid grid
    cdef readonly Index movers
    cdef readonly Index others
    cdef readonly object cells


cdef class Scratch:
    cdef Captures captures
    cdef unsigned char *merits
    cdef object buffer


cdef unsigned char *address_of(object buffer) except NULL
