from lattjo_cli.games.morris.kernels.network cimport Network


cdef class Evaluation:
    cdef Network network
