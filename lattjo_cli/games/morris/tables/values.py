"""The values of many positions, with no line of play."""

from collections.abc import Sequence
from dataclasses import replace

from lattjo_cli.core.errors import LattjoError, MissingTableError, PositionError
from lattjo_cli.core.wording import quoted
from lattjo_cli.games.morris.rules import Morris
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.keys import kernel
from lattjo_cli.games.morris.tables.probe import Probe, TableValue, why_missing
from lattjo_cli.games.morris.tables.rule_sets import RuleSet
from lattjo_cli.search.protocols import Row
from lattjo_cli.search.solver import LOSS, VALUE_NAMES, WIN


class Values:
    def __init__(self, rule_set: RuleSet, pieces: int) -> None:
        self._game, self._probe = Morris(replace(rule_set.rules, pieces=pieces)), Probe(rule_set)
        self._spelled = kernel("sampling").spelled

    def of(self, positions: Sequence[object]) -> list[Row | LattjoError]:
        """The positions may be texts or states."""
        states = list(map(self._state, positions))
        live = [it for it in states if isinstance(it, MorrisState) and not _lacks_pieces(it)]
        entries = iter(self._probe.look_up_all(live))
        return [
            self._row(it, self._ended(it) if _lacks_pieces(it) else next(entries))
            if isinstance(it, MorrisState)
            else it
            for it in states
        ]

    def _state(self, position: object) -> MorrisState | LattjoError:
        try:
            if isinstance(position, MorrisState):
                # One of another variant may have more points or pieces than any table.
                fits = not (position.own | position.enemy) >> self._probe.rule_set.points and (
                    self._probe.key_of(position).pieces <= self._game.rules.pieces
                )
                return position if fits else self._game.parse_position(repr(position))
            if isinstance(position, str):
                return self._game.parse_position(position)
            raise PositionError(f"{quoted(position)} is no state of morris")
        except PositionError as error:
            return error

    def _ended(self, state: MorrisState) -> TableValue:
        outcome = self._game.outcome(state)
        return TableValue(WIN if outcome and outcome.winner == state.turn else LOSS, 0)

    def _row(self, state: MorrisState, entry: TableValue | None) -> Row | LattjoError:
        if not entry:
            return MissingTableError(why_missing(self._probe.key_of(state)))
        white, black = state.hands
        position = f"{self._spelled(*state.points)} {state.turn} {white},{black}"
        return {"position": position, "value": VALUE_NAMES[entry.value], "plies": entry.plies}


def _lacks_pieces(state: MorrisState) -> bool:
    return (
        state.own.bit_count() + state.own_hand < 3 or state.enemy.bit_count() + state.enemy_hand < 3
    )
