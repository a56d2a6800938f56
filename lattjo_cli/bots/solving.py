"""The bots that ask a game's solver: `search` and `perfect`."""

import time
from typing import Any

from lattjo_cli.bots.bot import Bot
from lattjo_cli.core import registry
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.solver import LOSS, Budget, Question
from lattjo_cli.storage.machine import default_memory

_USUAL_NODES = 20_000
_REMEMBERED = 64


class SearchBot(Bot):
    def __init__(
        self,
        game: AnyGame,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        tables: bool | None = None,
    ) -> None:
        super().__init__(game)
        self._depth, self._nodes, self._seconds = depth, nodes, time
        # Which tables a machine has must not change a search that is meant to be repeated.
        self._tables = bool(time and not (depth or nodes)) if tables is None else tables
        self._memory = default_memory()
        self._solver = registry.solver_for(game)
        self._earlier: tuple[Any, ...] = ()
        self._plan: dict[Any, Any] = {}
        self._is_lost = False

    def check(self, start: Any) -> None:
        self._solver.check_search(start)

    def forget(self) -> None:
        self._earlier, self._plan, self._is_lost = (), {}, False
        if self.game.players == 1:
            # What a puzzle's solver has learnt can change which solution it finds.
            self._solver = registry.solver_for(self.game)

    def choose(self, state: Any, generator: Generator) -> Any:
        if state in self._plan:
            return self._plan[state]
        if self._is_lost:
            return self.game.legal_moves(state)[0]
        budget = Budget(
            self._memory, self._seconds, time.monotonic, depth=self._depth, nodes=self._nodes
        )
        question = Question(
            whole_line=False, tables=self._tables, usual_nodes=_USUAL_NODES, earlier=self._earlier
        )
        analysis = self._solver.analyse(state, budget, question)
        if self.game.players == 1:
            self._is_lost = analysis.value == LOSS
            self._note_plan(state, analysis.line or ())
        moves = analysis.equals or analysis.line or self.game.legal_moves(state)
        move = moves[generator.below(len(moves))] if analysis.equals else moves[0]
        self._earlier = (*self._earlier[-_REMEMBERED:], state, self.game.play(state, move))
        return move

    def _note_plan(self, state: Any, line: tuple[Any, ...]) -> None:
        for move in line:
            self._plan[state] = move
            state = self.game.play(state, move)


class PerfectBot(SearchBot):
    """Draws lots among the best moves."""

    def __init__(self, game: AnyGame) -> None:
        super().__init__(game, tables=True)

    def check(self, start: Any) -> None:
        self._solver.check_perfect(start)
