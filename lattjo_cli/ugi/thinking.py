"""One search of the engine, with its `info` lines and its `bestmove`."""

import math
import threading
import time
from collections.abc import Callable, Sequence
from typing import Any

from lattjo_cli.bots.solving import REMEMBERED, SearchBot, evaluation_of
from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.move_info import Evaluation
from lattjo_cli.notation.record import Record
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import Progress, Question, Solver
from lattjo_cli.ugi.limits import Limits


class Thinking:
    def __init__(
        self, solver: Solver, states: Sequence[Any], limits: Limits, say: Callable[[str], None]
    ) -> None:
        """`states` are those of the game so far."""
        self._solver, self._limits, self._say = solver, limits, say
        self._game: AnyGame = solver.game
        self._state, self._earlier = states[-1], tuple(states[-REMEMBERED - 1 : -1])
        self.stopped, self.is_infinite = threading.Event(), limits.is_infinite
        self._began, self._nodes_told = time.perf_counter(), -1

    def run(self, memory: int, tables: bool) -> None:
        """It always ends with `bestmove`."""
        moves = self._game.legal_moves(self._state)
        try:
            if moves and not self._game.by_chance(self._state):
                moves = self._searched(memory, tables) or moves
        finally:
            if self.is_infinite:
                self.stopped.wait()
            best = self._game.format_move(self._state, moves[0]) if moves else "none"
            self._say(f"bestmove {best}")

    def _searched(self, memory: int, tables: bool) -> Sequence[Any]:
        depth, nodes, seconds, is_infinite = self._limits
        seconds = math.inf if is_infinite else seconds
        budget = Budget(memory, seconds, time.perf_counter, depth=depth, nodes=nodes)
        budget.is_stopped = self.stopped.is_set
        question = Question(
            whole_line=False,
            needs_value=False,
            tables=tables and bool(seconds) and not (depth or nodes),
            usual_nodes=SearchBot.usual_nodes,
            earlier=self._earlier,
            on_depth=self._tell_progress,
        )
        found = self._solver.analyse(self._state, budget, question)
        depth, nodes = found.facts.get("depth"), found.facts.get("nodes")
        if found.value is not None or nodes != self._nodes_told:
            self._tell(
                depth, nodes, _score(evaluation_of(found) or Evaluation(0)), found.line or ()
            )
        return found.line or ()

    def _tell_progress(self, progress: Progress) -> None:
        self._nodes_told = progress.nodes
        score = _score(Evaluation.of_score(progress.score))
        self._tell(progress.depth, progress.nodes, score, progress.line)

    def _tell(self, depth: int | None, nodes: int | None, score: str, line: Sequence[Any]) -> None:
        plies = Record.of_moves(self._game, self._state, line).plies()
        tokens = [self._game.format_move(ply.before, ply.move) for ply in plies]
        spent = round(1000 * (time.perf_counter() - self._began))
        info = f"info depth {depth or len(line)} score {score} time {spent} nodes {nodes or 0}"
        self._say(f"{info} pv {' '.join(tokens)}" if tokens else info)


def _score(evaluation: Evaluation) -> str:
    return (
        f"mate {evaluation.mate}" if evaluation.mate else f"cp {round(100 * evaluation.log_odds)}"
    )
