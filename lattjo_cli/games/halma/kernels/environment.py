"""Halma in a batch: the twin of `encoder.py`."""

import cython
from cython.cimports.lattjo_cli.core.kernels.environment import EnvironmentKernel
from cython.cimports.lattjo_cli.games.halma.kernels.moves import (
    HOLES,
    PASS,
    SEATS,
    Board,
    Holes,
    Rules,
    find_targets,
    lies_within,
    list_holes,
    set_up_rules,
    share_any,
)
from cython.cimports.libc.stdint import uint8_t

# This marks a code that has only its origin, which may be hole 0.
LIFTED = cython.declare(cython.const[cython.int], 1 << 16)
# It has the place where a seat sees each hole, and the hole that it sees in each place.
View = cython.struct(places=uint8_t[HOLES], holes=uint8_t[HOLES])


@cython.final
@cython.cclass
class GameEnvironment(EnvironmentKernel):
    rules: Rules
    views: View[SEATS]

    def __init__(self, encoder, kernels):
        EnvironmentKernel.__init__(self, encoder, kernels)
        set_up_rules(cython.address(self.rules), encoder.game)
        for seat, view in enumerate(encoder._views):
            for hole, place in enumerate(view):
                self.views[seat].places[hole], self.views[seat].holes[place] = place, hole

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def act(self, action: cython.int) -> cython.bint:
        holes: cython.pointer(uint8_t) = self.views[self.kernel.playout.turn].holes
        size: cython.int = self.rules.holes
        if action < size:
            self.code = LIFTED | holes[action] << 8
        else:
            self.code = PASS if action == 2 * size else self.code ^ LIFTED | holes[action - size]
        return action >= size

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def can_move(self, board: cython.pointer(Board), origin: cython.int) -> cython.bint:
        targets = cython.declare(Holes)
        steps: cython.pointer(Holes) = cython.address(self.rules.steps[origin])
        if not (self.rules.bars_holes or lies_within(steps, cython.address(board.occupied))):
            return True
        find_targets(cython.address(self.rules), board, origin, cython.address(targets))
        return share_any(cython.address(targets), cython.address(targets))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def observe(
        self, observation: cython.pointer(uint8_t), mask: cython.pointer(uint8_t)
    ) -> cython.void:
        listed = cython.declare(uint8_t[HOLES])
        targets = cython.declare(Holes)
        plane: cython.int
        index: cython.int
        board: cython.pointer(Board) = cython.cast(cython.pointer(Board), self.kernel.position)
        view: cython.pointer(uint8_t) = self.views[board.turn].places
        size: cython.int = self.rules.holes
        players: cython.int = self.rules.players
        must_pass: cython.bint = not self.code
        for plane in range(players):
            seat: cython.int = board.turn + plane - players * (board.turn + plane >= players)
            for index in range(list_holes(cython.address(board.pieces[seat]), listed)):
                observation[plane * size + view[listed[index]]] = 1
                if not (plane or self.code) and self.can_move(board, listed[index]):
                    mask[view[listed[index]]], must_pass = 1, False
        mask[2 * size] = must_pass
        if self.code:
            origin: cython.int = self.code >> 8 & 255
            observation[players * size + view[origin]] = 1
            find_targets(cython.address(self.rules), board, origin, cython.address(targets))
            for index in range(list_holes(cython.address(targets), listed)):
                mask[size + view[listed[index]]] = 1
