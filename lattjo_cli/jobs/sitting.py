"""A game in progress between people and bots, with its record."""

import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from lattjo_cli.bots.bot import RandomBot
from lattjo_cli.bots.roster import build_bot
from lattjo_cli.bots.spec import HUMAN, BotSpec
from lattjo_cli.core import registry
from lattjo_cli.core.errors import MissingPartError
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.solver import Analysis, Budget, Question, Solver
from lattjo_cli.notation.record import Record, played
from lattjo_cli.notation.results import DRAW, UNFINISHED, board_result, win
from lattjo_cli.notation.writer import write_comments, write_record
from lattjo_cli.storage.machine import default_memory

_SECONDS_FOR_A_HINT = 3
_NODES_FOR_A_HINT = 500_000
_WORTH_PLAYING_ON = 0.15
"""A bot takes a draw unless it rates its chances above this."""


class Sitting:
    def __init__(
        self,
        record: Record,
        seated: Sequence[BotSpec],
        seed: int,
        max_plies: int | None,
        trailer: Sequence[str] = (),
    ) -> None:
        self.record, self.game = record, record.game
        self._seed, self._trailer = seed, trailer
        record.tags["Seed"] = str(seed)
        self._states = [record.start]
        for token in record.line.tokens:
            self._states.append(played(self.game, self.state, token))
        self._bots = {
            seat: build_bot(spec, self.game)
            for seat, spec in enumerate(seated, 1)
            if spec.name != HUMAN
        }
        for bot in self._bots.values():
            bot.check(self.state)
        self.people = [seat for seat in range(1, len(seated) + 1) if seat not in self._bots]
        usual = None if self.people else self.game.max_plies
        self._max_plies = max_plies or (usual and usual + self.plies)

    @property
    def state(self) -> Any:
        return self._states[-1]

    @property
    def seat(self) -> int:
        return self.game.turn(self.state)

    @property
    def plies(self) -> int:
        return sum(map(len, self.record.line.tokens))

    @property
    def is_over(self) -> bool:
        return self.record.result != UNFINISHED or "Termination" in self.record.tags

    @property
    def last(self) -> tuple[Any, Any] | None:
        """The state before the last ply, and that ply."""
        if not self.record.line.tokens:
            return None
        *before, move = self.record.line.tokens[-1]
        return played(self.game, self._states[-2], before), move

    def written(self) -> bytes:
        return (write_record(self.record) + write_comments(self._trailer)).encode(errors="replace")

    def next_move(self) -> Any:
        """The die's or the bot's. A ply has its own random numbers, so undo can't change a roll."""
        bot = RandomBot(self.game) if self.game.by_chance(self.state) else self._bots[self.seat]
        return bot.choose(self.state, Generator(self._seed, self.plies))

    def make(self, plies: tuple[Any, ...]) -> None:
        self._states.append(played(self.game, self.state, plies))
        self.record.line.tokens.append(plies)
        self.record.result = board_result(self.game, self.state) or UNFINISHED
        if not self.is_over and self._max_plies and self.plies >= self._max_plies:
            self.record.tags["Termination"] = "ply limit"

    def undo(self) -> int:
        """Go back to before the last move of a person. Returns how many moves that took back."""
        line, earlier = self.record.line, self._states[:-1]
        turns = [at for at, state in enumerate(earlier) if self.game.turn(state) in self.people]
        if not turns:
            return 0
        kept = turns[-1]
        del line.tokens[kept:], self._states[kept + 1 :]
        self.record.result = UNFINISHED
        line.notes = {count: notes for count, notes in line.notes.items() if count <= kept}
        for bot in self._bots.values():
            bot.forget()
        return len(earlier) - kept

    def resign(self) -> None:
        """Among three or more there is no winner to name, so the game only stops."""
        self.record.tags["Termination"] = f"{self.record.player(self.seat)} resigned"
        if self.game.players == 2:
            self.record.result = win(3 - self.seat, 2)

    def agree_draw(self) -> None:
        self.record.result, self.record.tags["Termination"] = DRAW, "draw agreed"

    @cached_property
    def _solver(self) -> Solver:
        return registry.solver_for(self.game)

    def analyse(self, seat: int) -> Analysis:
        budget = Budget(
            default_memory(), _SECONDS_FOR_A_HINT, time.monotonic, nodes=_NODES_FOR_A_HINT
        )
        return self._solver.analyse(self.state, budget, Question(whole_line=False, seat=seat))

    def bots_that_refuse_a_draw(self) -> list[int]:
        try:
            scores = {seat: self.analyse(seat).score or 0 for seat in self._bots}
        except MissingPartError:
            return list(self._bots)
        return [seat for seat, score in scores.items() if score > _WORTH_PLAYING_ON]
