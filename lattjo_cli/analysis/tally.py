"""Counts over many games. They are all integers, so merging in any grouping gives the same."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from lattjo_cli.notation.results import DRAW, UNFINISHED, possible_results, winner_of
from lattjo_cli.notation.score import Score

MOST_ENTRANTS = 64
Ending = tuple[int, ...]
"""A game's winning seat from 1, or 0; and then the entrant in each seat."""

Meeting = tuple[str, Sequence[int]]
"""A game's result, and the entrant in each seat."""


def ending_of(result: str, seated: Sequence[int]) -> Ending:
    return winner_of(result, len(seated)) or 0, *seated


class TableKind(NamedTuple):
    is_repeat: bool
    shares_opening: bool
    """Then its games are also in one of the tally's `rounds`."""
    in_tournament: bool
    is_duel: bool
    """Whether it is between the only two entrants."""


@dataclass
class Tally:
    games: int = 0
    draws: int = 0
    unfinished: int = 0
    lead_changes: int = 0
    seat_wins: Counter[int] = field(default_factory=Counter)
    entrant_wins: Counter[int] = field(default_factory=Counter)
    began: Counter[int] = field(default_factory=Counter)
    """The games in which each entrant had seat 1. Seats and entrants count from 0 here."""
    pairs: Counter[int] = field(default_factory=Counter)
    """Pairs of games with the seats swapped, by the first entrant's half points."""
    lengths: Counter[int] = field(default_factory=Counter)
    events: Counter[int] = field(default_factory=Counter)
    """Each event is counted under its place in the game's `event_names`."""
    remains: Counter[int] = field(default_factory=Counter)
    rounds: Counter[tuple[Ending, ...]] = field(default_factory=Counter)
    """The games that share an opening, which in a tournament are those of all pairings."""
    open_rounds: Counter[tuple[int, Ending]] = field(default_factory=Counter)
    """Games that wait for the rest of their round, each after the number of its opening."""
    repeats: Counter[Ending] = field(default_factory=Counter)
    """Games that are an earlier one over again. They are in no pair or round."""
    points: Counter[tuple[int, int]] = field(default_factory=Counter)
    """These are `points.PointCounts`, if they are wanted."""
    leads: Counter[tuple[int, int]] = field(default_factory=Counter)
    """These are `leads.LeadCounts`, if they are wanted."""
    forfeits: Counter[int] = field(default_factory=Counter)
    """They are counted for each entrant."""
    meetings: Counter[tuple[Any, ...]] = field(default_factory=Counter)
    """A tournament's pairs: 1 for a repeat or a part of a round, or else 0; and then each game.

    A game is its result's place in `possible_results`, and the entrant in each seat.
    """

    @property
    def pentanomial(self) -> list[int]:
        return [self.pairs[halves] for halves in range(5)]

    def merge(self, other: "Tally") -> None:
        for name, theirs in vars(other).items():
            if isinstance(theirs, Counter):
                getattr(self, name).update(theirs)
            else:
                setattr(self, name, getattr(self, name) + theirs)

    def add_scores(self, scores: Sequence[Score]) -> None:
        """Those of some games, whose results are added apart."""
        lengths, lead_changes, remains, events = zip(*scores, strict=True)
        self.games += len(scores)
        self.lengths.update(lengths)
        self.lead_changes += sum(lead_changes)
        if remains[0] is not None:
            self.remains.update(remains)
        for event, total in enumerate(map(sum, zip_longest(*events, fillvalue=0))):
            if total:
                self.events[event] += total

    def add_result(self, result: str, seated: Sequence[int], times: int = 1) -> None:
        """`seated` is the entrant in each seat."""
        self.began[seated[0]] += times
        self.draws += times if result == DRAW else 0
        self.unfinished += times if result == UNFINISHED else 0
        if winner := winner_of(result, len(seated)):
            self.seat_wins[winner - 1] += times
            self.entrant_wins[seated[winner - 1]] += times

    def add_pair(self, first: int | None, second: int | None, times: int = 1) -> None:
        """The winning seats of two games, in which the first entrant had seat 1 and then seat 2.

        A game that nobody won, finished or not, is half a point.
        """
        halves = (
            2 * (winner == seat) if winner else 1 for winner, seat in ((first, 1), (second, 2))
        )
        self.pairs[sum(halves)] += times

    def add_table(self, games: Sequence[Meeting], kind: TableKind, times: int = 1) -> None:
        """`simulate` and `stats` both count here what the same players made of one opening."""
        endings = [ending_of(*each) for each in games]
        if kind.in_tournament:
            coded = [(possible_results(2).index(result), *seated) for result, seated in games]
            for together in ([each] for each in coded) if kind.is_repeat else [coded]:
                self.meetings[int(kind.is_repeat or kind.shares_opening), *together] += times
        if kind.is_repeat:
            self.repeats.update(endings * times)
        elif kind.is_duel and len(games) == 2:
            first, second = sorted(endings, key=itemgetter(1))
            self.add_pair(first[0], second[0], times)

    def add_round(self, endings: Iterable[Ending], times: int = 1) -> None:
        self.rounds[tuple(sorted(endings))] += times

    def close_rounds(self, before: float) -> None:
        """No more games follow of the openings before this one."""
        closed = sorted(each for each in self.open_rounds if each[0] < before)
        for _, games in groupby(closed, itemgetter(0)):
            self.add_round([it[1] for it in games for _ in range(self.open_rounds.pop(it))])

    def as_data(self) -> dict[str, Any]:
        return {
            name: list(value.items()) if isinstance(value, Counter) else value
            for name, value in vars(self).items()
        }

    def _has_possible_endings(self) -> bool:
        endings = self.repeats.copy()
        for games, times in self.rounds.items():
            for game in games:
                endings[game] += times
        for (_, game), times in self.open_rounds.items():
            endings[game] += times
        seats: Counter[int] = Counter()
        entrants: Counter[int] = Counter()
        for (winner, *seated), times in endings.items():
            if winner > len(seated) or len({*seated}) < len(seated):
                return False
            if winner:
                seats[winner - 1] += times
                entrants[seated[winner - 1]] += times
        are_counted = seats <= self.seat_wins and entrants <= self.entrant_wins
        nested = ("rounds", "open_rounds", "repeats", "meetings", "points", "leads")
        plain = (each for name, each in vars(self).items() if name not in nested)
        keys = (key for each in plain if isinstance(each, Counter) for key in each)
        return (
            are_counted
            and all(self.rounds)
            and endings.total() <= self.games
            and all(type(k) is int for k in keys)
        )

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Tally":
        """Raises ValueError or TypeError unless games could have given it."""
        tally = cls()
        for name, empty in vars(cls()).items():
            if name in data and isinstance(empty, Counter):
                counts = {_as_key(key): as_count(count) for key, count in data[name]}
                setattr(tally, name, Counter({key: n for key, n in counts.items() if n}))
            elif name in data:
                setattr(tally, name, as_count(data[name]))
        most = max(tally.seat_wins.total(), tally.entrant_wins.total())
        if (
            tally.lengths.total() != tally.games
            or most > tally.games
            or set(tally.pairs) - {*range(5)}
            or not tally._has_possible_endings()
            or not all(_is_meeting(*each) for _, *games in tally.meetings for each in games)
        ):
            raise ValueError("the counts don't add up")
        return tally


def _is_meeting(result: int, first: int, second: int) -> bool:
    return (
        result < len(possible_results(2)) and first != second and max(first, second) < MOST_ENTRANTS
    )


def _as_key(value: object) -> Any:
    return tuple(map(_as_key, value)) if isinstance(value, list | tuple) else as_count(value)


def as_count(value: object) -> int:
    if type(value) is not int or not 0 <= value < 2**64:
        raise ValueError(f"{value!r} is no count")
    return value
