"""A game for Gymnasium, in which the agent has one seat and bots have the others."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from lattjo_cli.bots.bot import Bot, Turn
from lattjo_cli.bots.host import legal_move
from lattjo_cli.bots.roster import build_bot, default_bot
from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core.errors import LattjoError, OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.wording import plural
from lattjo_cli.learn.episode import Episode, Task
from lattjo_cli.learn.single import RENDERING, SingleGame
from lattjo_cli.notation.record import Record

_TRIES_TO_BEGIN = 1000


Opponent = BotSpec | Callable[[Any, Any], Any]


class _FunctionBot(Bot):
    """It is called in this process, so that in self-play it sees the agent's latest weights."""

    def __init__(self, game: AnyGame, function: Callable[[Any, Any], Any]) -> None:
        super().__init__(game)
        self._function, self.name = function, _name_of(function)

    def choose(self, turn: Turn) -> Any:
        return legal_move(self.game, turn.state, self._function(self.game, turn.state), self.name)


def _name_of(opponent: Opponent) -> str:
    if isinstance(opponent, BotSpec):
        return opponent.label
    return str(getattr(opponent, "__name__", type(opponent).__name__))


class GymnasiumEnv(SingleGame, gymnasium.Env[NDArray[Any], Any]):
    metadata = RENDERING

    def __init__(
        self, task: Task, opponents: Sequence[Opponent], player: int | None, render_mode: str | None
    ) -> None:
        """Without a `player`, the agent's seat is drawn anew for each game."""
        super().__init__(task, render_mode)
        others = task.game.players - 1
        if len(opponents) not in (0, 1, others):
            cause = f"lists {len(opponents)} bots for {plural(others, 'other seat')}"
            raise OptionError(cause, "opponent")
        self._fixed_player = player
        self.player = 0 if player is None else task.encoder._seat(player) - 1
        self.observation_space = self._observations()
        self.action_space = gymnasium.spaces.Discrete(task.encoder.action_count)
        again = partial(GymnasiumEnv, task, opponents, player)
        self.spec = EnvSpec(
            f"lattjo/{task.game.name}-v0", again, kwargs={"render_mode": render_mode}
        )
        self._opponents = (list(opponents or [default_bot(task.game)]) * others)[:others]
        self._bots: list[Bot] = []
        self._open()

    def _open(self) -> None:
        with ExitStack() as on_failure:
            on_failure.callback(self.close)
            for each in self._opponents:
                bot = (
                    build_bot(each, self.game)
                    if isinstance(each, BotSpec)
                    else _FunctionBot(self.game, each)
                )
                self._bots.append(bot)
                bot.check(self._task.start)
                bot.open()
            on_failure.pop_all()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[NDArray[Any], dict[str, Any]]:
        super().reset(seed=seed)
        if not self._bots:
            self._open()
        for _ in range(_TRIES_TO_BEGIN):
            generator = Generator(int(self.np_random.integers(2**63)))
            if self._fixed_player is None:
                self.player = generator.below(self.game.players)
            for bot in self._bots:
                bot.forget()
            self._current = Episode(self._task, generator)
            self._let_bots_move()
            if not self._current.is_over:
                return self._current.observation(self.player), self._info()
        raise LattjoError("these games end before the agent's first turn")

    def step(self, action: Any) -> tuple[NDArray[Any], float, bool, bool, dict[str, Any]]:
        episode = self._episode
        episode.act(action)
        if not self._bots:
            self._open()
        self._let_bots_move()
        observation, reward = episode.observation(self.player), episode.rewards()[self.player]
        return observation, float(reward), episode.terminated, episode.truncated, self._info()

    def _let_bots_move(self) -> None:
        # If a bot fails, the game can't go on, as it is not the agent's turn.
        episode, self._current = self._episode, None
        while not episode.is_over and episode.player != self.player:
            bot = self._bots[(episode.player - self.player) % self.game.players - 1]
            episode.play(bot.move(Turn(episode.state, episode.generator, episode.plies)))
        self._current = episode
        self._moved()

    def action_masks(self) -> NDArray[np.bool_]:
        """Libraries that mask illegal actions ask for them by this name."""
        return self._episode.mask(self.player)

    def _info(self) -> dict[str, Any]:
        return {"action_mask": self.action_masks().astype(np.int8), "player": self.player}

    def record(self) -> Record:
        record, names = super().record(), ["agent", *map(_name_of, self._opponents)]
        seated = names[-self.player :] + names[: -self.player]
        record.tags = {f"Player{seat}": name for seat, name in enumerate(seated, 1)} | record.tags
        return record

    def __getstate__(self) -> dict[str, Any]:
        """A copy starts its own bots, as they hold kernels and processes."""
        return vars(self) | {"_bots": []}

    def close(self) -> None:
        while self._bots:
            self._bots.pop().close()
