"""Finds a game's encoder, or makes one from the methods of a plug-in."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lattjo_cli.core import registry
from lattjo_cli.core.encoder import Actions, Encoder, Images
from lattjo_cli.core.errors import PluginError
from lattjo_cli.core.game import AnyGame


class _PluginEncoder(Encoder):
    dtype = np.float32

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        if not game.action_count:
            raise PluginError(
                f"{game.name} doesn't say how to encode itself; "
                "give it action_count, encode_move and encode_state"
            )
        self.action_count = game.action_count
        self.observation_size = np.size(game.encode_state(game.board_to_show(), 1))

    def _fill(self, observation: NDArray[Any], state: Any, seat: int, begun: Actions) -> None:
        values = np.ravel(self.game.encode_state(state, seat))
        if values.size != self.observation_size:
            raise self._broken(state, f"encode_state must always give {observation.size} numbers")
        observation[:] = values

    def _spellings(self, state: Any, move: Any) -> list[Actions]:
        action = self.game.encode_move(state, move)
        if action not in range(self.action_count):
            most = self.action_count - 1
            raise self._broken(state, f"encode_move must give 0 to {most}, not {action!r}")
        return [(int(action),)]

    def _choices(self, state: Any) -> dict[Actions, Any]:
        choices = super()._choices(state)
        if len(choices) < len(self.game.legal_moves(state)) and not self.game.by_chance(state):
            raise self._broken(state, "encode_move gives two legal moves the same action")
        return choices

    def _decode(self, observation: NDArray[Any], seat: int) -> Any:
        return self.game.decode_state(observation.tolist(), seat)

    def _images(self) -> Iterator[Images]:
        yield range(self.observation_size), range(self.action_count)
        yield from self.game.encoded_mirrors()

    def _broken(self, state: Any, promise: str) -> PluginError:
        position = self.game.format_position(state)
        return PluginError(f"{self.game.title} in position '{position}': {promise}")


@lru_cache(maxsize=16)
def encoder_of(game: AnyGame) -> Encoder:
    return (registry.find(game.name).encoder() or _PluginEncoder)(game)
