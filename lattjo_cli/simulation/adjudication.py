"""Ends a game between two bots early, once its result is no longer in doubt."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core.errors import MissingTableError, OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.move_info import Evaluation
from lattjo_cli.notation.record import Ply
from lattjo_cli.notation.results import DRAW, Termination, win
from lattjo_cli.search.budget import Budget

_LEVEL, _LEVEL_MOVES, _EARLIEST_DRAW = 0.1, 10, 40
"""Scores this near to 0 for so many moves of each bot draw a game, from that move on."""
_MEMORY = 1 << 28


class Adjudication(NamedTuple):
    by_tables: bool
    by_score: bool
    score: float
    moves: int


class Adjudicator:
    def __init__(self, game: AnyGame, rules: Adjudication) -> None:
        # Most runs need no solver, and should not wait for its import.
        from lattjo_cli.search.choice import solver_for

        self._game, self._rules = game, rules
        self._solver = solver_for(game) if rules.by_tables else None
        self.forget()

    def forget(self) -> None:
        """A new game begins, and no proof of the last one may help it."""
        self._tables = self._solver.reference(Budget(_MEMORY)) if self._solver else None

    def check(self, bots: Sequence[BotSpec]) -> None:
        if self._game.players != 2 or not self._game.kind.has_choices:
            raise OptionError("needs two players who choose their moves", "adjudicate")
        if self._rules.by_tables and not self._tables:
            raise OptionError(f"no tables hold for {self._game.title}", "adjudicate")
        if self._rules.by_score and sum(bot.kind.scores for bot in bots) < 2:
            silent = next(bot for bot in bots if not bot.kind.scores)
            cause = f"needs two bots that give scores, and {silent} gives none"
            raise OptionError(cause, "adjudicate")

    def remark(self, start: Any) -> str:
        try:
            if self._solver:
                self._solver.check_perfect(start, Budget(_MEMORY))
        except MissingTableError:
            return "some tables are not built, so only endgames with few pieces are adjudicated"
        return ""

    def verdict(
        self, state: Any, plies: Sequence[Ply], evaluations: Sequence[Evaluation | None]
    ) -> tuple[str, Termination] | None:
        """Each ply has the evaluation for seat 1 that came with it, if any did."""
        if result := self._proved(state):
            return result, Termination("adjudication", "tables")
        if self._rules.by_score and (result := self._agreed(plies, evaluations)):
            return result, Termination("adjudication", "score")
        return None

    def _proved(self, state: Any) -> str | None:
        found = self._tables and self._game.placed_pieces(state) and self._tables.along([state])[0]
        if not found or found.value is None:
            return None
        seat = self._game.turn(state)
        return win(seat if found.value > 0 else 3 - seat, 2) if found.value else DRAW

    def _agreed(self, plies: Sequence[Ply], evaluations: Sequence[Evaluation | None]) -> str | None:
        if scores := self._latest(plies, evaluations, self._rules.moves):
            if min(scores) >= self._rules.score:
                return win(1, 2)
            if max(scores) <= -self._rules.score:
                return win(2, 2)
        scores = self._latest(plies, evaluations, _LEVEL_MOVES)
        is_level = scores and max(map(abs, scores)) <= _LEVEL
        return DRAW if is_level and len(plies) >= 2 * _EARLIEST_DRAW else None

    def _latest(
        self, plies: Sequence[Ply], evaluations: Sequence[Evaluation | None], moves: int
    ) -> list[float]:
        """The scores back to where each bot has given so many, or none if a move lacks one."""
        scores, counts = [], {1: 0, 2: 0}
        for ply, evaluation in zip(reversed(plies), reversed(evaluations), strict=True):
            if self._game.by_chance(ply.before):
                continue
            if not evaluation:
                break
            scores.append(round(evaluation.log_odds, 2))
            counts[self._game.turn(ply.before)] += 1
            if min(counts.values()) >= moves:
                return scores
        return []
