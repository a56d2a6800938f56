"""Looks positions up, reading one block for each."""

import atexit
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from lattjo_cli.core.errors import DamagedFileError, FileError, LimitError, MissingTableError
from lattjo_cli.core.messages import Message
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.games.morris.moves import MorrisMove
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.keys import TableKey, kernel
from lattjo_cli.games.morris.tables.rule_sets import NINE, RuleSet
from lattjo_cli.games.morris.tables.store import TableFile, TableStore
from lattjo_cli.search.solver import DRAW, LOSS, WIN

_SMALL = 4


class TableValue(NamedTuple):
    value: int
    """The value is for the side to move."""
    plies: int | None


def entry_of(cell: int, is_placing: bool) -> TableValue | None:
    return None if cell < 0 else _ENTRIES[is_placing][cell]


_ENTRIES = [
    [TableValue(DRAW, None)]
    + [
        TableValue(LOSS if cell % 2 else WIN, None if is_placing else cell - 1)
        for cell in range(1, 256)
    ]
    for is_placing in (False, True)
]
_LOST = TableValue(LOSS, 0)


def small_pieces(key: TableKey) -> int | None:
    """What to build unasked for this table, as it takes only a second or two."""
    is_tiny = key.rule_set.points < NINE.points and not key.rule_set.mixed
    return max(key.pieces, _SMALL) if key.pieces <= _SMALL or is_tiny else None


def _build_small(store: TableStore, pieces: int, rule_set: RuleSet) -> TableStore:
    from lattjo_cli.games.morris.tables.build import Build

    Build(store, 2, Monitor()).run(pieces, rule_set)
    return store


@cache
def _temporary_store() -> TableStore:
    import shutil
    import tempfile

    try:
        folder = tempfile.mkdtemp(prefix="lattjo-")
    except OSError as error:
        raise FileError(f"can't write the small Morris tables anywhere: {error}") from None
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return TableStore(folder)


class Probe:
    def __init__(self, rule_set: RuleSet = NINE) -> None:
        self.rule_set, self._store = rule_set, TableStore()
        self._files: dict[TableKey, TableFile] = {}
        self.lookup = kernel("lookup").Lookup(
            rule_set.rules, lambda *counts: self.file(self._key(*counts))
        )

    def _key(self, mover: int, other: int, mover_hand: int, other_hand: int) -> TableKey:
        return TableKey(mover, other, mover_hand, other_hand, self.rule_set)

    def key_of(self, state: MorrisState) -> TableKey:
        return self._key(
            state.own.bit_count(), state.enemy.bit_count(), state.own_hand, state.enemy_hand
        )

    def file(self, key: TableKey) -> TableFile | None:
        if key not in self._files and key.exists:
            if self._store.has(key):
                self._files[key] = self._store.open(key)
            elif pieces := small_pieces(key):
                self._files[key] = self._store_with(key, pieces).open(key)
        return self._files.get(key)

    def _store_with(self, key: TableKey, pieces: int) -> TableStore:
        try:
            return _build_small(self._store, pieces, self.rule_set)
        except DamagedFileError:
            raise
        except (FileError, LimitError):
            # The cache is read-only or full.
            store = _temporary_store()
            return store if store.has(key) else _build_small(store, pieces, self.rule_set)

    def _only_places(self, hand: int) -> bool:
        return hand > 0 and not self.rule_set.mixed

    def require(self, start: TableKey, needed_for: str) -> None:
        """Raise unless every table is there that a game from `start` can come to."""
        if not start.exists:
            raise MissingTableError(
                f"{needed_for} needs pieces in hand as taking turns leaves them"
            )
        reached, waiting = {start}, [start]
        for key in waiting:
            if not self.file(key):
                command = start.build_command
                raise MissingTableError(f"{needed_for} needs the tables; '{command}' builds them")
            waiting += [each for each in key.following if each not in reached]
            reached.update(key.following)

    def look_up(self, state: MorrisState) -> TableValue | None:
        """It gives None if the table is missing. The side that has just moved has pieces enough."""
        if state.own.bit_count() + state.own_hand < 3:
            return _LOST
        return entry_of(self.lookup.cell(state), self._only_places(state.own_hand))

    def after_moves(
        self, state: MorrisState, moves: Sequence[MorrisMove]
    ) -> list[TableValue | None]:
        """`moves` are all the legal ones, in their order."""
        left = state.enemy.bit_count() + state.enemy_hand
        is_placing = self._only_places(state.enemy_hand)
        return [
            _LOST if left - len(move.captures) < 3 else entry_of(cell, is_placing)
            for move, cell in zip(moves, self.lookup.cells_after(state), strict=True)
        ]

    def look_up_all(self, states: Sequence[MorrisState]) -> list[TableValue | None]:
        """No game may be over. Each file is opened once, and each block is read once."""
        entries: list[TableValue | None] = [None] * len(states)
        by_table: dict[tuple[int, ...], list[int]] = defaultdict(list)
        for at, (own, enemy, own_hand, enemy_hand, *_) in enumerate(states):
            by_table[own.bit_count(), enemy.bit_count(), own_hand, enemy_hand].append(at)
        for key, asked in by_table.items():
            if file := self.file(self._key(*key)):
                shape, by_cell = file.shape, _ENTRIES[file.key.is_placing]
                by_block: dict[int, list[tuple[int, int]]] = defaultdict(list)
                for at in asked:
                    place = shape.place_of(states[at].own, states[at].enemy)
                    by_block[place // shape.block_cells].append((at, place))
                numbers = sorted(by_block)
                for number, block in zip(numbers, file.blocks(numbers), strict=True):
                    for at, place in by_block[number]:
                        entries[at] = by_cell[shape.cell_in(block, place)]
        return entries


def why_missing(key: TableKey) -> Message:
    if not key.exists:
        return Message("no table has these pieces in hand, as taking turns can't leave them")
    return Message("'{build}' builds the tables that have the answer", build=key.build_command)
