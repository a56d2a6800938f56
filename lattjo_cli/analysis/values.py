"""What each move of a position is worth, and what each position of a game is."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.game import GameKind
from lattjo_cli.core.messages import Message
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import LOSS, WIN, Analysis, Ladder, Question, Solver, score_of_lead

_USUAL_NODES = 20_000


class Rated(NamedTuple):
    """This is what a position is worth to the seat that is asked about."""

    value: int | None = None
    plies: int | None = None
    """The game ends after so many plies."""
    score: float | None = None
    advice: Message | None = None
    lead: float | None = None
    ladders: Sequence[Ladder] = ()

    @property
    def rank(self) -> tuple[float, int]:
        """The best is least: quick wins, and slow losses. An unknown distance is a long one."""
        return -(self.score or 0), (self.value or 0) * (1000 if self.plies is None else self.plies)


def rated(solver: Solver, state: Any, seat: int, budget: Budget, tables: bool = True) -> Rated:
    if not solver.game.kind.has_choices:
        return Rated()
    question = Question(whole_line=False, tables=tables, seat=seat, usual_nodes=_USUAL_NODES)
    found = solver.analyse(state, budget, question)
    score = found.score if found.value is None else found.value
    return Rated(found.value, _plies(solver, found), score, found.advice)


def _plies(solver: Solver, found: Analysis) -> int | None:
    if found.value not in (WIN, LOSS):
        return None
    is_counted = solver.game.kind is GameKind.PUZZLE and found.value == WIN and solver.best_means
    return found.facts.get("jumps" if is_counted else "plies")


def rated_moves(
    solver: Solver, state: Any, budget: Callable[[], Budget], tables: bool = True
) -> dict[Any, Rated]:
    """The values are the mover's, and `plies` counts the move. Each has a budget of its own."""
    game, found = solver.game, {}
    for move in game.legal_moves(state):
        after = rated(solver, game.play(state, move), game.turn(state), budget(), tables)
        found[move] = after if after.plies is None else after._replace(plies=after.plies + 1)
    return found


def rated_by_leads(solver: Solver, state: Any, found: Analysis) -> dict[Any, Rated]:
    """These are the best few moves, if the search has counted leads and has proved nothing."""
    return {
        move: Rated(score=score_of_lead(lead), lead=lead, ladders=solver.ladders(state, move))
        for move, lead in found.leads.items()
        if found.value is None
    }


def values_along(solver: Solver, states: Sequence[Any], budget: Budget) -> list[Rated]:
    """It rates each state of a game for seat 1, as far as the budget's time goes."""
    values: list[Rated] = []
    for state in states:
        is_lost = solver.game.kind is GameKind.PUZZLE and values and values[-1].value == LOSS
        values.append(values[-1] if is_lost else Rated())
        with suppress(LattjoError):
            budget.poll()
            values[-1] = values[-1] if is_lost else rated(solver, state, 1, budget.part(0.25, 1))
    # A puzzle that can still be won could be won before, even if the time did not suffice there.
    is_puzzle = solver.game.kind is GameKind.PUZZLE
    won = max((at for at, it in enumerate(values) if it.value == WIN and is_puzzle), default=0)
    return [it if at >= won or it.value else Rated(WIN, None, WIN) for at, it in enumerate(values)]
