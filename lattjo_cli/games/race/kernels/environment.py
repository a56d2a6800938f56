"""The race in a batch: the twin of `encoder.py`."""

import cython
from cython.cimports.lattjo_cli.core.kernels.environment import EnvironmentKernel
from cython.cimports.lattjo_cli.core.kernels.generator import below
from cython.cimports.lattjo_cli.games.race.kernels.moves import Track, set_up_track
from cython.cimports.libc.stdint import int64_t, uint8_t


@cython.final
@cython.cclass
class GameEnvironment(EnvironmentKernel):
    track: Track

    def __init__(self, encoder, kernels):
        EnvironmentKernel.__init__(self, encoder, kernels)
        set_up_track(cython.address(self.track), encoder.game)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def act(self, action: cython.int) -> cython.bint:
        way: cython.int = below(cython.address(self.kernel.playout.generator), self.track.die.ways)
        self.code = self.track.die.rolls[way] - 1
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def observe(
        self, observation: cython.pointer(uint8_t), mask: cython.pointer(uint8_t)
    ) -> cython.void:
        plane: cython.int
        spaces: cython.pointer(int64_t) = cython.cast(cython.pointer(int64_t), self.kernel.position)
        for plane in range(self.kernel.players):
            seat: cython.int = (self.kernel.playout.turn + plane) % self.kernel.players
            observation[plane * (self.track.pole + 1) + spaces[seat]] = 1
        mask[0] = 1
