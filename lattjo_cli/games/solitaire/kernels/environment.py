"""Solitaire in a batch: the twin of `encoder.py`."""

import cython
from cython.cimports.lattjo_cli.core.kernels.environment import EnvironmentKernel
from cython.cimports.lattjo_cli.games.solitaire.kernels.moves import Lines, list_jumps, set_up_lines
from cython.cimports.lattjo_cli.games.solitaire.kernels.pegs import HOLES, MOST_LINES, Pegs, lowest
from cython.cimports.libc.stdint import uint8_t, uint16_t


@cython.final
@cython.cclass
class GameEnvironment(EnvironmentKernel):
    lines: Lines
    # These give the line of each action, and the two actions of each line.
    codes: uint16_t[1024]
    actions: uint16_t[1024]

    def __init__(self, encoder, kernels):
        EnvironmentKernel.__init__(self, encoder, kernels)
        set_up_lines(cython.address(self.lines), encoder.game.board)
        for axis, lines in enumerate(encoder.game.board.lines):
            for code, (first, _, last) in enumerate(lines, HOLES * axis):
                for is_back, ends in enumerate([(first, last), (last, first)]):
                    action = self.actions[2 * code + is_back] = encoder._action_between[ends]
                    self.codes[action] = code

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def act(self, action: cython.int) -> cython.bint:
        self.code = self.codes[action]
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def observe(
        self, observation: cython.pointer(uint8_t), mask: cython.pointer(uint8_t)
    ) -> cython.void:
        jumps = cython.declare(cython.int[MOST_LINES])
        index: cython.int
        pegs: Pegs = cython.cast(cython.pointer(Pegs), self.kernel.position)[0]
        for index in range(self.observation_size):
            observation[index] = pegs >> index & 1
        for index in range(list_jumps(cython.address(self.lines), pegs, jumps, 0)):
            is_back: cython.int = not observation[lowest(self.lines.ends[jumps[index]])]
            mask[self.actions[2 * jumps[index] + is_back]] = 1
