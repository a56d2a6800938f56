"""What a game's solver says to those who are playing."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from lattjo_cli.analysis.values import Rated, rated_by_leads
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import Message
from lattjo_cli.search.budget import Budget, never
from lattjo_cli.search.choice import solver_for
from lattjo_cli.search.solver import BEST_FEW, Analysis, Ladder, Question, Solver

_SECONDS = 3
_NODES = 500_000
_WORTH_PLAYING_ON = 0.15
"""A bot takes a draw unless it rates its chances above this."""


class Hint(NamedTuple):
    token: tuple[Any, ...]
    """Empty if there is no move to suggest."""
    message: Message
    moves: Mapping[Any, Rated] = {}
    """These are the best few, if the search has rated them."""


def _in_words(ladders: Sequence[Ladder]) -> Message:
    chains = {"built" if it.is_built else "broken": "-".join(it.points) for it in ladders}
    if len(chains) > 1:
        return Message("it builds the ladder {built}, and breaks the ladder {broken}").of(**chains)
    if "built" in chains:
        return Message("it builds the ladder {built}").of(**chains)
    return Message("it breaks the ladder {broken}").of(**chains)


class Adviser:
    def __init__(self, game: AnyGame, memory: int) -> None:
        self._game, self._memory = game, memory

    @cached_property
    def _solver(self) -> Solver:
        return solver_for(self._game)

    def _analyse(
        self, state: Any, question: Question, is_stopped: Callable[[], bool] = never
    ) -> Analysis:
        budget = Budget(
            self._memory, _SECONDS, time.perf_counter, nodes=_NODES, is_stopped=is_stopped
        )
        return self._solver.analyse(state, budget, question)

    def hint(self, state: Any, is_stopped: Callable[[], bool] = never) -> Hint:
        game, solver = self._game, self._solver
        question = Question(best=bool(solver.best_means), whole_line=False, rated=BEST_FEW)
        found = self._analyse(state, question, is_stopped)
        if not found.line:
            none = Message("no move was found: {why}", why=found.reason)
            lost = Message("this can't be won: {why}", why=found.reason)
            return Hint((), lost if found.value else none)
        move, why = game.format_move(state, found.line[0]), solver.why_play(found)
        moves = rated_by_leads(solver, state, found)
        if moves and (ladders := moves[found.line[0]].ladders):
            why = _in_words(ladders)
        return Hint(found.line[:1], Message("try {move}: {why}", move=move, why=why), moves)

    def takes_draw(self, state: Any, seat: int) -> bool:
        found = self._analyse(state, Question(whole_line=False, seat=seat))
        return (found.score or 0) <= _WORTH_PLAYING_ON
