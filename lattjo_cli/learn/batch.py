"""Many games at once, as a few arrays."""

from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lattjo_cli.core import registry
from lattjo_cli.core.errors import IllegalMoveError, LattjoError, MoveError
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.playouts import Playouts
from lattjo_cli.learn.episode import Episode, Task
from lattjo_cli.notation.record import Record, played

_TRIES_TO_BEGIN = 1000


class _Arrays(NamedTuple):
    observation: NDArray[Any]
    legal_action_mask: NDArray[np.bool_]
    current_player: NDArray[np.int8]
    rewards: NDArray[np.float32]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class _KernelGames:
    def __init__(self, task: Task, seed: int, arrays: _Arrays, playouts: Playouts) -> None:
        self._task, self._playouts, count = task, playouts, len(arrays.terminated)
        self._kernel = playouts.new_environment(task.encoder, count)
        self._kernel.start(task.start, count, seed, task.max_plies, arrays)
        self.first_illegal, self.step = self._kernel.first_illegal, self._kernel.step

    def moves(self, index: int) -> list[Any]:
        state, moves = self._task.start, []
        for code in self._kernel.codes(index):
            moves.append(self._playouts.decode(state, code))
            state = self._task.game.play(state, moves[-1])
        return moves

    def state(self, index: int, is_new: bool) -> Any:
        return played(self._task.game, self._task.start, () if is_new else self.moves(index))


class _EngineGames:
    """It plays the same games as the kernel does, for a game that has none."""

    def __init__(self, task: Task, seed: int, arrays: _Arrays) -> None:
        self._task, self._seed, self._arrays = task, seed, arrays
        self._games_begun = [0] * len(arrays.terminated)
        self._episodes = list(map(self._new_episode, range(len(self._games_begun))))
        self._last_moved = self._episodes.copy()
        self._show()

    def _new_episode(self, index: int) -> Episode:
        for _ in range(_TRIES_TO_BEGIN):
            number = index + len(self._games_begun) * self._games_begun[index]
            self._games_begun[index] += 1
            if not (episode := Episode(self._task, Generator(self._seed, number))).is_over:
                return episode
        raise LattjoError("chance ends these games before anyone can choose a move")

    def _show(self) -> None:
        for index, episode in enumerate(self._episodes):
            self._arrays.observation[index] = episode.observation()
            self._arrays.legal_action_mask[index] = episode.mask()
            self._arrays.current_player[index] = episode.player

    def first_illegal(self, actions: NDArray[np.int64]) -> int:
        rows = enumerate(zip(actions, self._arrays.legal_action_mask, strict=True))
        return next((at for at, (it, mask) in rows if not (0 <= it < len(mask) and mask[it])), -1)

    def step(self, actions: NDArray[np.int64]) -> None:
        arrays, self._last_moved = self._arrays, self._episodes.copy()
        for index, episode in enumerate(self._last_moved):
            episode.act(actions[index])
            arrays.rewards[index] = episode.rewards()
            arrays.terminated[index] = episode.terminated
            arrays.truncated[index] = episode.truncated
            if episode.is_over:
                self._episodes[index] = self._new_episode(index)
        self._show()

    def moves(self, index: int) -> list[Any]:
        return [ply.move for ply in self._last_moved[index].plies]

    def state(self, index: int, is_new: bool) -> Any:
        return self._episodes[index].state


class BatchEnv:
    """Each step gives new arrays, so those of earlier steps can be kept, and changed."""

    def __init__(self, task: Task, n: int, seed: int) -> None:
        encoder, self._task = task.encoder, task
        self.game, self.encoder, self.n, self.seed = task.game, encoder, n, seed
        self._arrays = _Arrays(
            np.zeros((n, encoder.observation_size), encoder.dtype),
            np.zeros((n, encoder.action_count), np.bool_),
            np.zeros(n, np.int8),
            np.zeros((n, task.game.players), np.float32),
            np.zeros(n, np.bool_),
            np.zeros(n, np.bool_),
        )
        playouts = registry.playouts_for(task.game)
        made_of = task, seed, self._arrays
        self._games = _KernelGames(*made_of, playouts) if playouts else _EngineGames(*made_of)
        self._publish()

    def __reduce__(self) -> NoReturn:
        """A shallow copy would share its games with this batch, and no longer show them."""
        raise LattjoError("a batch can't be copied or pickled; make another with batch_env")

    def _publish(self) -> None:
        arrays = self._arrays
        self.observation = arrays.observation.copy()
        self.legal_action_mask = arrays.legal_action_mask.copy()
        self.current_player, self.rewards = arrays.current_player.copy(), arrays.rewards.copy()
        self.terminated, self.truncated = arrays.terminated.copy(), arrays.truncated.copy()

    def step(self, actions: ArrayLike) -> None:
        """Take one action in each game. If any is illegal, it raises MoveError, and none moves."""
        given = np.asarray(actions)
        if given.shape != (self.n,) or given.dtype.kind not in "iu":
            raise MoveError(
                f"step takes {self.n} whole numbers, one for each game, "
                f"not an array of {given.dtype} with the shape {given.shape}"
            )
        taken = np.array(given, np.int64)
        if (index := self._games.first_illegal(taken)) >= 0:
            position = self.game.format_position(self.state(index))
            raise IllegalMoveError(
                f"action {given[index]} is not legal in game {index}, at '{position}'"
            )
        self._games.step(taken)
        self._publish()

    def state(self, i: int) -> Any:
        """The state that game i's observation shows, before any move that is only begun."""
        index = range(self.n)[i]
        is_new = bool(self._arrays.terminated[index] or self._arrays.truncated[index])
        return self._games.state(index, is_new)

    def record(self, i: int) -> Record:
        """Game i so far. If the last step has ended it, this is that game, and not the new one."""
        return self._task.record(self._games.moves(range(self.n)[i]))
