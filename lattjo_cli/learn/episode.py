"""One game that is played by actions, on the readable rules."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lattjo_cli.bots.faults import ILLEGAL_MOVE
from lattjo_cli.core.chance import drawn_move
from lattjo_cli.core.encoder import Actions, Encoder
from lattjo_cli.core.errors import LattjoError, MoveError, OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Whole
from lattjo_cli.jobs.specs import GameSpec
from lattjo_cli.learn.encoders import encoder_of
from lattjo_cli.notation.record import Ply, Record
from lattjo_cli.notation.results import UNFINISHED, Termination, loss_off_the_board, winner_of

_LONGEST_GAME = 2**62


class Task(NamedTuple):
    """All the games of an environment have these in common."""

    encoder: Encoder
    start: Any
    max_plies: int

    @property
    def game(self) -> AnyGame:
        return self.encoder.game

    def record(self, moves: list[Any]) -> Record:
        record = Record.of_moves(self.game, self.start, moves)
        if record.result == UNFINISHED and len(moves) >= self.max_plies:
            record.tags["Termination"] = str(Termination("ply limit"))
        return record


@dataclass(frozen=True)
class EnvironmentSpec(GameSpec):
    max_plies: int | None = option(None, Whole(1, _LONGEST_GAME), "Truncate a game here.")

    def task(self) -> Task:
        game, start = self.load(self.position)
        if game.outcome(start):
            raise OptionError("the game is over there already", "position")
        return Task(encoder_of(game), start, self.max_plies or game.max_plies or _LONGEST_GAME)


def rewards_of(result: str, players: int) -> NDArray[np.float32]:
    """The winner has 1 and all others -1, as has a lone player who is stuck. A draw gives 0."""
    winner = winner_of(result, players)
    is_decided = winner or (players == 1 and result != UNFINISHED)
    rewards = np.full(players, -1 if is_decided else 0, np.float32)
    if winner:
        rewards[winner - 1] = 1
    return rewards


class Episode:
    """Chance makes its plies unasked, unless it makes them all. Then each action is a roll."""

    def __init__(self, task: Task, generator: Generator) -> None:
        self.task, self.generator, self.state = task, generator, task.start
        self.plies: list[Ply] = []
        self._has_forfeited = False
        self._settle()

    def _settle(self) -> None:
        game = self.task.game
        while not (game.pure_chance or self.is_over) and game.by_chance(self.state):
            self._add(drawn_move(game, self.state, self.generator))
        self._begun: Actions = ()
        self._choices = self.task.encoder._choices(self.state)

    def _add(self, move: Any) -> None:
        self.plies.append(Ply(self.state, move, self.task.game.play(self.state, move)))
        self.state = self.plies[-1].after

    def play(self, move: Any) -> None:
        self._add(move)
        self._settle()

    def act(self, given: object) -> None:
        """An illegal action loses the game."""
        if self.is_over:
            raise LattjoError("the game is over; call reset() to begin another")
        action = np.asarray(given)
        if action.size != 1 or action.dtype.kind not in "iu":
            raise MoveError(f"an action is one whole number, not {given!r}")
        self._has_forfeited = action.item() not in np.flatnonzero(self.mask())
        if self._has_forfeited:
            return
        self._begun += (action.item(),)
        if self.task.game.pure_chance:
            self.play(drawn_move(self.task.game, self.state, self.generator))
        elif self._begun in self._choices:
            self.play(self._choices[self._begun])

    @property
    def player(self) -> int:
        return self.task.game.turn(self.state) - 1

    @property
    def terminated(self) -> bool:
        return self._has_forfeited or bool(self.task.game.outcome(self.state))

    @property
    def truncated(self) -> bool:
        return len(self.plies) >= self.task.max_plies and not self.terminated

    @property
    def is_over(self) -> bool:
        return len(self.plies) >= self.task.max_plies or self.terminated

    def observation(self, player: int | None = None) -> NDArray[Any]:
        return self.task.encoder._observation(self.state, self._begun, player)

    def mask(self, player: int | None = None) -> NDArray[np.bool_]:
        may_act = player in (None, self.player) and not self._has_forfeited
        return self.task.encoder._mask_of(self._choices if may_act else (), self._begun)

    def rewards(self) -> NDArray[np.float32]:
        result = self.record().result if self.terminated else UNFINISHED
        rewards = rewards_of(result, self.task.game.players)
        if self._has_forfeited:
            rewards[self.player] = -1
        return rewards

    def record(self) -> Record:
        record = self.task.record([ply.move for ply in self.plies])
        if self._has_forfeited:
            if self.task.game.can_be_resigned:
                record.result = loss_off_the_board(self.player + 1, self.task.game.players)
            record.tags["Termination"] = str(Termination("forfeit", ILLEGAL_MOVE))
        return record
