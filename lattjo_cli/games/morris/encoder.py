"""Morris as arrays. Each capture is an action of its own."""

from collections.abc import Iterator
from itertools import permutations
from typing import Any

from numpy.typing import NDArray

from lattjo_cli.core.encoder import Actions, Encoder, Images, bits_of, in_planes
from lattjo_cli.core.points import indices
from lattjo_cli.games.morris.moves import MorrisMove
from lattjo_cli.games.morris.rules import Morris
from lattjo_cli.games.morris.state import MorrisState


class MorrisEncoder(Encoder):
    game: Morris

    def __init__(self, game: Morris) -> None:
        super().__init__(game)
        self.points, self._pieces = game.board.points.names, game.rules.pieces
        self._size = size = len(self.points)
        self.action_count = 2 * size + size * size
        self.observation_size = 3 * size + 2 * self._pieces + 1

    def _fill(
        self, observation: NDArray[Any], state: MorrisState, seat: int, begun: Actions
    ) -> None:
        size, own, hand = self._size, state.points[seat - 1], state.hands[seat - 1]
        marks = 0
        if begun:
            moved = divmod(begun[0] - 2 * size, size) if begun[0] >= size else begun[:1]
            flips = sum(1 << point for point in moved)
            own, hand = own ^ flips, hand - (len(moved) == 1)
            marks = flips + sum(1 << capture - size for capture in begun[1:])
        observation[list(indices(own | state.points[2 - seat] << size | marks << 2 * size))] = 1
        observation[3 * size :][:hand] = 1
        observation[3 * size + self._pieces :][: state.hands[2 - seat]] = 1
        observation[-1] = bool(begun)

    def _spellings(self, state: MorrisState, move: MorrisMove) -> Iterator[Actions]:
        size, first = self._size, move.target.bit_length() - 1
        if move.origin:
            first += size * (move.origin.bit_length() + 1)
        for order in permutations(move.captures):
            if order == move.captures or self.game.can_take_in_order(state.enemy, *order):
                yield first, *(size + each.bit_length() - 1 for each in order)

    def _decode(self, observation: NDArray[Any], seat: int) -> MorrisState:
        size = self._size
        own, enemy, marks = map(bits_of, observation[: 3 * size].reshape(3, size))
        hand, enemy_hand = map(int, observation[3 * size : -1].reshape(2, -1).sum(axis=1))
        flips = marks & ~enemy
        return MorrisState(own ^ flips, enemy, hand + (flips.bit_count() == 1), enemy_hand, seat)

    def _images(self) -> Iterator[Images]:
        size = self._size
        for images in self.game.board.symmetries:
            moves = [size * (origin + 2) + target for origin in images for target in images]
            rest = range(3 * size, self.observation_size)
            yield [*in_planes(images, 3), *rest], in_planes(images, 2) + moves
