"""Morris in a batch: the twin of `encoder.py`."""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import bit, lowest
from cython.cimports.lattjo_cli.core.kernels.environment import EnvironmentKernel
from cython.cimports.lattjo_cli.games.morris.kernels.lines import closers
from cython.cimports.lattjo_cli.games.morris.kernels.moves import (
    PLACING,
    Board,
    Rules,
    Ways,
    flips_of,
    is_placement,
    rules_of,
    takeable,
    taken_by,
    takes_two,
    ways_to_move,
)
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy


@cython.final
@cython.cclass
class GameEnvironment(EnvironmentKernel):
    rules: Rules
    size: cython.int
    pieces: cython.int
    # These are the eight entries for each set of a ring's points.
    rings: uint8_t[2048]

    def __init__(self, encoder, kernels):
        EnvironmentKernel.__init__(self, encoder, kernels)
        self.rules, self.pieces = rules_of(encoder.game.rules), encoder.game.rules.pieces
        self.size = len(encoder.points)
        for at in range(2048):
            self.rings[at] = at // 8 >> at % 8 & 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def set_plane(self, plane: cython.pointer(uint8_t), points: uint32_t) -> cython.void:
        """A loop over the points would be mispredicted."""
        first: cython.int
        for first in range(0, self.size, 8):
            memcpy(plane + first, cython.address(self.rings[8 * (points >> first & 255)]), 8)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def act(self, action: cython.int) -> cython.bint:
        rules: cython.pointer(Rules) = cython.address(self.rules)
        board: Board = cython.cast(cython.pointer(Board), self.kernel.position)[0]
        block: cython.int = action // self.size
        point: uint64_t = bit(action % self.size)
        is_second_capture: cython.bint = taken_by(self.code) != 0
        self.code |= point << 32 if block == 1 else point | (bit(block - 2) if block else 0)
        flips: uint32_t = cython.cast(uint32_t, self.code)
        rest: uint32_t = board.own & ~flips
        target: uint32_t = flips & ~board.own
        if is_second_capture or not closers(rules.lines, rest) & target:
            return True
        if block == 1 and not takes_two(rules, rest, target):
            return True
        return not takeable(rules, board.enemy ^ taken_by(self.code))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def observe(
        self, observation: cython.pointer(uint8_t), mask: cython.pointer(uint8_t)
    ) -> cython.void:
        rules: cython.pointer(Rules) = cython.address(self.rules)
        board: Board = cython.cast(cython.pointer(Board), self.kernel.position)[0]
        flips: uint32_t = cython.cast(uint32_t, self.code)
        size: cython.int = self.size
        self.set_plane(observation, board.own ^ flips)
        self.set_plane(observation + size, board.enemy)
        self.set_plane(observation + 2 * size, flips | taken_by(self.code))
        hand: cython.int = board.own_hand - (flips != 0 and is_placement(board, flips))
        piece: cython.int
        for piece in range(self.pieces):
            observation[3 * size + piece] = piece < hand
            observation[3 * size + self.pieces + piece] = piece < board.enemy_hand
        if flips:
            observation[self.observation_size - 1] = 1
            self.set_plane(mask + size, takeable(rules, board.enemy ^ taken_by(self.code)))
            return
        ways: Ways = ways_to_move(rules, board)
        if ways.kind == PLACING:
            self.set_plane(mask, ways.every)
            return
        while ways.every:
            flips = flips_of(rules, board, ways.kind, ways.every & (0 - ways.every))
            ways.every &= ways.every - 1
            block: cython.int = lowest(flips & board.own) + 2 if flips & board.own else 0
            mask[block * size + lowest(flips & ~board.own)] = 1
