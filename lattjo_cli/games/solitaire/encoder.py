"""Solitaire as arrays. An action is one jump: a hole, and a direction from it."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from lattjo_cli.core.encoder import Actions, Encoder, Images, bits_of
from lattjo_cli.core.points import indices
from lattjo_cli.games.solitaire.board import Jump
from lattjo_cli.games.solitaire.rules import Solitaire


class SolitaireEncoder(Encoder):
    game: Solitaire

    def __init__(self, game: Solitaire) -> None:
        super().__init__(game)
        self.points, ways = game.board.holes.names, 2 * len(game.board.axes)
        self.action_count, self.observation_size = ways * len(self.points), len(self.points)
        self._action_between = {
            ends: ways * ends[0] + 2 * axis + is_back
            for axis, lines in enumerate(game.board.lines)
            for first, _, last in lines
            for is_back, ends in enumerate([(first, last), (last, first)])
        }

    def _fill(self, observation: NDArray[Any], state: int, seat: int, begun: Actions) -> None:
        observation[list(indices(state))] = 1

    def _spellings(self, state: int, move: Jump) -> list[Actions]:
        return [(self._action_between[move.origin, move.target],)]

    def _decode(self, observation: NDArray[Any], seat: int) -> int:
        return self.game.board.pegs(bits_of(observation))

    def _images(self) -> Iterator[Images]:
        for images in self.game.point_images:
            # An action that would leave the board is never legal, and stays where it is.
            actions = list(range(self.action_count))
            for (origin, target), action in self._action_between.items():
                actions[action] = self._action_between[images[origin], images[target]]
            yield images, actions
