"""The race as arrays. Its one action is to roll."""

from typing import Any

from numpy.typing import NDArray

from lattjo_cli.core.encoder import Actions, Encoder, Images
from lattjo_cli.games.race.rules import Race, RaceState


class RaceEncoder(Encoder):
    game: Race
    action_count = 1

    def __init__(self, game: Race) -> None:
        super().__init__(game)
        self.points = tuple(map(game.space_name, range(game.pole + 1)))
        self.observation_size = game.players * len(self.points)

    def _fill(self, observation: NDArray[Any], state: RaceState, seat: int, begun: Actions) -> None:
        for plane, space in enumerate(state.spaces[seat - 1 :] + state.spaces[: seat - 1]):
            observation[plane * len(self.points) + space] = 1

    def _spellings(self, state: RaceState, move: int) -> list[Actions]:
        return [(0,)]

    def _decode(self, observation: NDArray[Any], seat: int) -> RaceState:
        spaces = tuple(observation.reshape(self.game.players, -1).argmax(axis=1).tolist())
        return RaceState(spaces[1 - seat :] + spaces[: 1 - seat], seat, self.game.marks)

    def _images(self) -> list[Images]:
        return [(range(self.observation_size), [0])]
