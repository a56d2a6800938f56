"""Counts the plies that records mark `?` and `??`, and all the plies that those are among."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from lattjo_cli.analysis.rounds import Lineup
from lattjo_cli.analysis.statistics import rounded
from lattjo_cli.core import registry
from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.checked import GoodRecord

_Phases = tuple[tuple[str, tuple[int, ...]], ...]
_KINDS = {"??": "blunder", "?": "mistake"}


class Marks:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        # In our own games seats take turns, so a game's length says who made each ply.
        self._takes_turns = registry.find(game.name).source == "built in"
        self._lengths: Counter[tuple[Lineup, int, _Phases, int]] = Counter()
        """It counts games by their lineup, first seat, phases and plies."""
        self._counts: Counter[tuple[Lineup, int, str, str]] = Counter()
        """It counts by lineup, seat, phase, and mark or else `plies`."""

    def add(self, records: Sequence[GoodRecord], lineups: Sequence[Lineup]) -> None:
        game = self._game
        if not game.kind.has_choices:
            return
        beginning = cache(lambda start: (game.turn(start), game.phases(start)))
        if self._takes_turns:
            sizes = Counter(zip(lineups, map(attrgetter("start", "plies"), records), strict=True))
            for (lineup, (start, plies)), times in sizes.items():
                self._lengths[lineup, *beginning(start), plies] += times
        for record, lineup in zip(records, lineups, strict=True):
            if record.marks or not self._takes_turns:
                self._add_marks(record, lineup, *beginning(record.start))

    def _add_marks(self, record: GoodRecord, lineup: Lineup, first: int, phases: _Phases) -> None:
        players = self._game.players
        seats = [(first - 1 + at) % players + 1 for at in range(record.plies)]
        if not self._takes_turns:
            seats = [self._game.turn(ply.before) for ply in record.record.plies()]
            self._counts.update((lineup, seat, "", "plies") for seat in seats)
        # A ply with both marks is a blunder.
        for ply, mark in dict(sorted(record.marks)).items():
            seat = seats[ply - 1]
            begun = [name for name, firsts in phases if firsts[seat - 1] <= (ply - 1) // players]
            self._counts[lineup, seat, begun[-1] if begun else "", mark] += 1

    def merge(self, other: "Marks") -> None:
        self._lengths.update(other._lengths)
        self._counts.update(other._counts)

    def _all_counts(self) -> Iterator[tuple[tuple[Lineup, int, str, str], int]]:
        yield from self._counts.items()
        players = self._game.players
        for (lineup, first, phases, plies), times in self._lengths.items():
            for seat in range(1, players + 1):
                left = len(range((seat - first) % players, plies, players))
                for name, firsts in reversed(phases or [("", (0,) * players)]):
                    yield (lineup, seat, name, "plies"), times * max(left - firsts[seat - 1], 0)
                    left = min(left, firsts[seat - 1])

    def fill_in(
        self, entries: Sequence[dict[str, Any]], entry_of: Callable[[Lineup, int], int]
    ) -> None:
        """Add the figures to each seat's or entrant's, if any ply has a mark."""
        if not any(mark in _KINDS for *_, mark in self._counts):
            return
        counts: list[Counter[tuple[str, str]]] = [Counter() for _ in entries]
        for (lineup, seat, phase, what), times in self._all_counts():
            counts[entry_of(lineup, seat)][phase, what] += times
        names = [name for name, _ in self._game.phases(self._game.board_to_show())]
        for entry, own in zip(entries, counts, strict=True):
            entry |= _figures(own, names or [""])
            entry |= {"phases": {name: _figures(own, [name]) for name in names}} if names else {}


def _figures(counts: Counter[tuple[str, str]], phases: Sequence[str]) -> dict[str, Any]:
    plies = sum(counts[phase, "plies"] for phase in phases)
    figures: dict[str, Any] = {"plies": plies}
    for mark, kind in _KINDS.items():
        times = sum(counts[phase, mark] for phase in phases)
        figures |= {f"{kind}s": times, f"{kind}_rate": rounded(times / plies) if plies else 0.0}
    return figures
