"""Decides positions by ever wider searches, and keeps what it learns for the next."""

from collections.abc import Sequence
from itertools import count

from lattjo_cli.core.messages import Message, Wording
from lattjo_cli.games.solitaire.board import Board, Jump
from lattjo_cli.games.solitaire.search.beam import Penalties, beam
from lattjo_cli.games.solitaire.search.fronts import REACHED, Front, conclude, join, meet
from lattjo_cli.games.solitaire.search.problem import Problem, kernel, symmetries_fixing
from lattjo_cli.search.budget import Budget

Decision = tuple[Jump, ...] | Wording
"""A solution, or the proof that there is none."""

_PENALTIES = (Penalties(2, 2, 40, 16, 0), Penalties(4, 0, 40, 16, 0))
_NARROWEST = 32
_REMEMBERED = 200_000
_EXHAUSTED = Message("an exhaustive search finds no way to the finish")
_PAGODA = Message("a pagoda function, a sum that no jump can raise, is already too low to finish")


class Ladder:
    """A ladder serves one board and one set of finishes."""

    def __init__(self, board: Board, finishes: Sequence[int]) -> None:
        self._board, self._finishes = board, finishes
        self._symmetries = symmetries_fixing(board, finishes)
        self._space = kernel(board, "levels").Space(board, self._symmetries)
        self._endgame: Front | None = None
        """Every position that wins, up to some number of pegs."""
        self._decisions: dict[int, Decision] = {}

    def decide(self, pegs: int, budget: Budget) -> Decision:
        """Raises OutOfBudget."""
        if pegs not in self._decisions:
            self._space.budget = budget
            problem = Problem(self._board, pegs, self._finishes, self._symmetries, self._space)
            self._remember(pegs, self._search(problem))
        return self._decisions[pegs]

    def _remember(self, pegs: int, decision: Decision) -> None:
        if len(self._decisions) > _REMEMBERED:
            self._decisions.clear()
        self._decisions[pegs] = decision
        line = decision if isinstance(decision, tuple) else ()
        for done, jump in enumerate(line, 1):
            pegs ^= jump.flips
            self._decisions[pegs] = line[done:]

    def _search(self, problem: Problem) -> Decision:
        forward, backward = Front(problem, False, REACHED), self._from_finish(problem)
        if backward.depth == problem.jumps - 1:
            line = join(forward, backward, backward.depth)
            return tuple(line) if line else _EXHAUSTED
        if problem.pagodas(backward=False).against(problem.start):
            return _PAGODA
        for rung in count():
            width = _NARROWEST << 2 * rung
            problem.space.budget.progress(f"searching {width:,} positions wide")
            # The exhaustive search gets about as much work as the beams, once those are not cheap.
            if meet(forward, backward, width * (2 if rung < 3 else 16)):
                line = conclude(forward, backward)
                return tuple(line) if line else _EXHAUSTED
            penalties = _PENALTIES[rung % 2]
            line = beam(forward, backward, width, penalties) or beam(
                backward, forward, width, penalties
            )
            if line:
                return tuple(line)
        raise AssertionError

    def _from_finish(self, problem: Problem) -> Front:
        """A front that begins with the endgame, which grows with the work done on this board."""
        endgame = self._endgame = self._endgame or Front(problem, True, REACHED)
        budget = self._space.budget
        widest = min(max(self._space.work // 100, 2 * _NARROWEST), budget.memory // 1000)
        while 0 < endgame.top.size <= widest and endgame.depth < problem.jumps - 1:
            endgame.advance(prune=False)
        front = Front(problem, True, REACHED)
        front.levels = endgame.levels[: problem.jumps]
        return front
