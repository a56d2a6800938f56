"""Solves any game without chance from its rules alone: contests, and puzzles for one."""

import math
from dataclasses import replace
from typing import Any

from lattjo_cli.core.errors import OutOfBudget, PluginError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import Message, Wording
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.contest import ContestSolver, Judgement
from lattjo_cli.search.graph import StateGraph
from lattjo_cli.search.hints import hints_in_words
from lattjo_cli.search.mcts import estimate
from lattjo_cli.search.retrograde import Retrograde
from lattjo_cli.search.solver import LOSS, NOBODY, WIN, Analysis, Question

_FIRST_STAGE = 50_000
"""Moves to explore before looking whether a near win has settled the question."""
_REMEMBERED = 20_000


def share_to_enumerate(budget: Budget, question: Question) -> Budget:
    """The rest is for a move by tree search, which matters more to one who only wants a move."""
    return budget.part(0.7 if question.whole_line else 0.5)


def _most_testing(solved: Retrograde, number: int, seat: int) -> tuple[Any, ...]:
    """The best moves after which the largest share of the replies lose."""
    shares = {}
    for move, child in solved.best_moves(number):
        replies = [solved.winner(after) == seat for _, after in solved.moves(child)]
        shares[move] = sum(replies) / max(len(replies), 1)
    return tuple(move for move in shares if shares[move] == max(shares.values()))


class GenericSolver(ContestSolver):
    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        self._whole: Retrograde | None = None
        self._answered: dict[object, Analysis] = {}

    def check_perfect(self, state: Any, budget: Budget) -> None:
        if self.game.outcome(state) or self._own_judgement(state, budget):
            return
        solved, _ = self._solved(state, budget.bounded(Question.usual_nodes), in_full=True)
        if not solved.graph.is_whole or solved.winner(solved.graph.numbers[state]) is None:
            super().check_perfect(state, budget)

    def analyse(self, state: Any, budget: Budget, question: Question) -> Analysis:
        if question.tables or budget.seconds:
            return self._analyse(state, budget, question)
        # A search that is to be repeated may not gain from earlier ones, but needn't be run twice.
        asked = state, budget.depth, budget.nodes, replace(question, earlier=())
        if asked not in self._answered:
            if len(self._answered) > _REMEMBERED:
                self._answered.clear()
            self._whole = None
            self._answered[asked] = self._analyse(state, budget, question)
        return self._answered[asked]

    def _analyse(self, state: Any, budget: Budget, question: Question) -> Analysis:
        return super().analyse(state, budget, question)

    def judge(self, state: Any, budget: Budget, question: Question) -> Judgement:
        if own := self._own_judgement(state, budget):
            return own
        solved, limit = self._solved(state, share_to_enumerate(budget, question), question.hints)
        graph = solved.graph
        number = graph.numbers[state]
        winner, plies = solved.winner(number), solved.plies(number)
        effort = {"depth": graph.depth, "nodes": graph.moves}
        states = Message("{n} state", "{n:,} states", n=len(graph.states))
        if winner is None:
            cut_short = Message("{limit} after {states}", limit=limit, states=states)
            grounds = cut_short if limit else Message("no seat can force a win")
            return self._estimated(solved, number, budget, question)._replace(grounds=grounds)
        equals = tuple(move for move, _ in solved.best_moves(number))
        if question.traps and winner == NOBODY:
            equals = _most_testing(solved, number, self.game.turn(state))
        line = solved.best_line(number) if question.whole_line else equals[:1]
        # A faster win would have lain within the depth that is explored in full.
        is_fastest = graph.is_whole or (plies or 0) <= graph.depth + 1
        return Judgement(
            winner,
            line,
            plies if is_fastest else None,
            Message("by working back through {states}", states=states),
            equals=equals if question.tables else (),
            effort=effort,
        )

    def _own_judgement(self, state: Any, budget: Budget) -> Judgement | None:
        game = self.game
        try:
            found = game.solve_position(state, budget.part(0.9).poll)
        except OutOfBudget:
            return None
        if found is None:
            return None
        after, needs_move = state, game.kind.has_opponents or found.winner
        for move in found.line or ([None] if needs_move else []):
            if move not in game.legal_moves(after):
                where = game.format_position(after)
                raise PluginError(f"the solver of {game.name} gives no legal move in '{where}'")
            after = game.play(after, move)
        grounds = Message("by its own solver")
        return Judgement(found.winner or NOBODY, tuple(found.line), found.plies, grounds)

    def _solved(self, state: Any, budget: Budget, in_full: bool) -> tuple[Retrograde, Wording]:
        """It solves as much as the budget allows, and names the limit that ended it, if one did."""
        if self._whole and state in self._whole.graph.numbers:
            return self._whole, ""
        graph, stage = StateGraph(self.game, state), math.inf if in_full else _FIRST_STAGE
        while True:
            try:
                graph.grow(budget, stage)
            except OutOfBudget as limit:
                return Retrograde(graph), limit.message
            solved = Retrograde(graph)
            if graph.is_whole:
                self._whole = solved
            if graph.is_whole or (solved.plies(0) or math.inf) <= graph.depth + 1:
                return solved, ""
            stage *= 4

    def _estimated(
        self, solved: Retrograde, number: int, budget: Budget, question: Question
    ) -> Judgement:
        graph = solved.graph
        state = graph.states[number]
        moves = solved.moves(number)
        unlost = [move for move, child in moves if not solved.winner(child)]
        rest = budget.part(0.9)
        if budget.nodes:
            rest.nodes = max(budget.nodes - graph.moves, 1)
        found = estimate(self.game, state, rest, unlost)
        score = found.scores[(question.seat or self.game.turn(state)) - 1]
        effort = {"depth": graph.depth, "nodes": graph.moves + found.plies}
        return Judgement(None, (found.move,), score=score, effort=effort)


class PuzzleSolver(GenericSolver):
    """It solves games for one player, with the keys and words of solitaire."""

    def _analyse(self, state: Any, budget: Budget, question: Question) -> Analysis:
        game, budget = self.game, budget.bounded(question.usual_nodes)
        found = self._judge(state, budget.part(0.5) if question.hints else budget, question)
        hints = None
        if question.hints:
            values = self._values_of_moves(state, budget, question)
            hints = {move: None if got is None else got == WIN for move, got in values.items()}
        remarks = tuple(hints_in_words(game, state, hints or {}))
        facts: dict[str, Any] = dict.fromkeys(("moves", "jumps", "length"))
        why = found.grounds
        if found.winner is None:
            remarks = (f"unknown: {why}", *remarks)
            return Analysis("unknown", why, found.line, facts, hints, remarks, None, found.score)
        if found.winner == NOBODY:
            reason = why if found.plies == 0 else Message("no line wins, {why}", why=why)
            return Analysis("impossible", reason, None, facts, hints, value=LOSS)
        facts |= {"jumps": len(found.line), "length": len(game.group_moves(found.line))}
        timed = Message("won in {n} ply, {why}", "won in {n:,} plies, {why}")
        reason = (timed if found.plies else Message("won, {why}")).of(n=found.plies, why=why)
        return Analysis("solved", reason, found.line, facts, hints, remarks, WIN, WIN)
