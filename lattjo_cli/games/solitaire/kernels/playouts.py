"""Solitaire played by `random` or `greedy`. A move's code is the number of its line."""

import cython
from cython.cimports.lattjo_cli.core.kernels.generator import below
from cython.cimports.lattjo_cli.core.kernels.playouts import (
    SLICE,
    PlayoutKernel,
    Shortlist,
    shortlists,
)
from cython.cimports.lattjo_cli.games.solitaire.kernels.moves import (
    Lines,
    list_jumps,
    open_lines,
    set_up_lines,
)
from cython.cimports.lattjo_cli.games.solitaire.kernels.pegs import MOST_LINES, Pegs, popcount
from cython.cimports.libc.stdint import int64_t, uint64_t


@cython.final
@cython.cclass
class Kernel(PlayoutKernel):
    lines: Lines
    goal: Pegs  # 0 for one peg anywhere
    start: Pegs
    pegs: Pegs

    def __init__(self, game):
        self.players, self.plies_per_poll, self.goal = 1, 1 << 18, game.goal or 0
        set_up_lines(cython.address(self.lines), game.board)
        self.position, self.position_size = cython.address(self.pegs), cython.sizeof(self.pegs)

    def set_start(self, state):
        self.start = state

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_won(self, pegs: Pegs) -> cython.bint:
        return pegs == self.goal if self.goal else popcount(pegs) == 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def count_jumps(self, pegs: Pegs) -> cython.int:
        axis: cython.int
        count: cython.int = 0
        for axis in range(self.lines.axes):
            count += popcount(open_lines(cython.address(self.lines), pegs, axis))
        return count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def keep_greedy(self, jumps: cython.p_int, count: cython.int) -> cython.int:
        """Keep the jumps that win, or else those that leave the most jumps open."""
        index: cython.int
        kept: Shortlist = Shortlist(0, 0)
        for index in range(count):
            pegs: Pegs = self.pegs ^ self.lines.holes[jumps[index]]
            merit: cython.int = MOST_LINES if self.is_won(pegs) else self.count_jumps(pegs)
            if shortlists(cython.address(kept), merit):
                jumps[kept.count - 1] = jumps[index]
        return kept.count

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self) -> cython.void:
        self.pegs = self.start
        self.judge()

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def judge(self) -> cython.void:
        self.playout.remains = popcount(self.pegs)
        self.playout.winner = 0 if self.is_won(self.pegs) else -1
        self.playout.over = self.playout.winner == 0 or not self.count_jumps(self.pegs)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, until: int64_t) -> cython.void:
        jumps = cython.declare(cython.int[MOST_LINES])
        while self.playout.plies < until and not self.playout.over:
            count: cython.int = list_jumps(cython.address(self.lines), self.pegs, jumps, 0)
            if self.playout.greedy[0]:
                count = self.keep_greedy(jumps, count)
            line: cython.int = jumps[below(cython.address(self.playout.generator), count)]
            self.log[self.playout.plies & (SLICE - 1)] = line
            self.make(line)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def make(self, code: uint64_t) -> cython.void:
        self.playout.plies += 1
        self.pegs ^= self.lines.holes[code]
        self.judge()
