"""What the solvers of games between opponents share: values, hints and their words."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from lattjo_cli.core.game import AnyGame, why_of
from lattjo_cli.core.messages import Message, Wording
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.hints import hints_in_words
from lattjo_cli.search.solver import (
    DRAW,
    LOSS,
    NOBODY,
    VALUE_NAMES,
    WIN,
    Analysis,
    Question,
    Solver,
)


class Judgement(NamedTuple):
    winner: int | None
    """The seat that can force a win, NOBODY for a draw, or None if nothing is proved."""
    line: tuple[Any, ...]
    plies: int | None = None
    """If it is proved, the game ends after so many when the winner hurries and the others delay."""
    grounds: Wording = ""
    """Where a value comes from, or why there is none."""
    score: float | None = None
    equals: tuple[Any, ...] = ()
    effort: Mapping[str, int] = {}
    """A search's `depth` and `nodes`."""
    advice: Message | None = None
    lead: float | None = None
    leads: Mapping[Any, float] = {}


BY_SEARCH, _BY_ITS_MOVES = Message("proved by search"), Message("by its moves")


def nothing_proved(depth: int) -> Message:
    return Message("a search to depth {depth} proved nothing", depth=depth)


def value_for(seat: int, winner: int | None) -> int | None:
    if winner is None:
        return None
    return DRAW if winner == NOBODY else WIN if winner == seat else LOSS


def forced_line(
    game: AnyGame, state: Any, winner: int, plies: int, wins_within: Callable[[Any, int], bool]
) -> tuple[Any, ...]:
    """The line of a win that takes exactly so many plies."""
    line = []
    for left in reversed(range(plies)):
        for move in game.legal_moves(state):
            after = game.play(state, move)
            if (
                wins_within(after, left)
                if game.turn(state) == winner
                else not (left and wins_within(after, left - 1))
            ):
                break
        line.append(move)
        state = after
    return tuple(line)


class ContestSolver(Solver):
    @abstractmethod
    def judge(self, state: Any, budget: Budget, question: Question) -> Judgement:
        """The game is not over, and the line is never empty."""

    def _judge(self, state: Any, budget: Budget, question: Question) -> Judgement:
        if outcome := self.game.outcome(state):
            return Judgement(outcome.winner or NOBODY, (), 0, why_of(outcome))
        return self.judge(state, budget, question)

    def analyse(self, state: Any, budget: Budget, question: Question) -> Analysis:
        budget = budget.bounded(question.usual_nodes)
        seat = question.seat or self.game.turn(state)
        if not question.hints:
            return self._analysis(state, seat, self._judge(state, budget, question), None)
        found = self._judge(state, budget.part(0.5), question)
        values = self._values_of_moves(state, budget, question)
        value = value_for(seat, found.winner)
        # The best move has the position's value, and in a lost position so have all.
        for move in values if value == LOSS else found.line[:1]:
            if values[move] is None:
                values[move] = value
        hints = {move: VALUE_NAMES[each] for move, each in values.items()}
        return self._analysis(state, seat, self._with_values(found, seat, values), hints)

    def _analysis(
        self, state: Any, seat: int, found: Judgement, hints: Mapping[Any, str | None] | None
    ) -> Analysis:
        value = value_for(seat, found.winner)
        score = found.score if value is None else value
        reason = self._in_words(found)
        best = self.game.format_move(state, found.line[0]) if found.line else None
        facts = {"value": VALUE_NAMES[value], "plies": found.plies, "best": best, "score": score}
        analysis = Analysis(
            status="unknown" if value is None else "solved",
            reason=reason,
            line=found.line,
            facts={**facts, "depth": None, "nodes": None, **found.effort},
            hints=hints,
            value=value,
            score=score,
            equals=found.equals,
            advice=found.advice,
            lead=found.lead,
            leads=found.leads,
        )
        headline = ("unknown: " if value is None else "") + analysis.explanation
        return analysis._replace(remarks=(headline, *hints_in_words(self.game, state, hints or {})))

    def _values_of_moves(
        self, state: Any, budget: Budget, asked: Question
    ) -> dict[Any, int | None]:
        moves, values = self.game.legal_moves(state), {}
        for done, move in enumerate(moves):
            share = budget.part(1 / (len(moves) - done), of_nodes=0.5 / len(moves))
            question = Question(whole_line=False, tables=asked.tables)
            after = self._judge(self.game.play(state, move), share, question)
            values[move] = value_for(self.game.turn(state), after.winner)
        return values

    def _with_values(self, found: Judgement, seat: int, values: dict[Any, Any]) -> Judgement:
        """The values of the moves may prove what the search of the position didn't."""
        if found.winner is not None:
            return found
        proved = {move: value for move, value in values.items() if value is not None}
        best = max(proved, key=proved.__getitem__, default=None)
        by_moves = found._replace(line=(best,), grounds=_BY_ITS_MOVES, equals=(), advice=None)
        if proved and proved[best] == WIN:
            return by_moves._replace(winner=seat)
        if proved and len(proved) == len(values) and self.game.players == 2:
            return by_moves._replace(winner=NOBODY if proved[best] == DRAW else 3 - seat)
        return found

    def _in_words(self, found: Judgement) -> Wording:
        why = found.grounds
        if found.winner is None:
            return why
        if found.plies == 0:
            return Message("the game is over: {why}", why=why)
        if found.winner == NOBODY:
            return Message("a draw, {why}", why=why)
        timed = Message("{seat} wins in {n} ply, {why}", "{seat} wins in {n:,} plies, {why}")
        words = timed if found.plies else Message("{seat} wins, {why}")
        return words.of(seat=self.game.seat_field(found.winner), n=found.plies, why=why)
