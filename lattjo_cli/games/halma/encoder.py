"""Halma as arrays. A move is two actions: the piece, and then its target."""

from collections.abc import Iterator, Sequence
from typing import Any

from numpy.typing import NDArray

from lattjo_cli.core.encoder import Actions, Encoder, Images, bits_of, in_planes
from lattjo_cli.core.points import indices
from lattjo_cli.games.halma.board import Board
from lattjo_cli.games.halma.rules import Halma, HalmaMove, HalmaState


def _turned_from(board: Board, corner: str) -> Sequence[int]:
    """Each hole's image, when the board is turned so that this corner is the first."""
    tips = [board.tips[each] for each in board.corners]
    at = board.corners.index(corner)
    turned = tips[at:] + tips[:at]
    return next(it for it in board.symmetries if [it[tip] for tip in turned] == tips)


class HalmaEncoder(Encoder):
    game: Halma

    def __init__(self, game: Halma) -> None:
        super().__init__(game)
        self.points = game.board.holes.names
        self._size = len(self.points)
        self.action_count = 2 * self._size + 1
        self.observation_size = (game.players + 1) * self._size
        self._views = [_turned_from(game.board, corner) for corner in game.rules.seats]

    def _fill(
        self, observation: NDArray[Any], state: HalmaState, seat: int, begun: Actions
    ) -> None:
        view, planes = self._views[seat - 1], observation.reshape(-1, self._size)
        for plane, own in enumerate(state.pieces[seat - 1 :] + state.pieces[: seat - 1]):
            planes[plane, [view[hole] for hole in indices(own)]] = 1
        planes[-1, list(begun)] = 1

    def _spellings(self, state: HalmaState, move: HalmaMove) -> list[Actions]:
        if not move.ends:
            return [(2 * self._size,)]
        view, (origin, target) = self._views[state.turn - 1], move.ends
        return [(view[origin], self._size + view[target])]

    def _decode(self, observation: NDArray[Any], seat: int) -> HalmaState:
        planes = observation.reshape(-1, self._size)[:-1, self._views[seat - 1]]
        pieces = tuple(map(bits_of, planes))
        return HalmaState(pieces[1 - seat :] + pieces[: 1 - seat], seat, self.game.board.size)

    def _images(self) -> Iterator[Images]:
        """A mirror that keeps every camp in its place looks the same from each seat."""
        view = self._views[0]
        holes = sorted(range(self._size), key=view.__getitem__)
        for mirror in self.game.point_images:
            images = [view[mirror[hole]] for hole in holes]
            yield in_planes(images, self.game.players + 1), [*in_planes(images, 2), 2 * self._size]
