"""Answers Morris positions: from the tables where they hold, and else by search."""

from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from lattjo_cli.core.errors import MissingTableError, OutOfBudget
from lattjo_cli.core.messages import Message
from lattjo_cli.games.morris.rules import Morris
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.draws import Prover, unproved_win
from lattjo_cli.games.morris.tables.lines import best_line, best_moves, value_keeping_moves
from lattjo_cli.games.morris.tables.probe import Probe, why_missing
from lattjo_cli.games.morris.tables.reference import TableReference
from lattjo_cli.games.morris.tables.rule_sets import RuleSet, unsolved_rules
from lattjo_cli.notation.record import played
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.contest import ContestSolver, Judgement
from lattjo_cli.search.solver import DRAW, LOSS, NOBODY, WIN, Question

if TYPE_CHECKING:
    from lattjo_cli.games.morris.search import Search

_LOOKUPS = {True: 2_000_000, False: 50_000}
"""A proof under drawing rules gets a few seconds for a whole line, and less as one of many."""


class MorrisSolver(ContestSolver):
    learns = False
    rates_each_move = True
    game: Morris

    @cached_property
    def _probe(self) -> Probe:
        return Probe(RuleSet.of(self.game.rules))

    @cached_property
    def _search(self) -> "Search":
        from lattjo_cli.games.morris.search import Search

        return Search(self.game)

    @cached_property
    def _unsolved_rules(self) -> str:
        return unsolved_rules(self.game.rules)

    def check_perfect(self, state: MorrisState, budget: Budget) -> None:
        if self._unsolved_rules:
            raise MissingTableError(
                f"the perfect bot needs the tables, which don't hold under '{self._unsolved_rules}'"
            )
        if not self.game.outcome(state):
            self._probe.require(self._probe.key_of(state), "the perfect bot")

    def reference(self, budget: Budget) -> TableReference | None:
        return None if self._unsolved_rules else TableReference(self.game, self._probe, budget)

    def judge(self, state: MorrisState, budget: Budget, question: Question) -> Judgement:
        if question.tables and not self._unsolved_rules:
            with budget.paused():
                self._probe.file(self._probe.key_of(state))
            if found := self._look_up(state, budget, question):
                return found
        found = self._search.judge(state, budget, question)
        if found.winner is None and question.tables:
            return found._replace(advice=self._why_no_table(state))
        return found

    def _look_up(self, state: MorrisState, budget: Budget, question: Question) -> Judgement | None:
        game, probe = self.game, self._probe
        entry = probe.look_up(state)
        if not entry:
            return None
        equals = () if question.whole_line else tuple(best_moves(game, probe, state, entry))
        if question.traps and equals and entry.value == DRAW:
            from lattjo_cli.games.morris.traps import TrapSetter

            drawing = value_keeping_moves(game, probe, state, entry)
            equals = TrapSetter(game, probe, self._search, state).best_of(drawing, budget)
        line = equals[:1]
        if question.whole_line:
            line = best_line(game, probe, state, question.enough_plies)
        if not line:
            return None
        winner = {WIN: state.turn, DRAW: NOBODY, LOSS: 3 - state.turn}[entry.value]
        found = Judgement(winner, line, entry.plies, Message("by the tables"), equals=equals)
        if not winner:
            return found
        if game.rules.drawing_rules:
            return self._under_drawing_rules(state, found, budget, question)
        is_cut_short = (
            question.whole_line
            and len(line) != question.enough_plies
            and not game.outcome(played(game, state, line))
        )
        return found._replace(plies=None) if is_cut_short else found

    def _under_drawing_rules(
        self, state: MorrisState, found: Judgement, budget: Budget, question: Question
    ) -> Judgement:
        game, winner, stands = self.game, found.winner or 0, None
        prover = Prover(game, self._probe, budget.poll, hurries=True)
        with suppress(OutOfBudget):
            lookups = _LOOKUPS[question.whole_line] * question.needs_value
            stands = prover.stands(state, winner, lookups)
        if stands:
            line = tuple(prover.winning_play(state))
            is_whole = prover.is_quickest and game.outcome(played(game, state, line))
            return Judgement(winner, line, found.plies if is_whole else None, found.grounds)
        note, score, advice = unproved_win(game, winner, found.plies, question.seat or state.turn)
        if stands is None:
            return found._replace(winner=None, plies=None, grounds=note, score=score, advice=advice)
        line = (prover.drawing_move(state, winner),)
        return Judgement(NOBODY, line, None, Message("proved by search; {note}", note=note))

    def _why_no_table(self, state: MorrisState) -> Message:
        if self._unsolved_rules:
            return Message("the tables don't hold under '{rules}'", rules=self._unsolved_rules)
        return why_missing(self._probe.key_of(state))
