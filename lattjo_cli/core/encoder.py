"""Turns a game's positions into arrays and its moves into numbers, and back."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lattjo_cli.core.errors import IllegalMoveError, MoveError, OptionError, PositionError
from lattjo_cli.core.game import AnyGame

Actions = tuple[int, ...]
Images = tuple[Sequence[int], Sequence[int]]
"""A mirror sends each entry of an observation, and each action, to these places."""


class Encoder(ABC):
    """Players count from 0 here, as they index arrays. A move is one action or several.

    `begun` are the actions that the mover has already taken of its move.
    """

    action_count: int
    observation_size: int
    points: Sequence[str] = ()
    dtype: type[np.generic] = np.int8

    def __init__(self, game: Any) -> None:
        self.game: AnyGame = game

    @abstractmethod
    def _fill(self, observation: NDArray[Any], state: Any, seat: int, begun: Actions) -> None:
        """Write a seat's view of the state into an array of zeros."""

    @abstractmethod
    def _spellings(self, state: Any, move: Any) -> Iterable[Actions]:
        """These are all the ways to make a legal move. None is the start of another."""

    @abstractmethod
    def _decode(self, observation: NDArray[Any], seat: int) -> Any: ...

    @abstractmethod
    def _images(self) -> Iterable[Images]:
        """The first changes nothing."""

    def _choices(self, state: Any) -> dict[Actions, Any]:
        moves = self.game.legal_moves(state)
        if moves and self.game.by_chance(state):
            return {(0,): None}
        return {way: move for move in moves for way in self._spellings(state, move)}

    def _mask_of(self, choices: Iterable[Actions], begun: Actions) -> NDArray[np.bool_]:
        mask, done = np.zeros(self.action_count, np.bool_), len(begun)
        mask[[way[done] for way in choices if way[:done] == begun and way[done:]]] = True
        return mask

    def _seat(self, player: int) -> int:
        if player not in range(self.game.players):
            raise OptionError(f"must be from 0 to {self.game.players - 1}, not {player}", "player")
        return int(player) + 1

    def observation(
        self, state: Any, begun: Iterable[int] = (), player: int | None = None
    ) -> NDArray[Any]:
        """The position as the mover sees it, or as another player does."""
        if taken := tuple(map(int, begun)):
            self.move(state, taken)
        return self._observation(state, taken, player)

    def _observation(self, state: Any, begun: Actions, player: int | None) -> NDArray[Any]:
        observation, mover = np.zeros(self.observation_size, self.dtype), self.game.turn(state)
        seat = mover if player is None else self._seat(player)
        self._fill(observation, state, seat, begun if seat == mover else ())
        return observation

    def mask(self, state: Any, begun: Iterable[int] = ()) -> NDArray[np.bool_]:
        """It is true for each action that may come next."""
        return self._mask_of(self._choices(state), tuple(begun))

    def actions(self, state: Any, move: Any) -> Actions:
        """The actions that make a legal move. For a roll of the die that is the one action 0."""
        return (0,) if self.game.by_chance(state) else next(iter(self._spellings(state, move)))

    def move(self, state: Any, actions: Iterable[int]) -> Any:
        """The move that these actions make, or None if it needs another. Raises MoveError."""
        choices, taken = self._choices(state), tuple(map(int, actions))
        if choices and self.game.by_chance(state):
            raise MoveError("chance picks this move, so no action names it")
        if taken not in choices and not self._mask_of(choices, taken).any():
            position = self.game.format_position(state)
            raise IllegalMoveError(f"the actions {list(taken)} make no legal move in '{position}'")
        return choices.get(taken)

    def state(self, observation: ArrayLike, player: int = 0) -> Any:
        """The position that a player to move sees so, before any move that it has begun."""
        seen = _rows_of(observation, self.observation_size, "an observation")
        if seen.ndim > 1:
            raise PositionError("a state is made from one observation, not from several")
        state = self._decode(seen, self._seat(player))
        # Reading it back refuses what is no position.
        return self.game.parse_position(self.game.format_position(state))

    @cached_property
    def _mirrors(self) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        return [(np.array(entries), np.array(actions)) for entries, actions in self._images()]

    @property
    def mirrors(self) -> int:
        """How many images a position has on the turned and mirrored board, itself included."""
        return len(self._mirrors)

    def _mirror(self, number: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        if number not in range(self.mirrors):
            raise OptionError(f"must be from 0 to {self.mirrors - 1}, not {number}", "mirror")
        return self._mirrors[number]

    def mirror_observation(self, observation: ArrayLike, mirror: int) -> NDArray[Any]:
        """It takes one observation, or an array of them."""
        rows = _rows_of(observation, self.observation_size, "an observation")
        return rows[..., self._mirror(mirror)[0].argsort()]

    def mirror_mask(self, mask: ArrayLike, mirror: int) -> NDArray[Any]:
        """It takes whatever has a value for each action, such as a mask or a policy."""
        return _rows_of(mask, self.action_count, "a mask")[..., self._mirror(mirror)[1].argsort()]

    def mirror_action(self, action: ArrayLike, mirror: int) -> Any:
        """It takes one action, or an array of them. The -1 that means no action stays -1."""
        return np.append(self._mirror(mirror)[1], -1)[np.asarray(action)]


def _rows_of(given: ArrayLike, size: int, what: str) -> NDArray[Any]:
    rows = np.asarray(given)
    if rows.shape[-1:] != (size,):
        raise PositionError(f"{what} has the shape ({size},), not {rows.shape}")
    return rows


def bits_of(plane: NDArray[Any]) -> int:
    return sum(1 << int(at) for at in np.flatnonzero(plane))


def in_planes(images: Sequence[int], planes: int) -> list[int]:
    """The same mirror is applied to several planes that stand one after another."""
    return [plane * len(images) + image for plane in range(planes) for image in images]
