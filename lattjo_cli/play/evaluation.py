"""What an analysis board says of a position, within a moment."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from lattjo_cli.analysis.values import Rated, rated_by_leads, rated_moves
from lattjo_cli.core.errors import LimitError
from lattjo_cli.core.game import GameKind
from lattjo_cli.core.messages import Message, Wording
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import BEST_FEW, LOSS, Question, Solver

_NODES = 200_000
_NODES_A_MOVE = 10_000
CHANCES = Message("each player's chance to win")


class Evaluation(NamedTuple):
    words: Wording
    is_proved: bool = False
    score: float | None = None
    """The score is the mover's."""
    best: Any = None
    moves: Mapping[Any, Rated] = {}
    odds: list[float] | None = None
    advice: Message | None = None
    """It says what would give a proof in place of an estimate."""
    lead: float | None = None


def evaluate(solver: Solver, state: Any, budget: Budget) -> Evaluation:
    """The game must have choices, and `budget` must have seconds."""
    game = solver.game
    question = Question(whole_line=False, rated=BEST_FEW)
    found = solver.analyse(state, budget.with_nodes(_NODES, 0.5), question)
    moves = rated_by_leads(solver, state, found)
    has_learnt_all = solver.learns and found.value is not None
    if game.kind is GameKind.PUZZLE and found.value == LOSS:
        moves = dict.fromkeys(game.legal_moves(state), Rated(LOSS, score=LOSS))
    elif (solver.rates_each_move or has_learnt_all) and not game.by_chance(state):
        moves = rated_moves(solver, state, lambda: budget.with_nodes(_NODES_A_MOVE, 0.3))
    return Evaluation(
        solver.in_plain_words(found),
        found.status != "unknown",
        found.score if found.value is None else found.value,
        found.line[0] if found.line else None,
        moves,
        advice=found.advice,
        lead=found.lead,
    )


def exact_odds(solver: Solver, state: Any, budget: Budget) -> list[float] | None:
    try:
        odds: list[float] | None = solver.analyse(state, budget, Question()).facts[
            "win_probability"
        ]
    except LimitError:
        return None
    return odds
