"""The bots that ask a game's solver: `search` and `perfect`."""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from lattjo_cli.bots.bot import Bot, Turn
from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.move_info import PROVED, Evaluation
from lattjo_cli.notation.record import Record
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.choice import solver_for
from lattjo_cli.search.solver import LOSS, Analysis, Question
from lattjo_cli.storage.machine import default_memory

REMEMBERED = 64
_LEAST_MEMORY = 256 << 20


def evaluation_of(found: Analysis) -> Evaluation | None:
    depth, plies = found.facts.get("depth"), found.facts.get("plies")
    if found.value and plies:
        return Evaluation.of_mate(found.value * ((plies + 1) // 2), depth)
    if found.value is not None:
        return Evaluation(found.value * PROVED, 0, depth)
    return None if found.score is None else Evaluation.of_score(found.score, depth)


class SearchBot(Bot):
    usual_nodes = 20_000
    _question = Question(whole_line=False, needs_value=False, usual_nodes=usual_nodes)

    def __init__(
        self,
        game: AnyGame,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        tables: bool | None = None,
        network: bool = True,
    ) -> None:
        super().__init__(game)
        self._question = replace(self._question, network=network)
        self._depth, self.nodes, self._seconds, self._tables = depth, nodes, time, tables
        self._memory = max(default_memory(), _LEAST_MEMORY)
        self._solver = solver_for(game)
        self._earlier: tuple[Any, ...] = ()

    def forget(self) -> None:
        self._earlier = ()

    def _budget(self, turn: Turn) -> Budget:
        seconds = turn.seconds(self._seconds)
        budget = Budget(
            self._memory, seconds, time.perf_counter, depth=self._depth, nodes=self.nodes
        )
        budget.is_stopped = turn.is_stopped
        return budget

    def _uses_tables(self, turn: Turn) -> bool:
        """Neither a machine's tables nor its memory may change a search that is to be repeated."""
        is_timed = bool(self._seconds or turn.clock) and not (self._depth or self.nodes)
        return is_timed if self._tables is None else self._tables

    def prepare(self, turn: Turn) -> None:
        if turn.clock and not self._earlier:
            self._solver.warm_up(turn.state, self._uses_tables(turn))

    def _analyse(self, turn: Turn) -> Analysis:
        question = replace(self._question, tables=self._uses_tables(turn), earlier=self._earlier)
        analysis = self._solver.analyse(turn.state, self._budget(turn), question)
        self.evaluation = evaluation_of(analysis)
        return analysis

    def choose(self, turn: Turn) -> Any:
        analysis = self._analyse(turn)
        moves = analysis.equals or analysis.line or self.game.legal_moves(turn.state)
        chosen = turn.generator.below(len(moves)) if analysis.equals else 0
        return self.noted(turn.state, moves[chosen])

    def noted(self, state: Any, move: Any) -> Any:
        after = self.game.play(state, move)
        self._earlier = (*self._earlier[-REMEMBERED:], state, after)
        if (outcome := self.game.outcome(after)) and outcome.winner == self.game.turn(state):
            self.evaluation = Evaluation.of_mate(1)
        return move


class PerfectBot(SearchBot):
    """Draws lots among the best moves."""

    def __init__(self, game: AnyGame, traps: bool = False) -> None:
        super().__init__(game, tables=True)
        self._question = Question(whole_line=False, needs_value=False, traps=traps)

    def check(self, start: Any) -> None:
        self._solver.check_perfect(start, Budget(self._memory))


class PuzzleBot(SearchBot):
    """Alone on the board, it solves once and follows the solution."""

    _plan: Mapping[Any, Any] = {}
    _is_lost = False

    def forget(self) -> None:
        # What a solver has learnt can change which solution it finds.
        self._solver, self._plan, self._is_lost = solver_for(self.game), {}, False

    def prepare(self, turn: Turn) -> None: ...

    def choose(self, turn: Turn) -> Any:
        state = turn.state
        if state not in self._plan and not self._is_lost:
            analysis = self._analyse(turn)
            solution = Record.of_moves(self.game, state, analysis.line or ())
            self._plan = {ply.before: ply.move for ply in solution.plies()}
            self._is_lost = analysis.value == LOSS
        return self._plan[state] if state in self._plan else self.game.legal_moves(state)[0]
