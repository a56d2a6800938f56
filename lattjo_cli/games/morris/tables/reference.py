"""The tables' answers for the positions of one game."""

from collections.abc import Iterator, Sequence
from math import comb

from lattjo_cli.games.morris.moves import MorrisMove
from lattjo_cli.games.morris.rules import Morris
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.draws import Prover, unproved_win
from lattjo_cli.games.morris.tables.lines import best_play
from lattjo_cli.games.morris.tables.probe import Probe
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.contest import value_for
from lattjo_cli.search.solver import DRAW, LOSS, NOBODY, WIN, Analysis, proved

_LOOKUPS, _FEW_LOOKUPS = 50_000, 500
"""A proof under drawing rules gets the first, and one that is unlikely to be found the second."""
_LOOKUPS_A_DEFENCE = 10


class TableReference:
    def __init__(self, game: Morris, probe: Probe, budget: Budget) -> None:
        self._game, self._probe = game, probe
        # Its proofs are too short to be timed.
        self._prover = Prover(game, probe, lambda: None) if game.rules.drawing_rules else None
        # Given a time, the solver tries harder at what is left open here.
        self._estimates = budget.seconds is None
        self._undecided: set[MorrisState] = set()

    def along(self, states: Sequence[MorrisState]) -> list[Analysis | None]:
        """It works from the end, since a later proof is part of an earlier one."""
        found: list[Analysis | None] = []
        later = None
        for state in reversed(states):
            if not found and (outcome := self._game.outcome(state)):
                later = proved(value_for(state.turn, outcome.winner or NOBODY))
            elif later and later.value == LOSS:
                later = proved(WIN)
            else:
                later = self._answer(state, later)
            found.append(later)
        return found[::-1]

    def _answer(self, state: MorrisState, later: Analysis | None) -> Analysis | None:
        entry = self._probe.look_up(state)
        if not (entry and entry.value and self._prover):
            return entry and proved(entry.value)
        winner = state.turn if entry.value == WIN else 3 - state.turn
        is_hard = (entry.value == LOSS and later and later.value is None) or (
            entry.plies is None and self._has_many_defences(state, winner)
        )
        stands = self._prover.stands(state, winner, _FEW_LOOKUPS if is_hard else _LOOKUPS)
        if stands is not None:
            return proved(entry.value if stands else DRAW)
        self._undecided.add(state)
        note, score, advice = unproved_win(self._game, winner, entry.plies, state.turn)
        return Analysis("unknown", note, score=score, advice=advice) if self._estimates else None

    def _has_many_defences(self, state: MorrisState, winner: int) -> bool:
        empty = (self._game.board.every_point ^ state.own ^ state.enemy).bit_count()
        return comb(empty, state.hands[2 - winner]) * _LOOKUPS_A_DEFENCE > _LOOKUPS

    def best_play(self, state: MorrisState) -> Iterator[MorrisMove]:
        prover = self._prover
        if prover and state not in self._undecided and not self._game.outcome(state):
            entry = self._probe.look_up(state)
            if entry and entry.value:
                winner = state.turn if entry.value == WIN else 3 - state.turn
                stands = prover.stands(state, winner, 10 * _LOOKUPS)
                if stands is None:
                    return iter(())
                if stands:
                    return prover.winning_play(state)
                return iter([prover.drawing_move(state, winner)])
        return best_play(self._game, self._probe, state)
