"""Tallies records, apart for each game and set of rules. Tallies of batches merge, in order."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby, islice
from operator import attrgetter
from typing import Any

from lattjo_cli.analysis.leads import count_leads_of_records, leader_wins
from lattjo_cli.analysis.marks import Marks
from lattjo_cli.analysis.openings import Openings
from lattjo_cli.analysis.points import BoardCounts, count_records
from lattjo_cli.analysis.rounds import Lineup, Rounds
from lattjo_cli.analysis.summary import Summary, summarise
from lattjo_cli.analysis.tally import TableKind, Tally, ending_of
from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.checked import GoodRecord
from lattjo_cli.notation.record import player_name, seed_in
from lattjo_cli.notation.results import Termination, winner_of
from lattjo_cli.notation.writer import is_usual_start

_Entrant = tuple[str, int]
"""A name, and which of the entrants with that name it is, as a simulation may have several."""


class Collection:
    def __init__(
        self, opening_plies: int = 0, counts_points: bool = False, counts_leads: bool = False
    ) -> None:
        self._counts_leads = counts_leads
        self._opening_plies, self._counts_points = opening_plies, counts_points
        self._groups: dict[object, _Group] = {}

    def _group(self, game: AnyGame) -> "_Group":
        key = game.name, tuple(game.changed_options.items())
        if key not in self._groups:
            self._groups[key] = _Group(game)
        return self._groups[key]

    def add(self, records: Sequence[GoodRecord]) -> None:
        by_game: dict[AnyGame, list[GoodRecord]] = {}
        for game, neighbours in groupby(records, attrgetter("game")):
            by_game.setdefault(self._group(game).game, []).extend(neighbours)
        for game, own in by_game.items():
            self._group(game).add(own, self._opening_plies)
            if self._counts_points:
                self._group(game).tally.points.update(count_records(game, own))
            if self._counts_leads and game.kind.has_opponents:
                self._group(game).tally.leads.update(count_leads_of_records(game, own))

    def merge(self, later: "Collection") -> None:
        for group in later._groups.values():
            self._group(group.game).merge(group)

    def boards(self) -> list[BoardCounts]:
        groups = self._groups.values()
        return [BoardCounts(it.game, it.tally.games, it.tally.points) for it in groups]

    def summaries(self, most_openings: int, symmetric: bool) -> Iterator[Summary]:
        for group in self._groups.values():
            summary = group.summary()
            if self._counts_leads and group.game.kind.has_opponents:
                summary["leader_wins"] = leader_wins(group.tally.leads)
            if self._opening_plies:
                summary["openings"] = group.openings.commonest(most_openings, symmetric)
            yield summary


class _Group:
    def __init__(self, game: AnyGame) -> None:
        self.game = game
        self.tally = Tally()
        """Its entrants are the seats. The players are counted by their names below."""
        self._places: dict[_Entrant, int] = {}
        """Where each stood among a simulation's entrants, when first met; else 0."""
        self._games: Counter[_Entrant] = Counter()
        self._wins: Counter[_Entrant] = Counter()
        self._began: Counter[_Entrant] = Counter()
        self._forfeits: Counter[_Entrant] = Counter()
        self.openings = Openings(game)
        self._seatings: set[tuple[int, ...]] = set()
        # Two values of each are enough to tell whether all records share one.
        self._seeds: set[int | None] = set()
        self._starts: set[Any] = set()
        self._rounds, self._marks = Rounds(), Marks(game)

    def add(self, records: list[GoodRecord], opening_plies: int) -> None:
        seats, seeds = range(self.game.players), set()
        self.tally.add_scores([record.score for record in records])
        lineups = [record.lineup for record in records]
        self._marks.add(records, lineups)
        results = map(attrgetter("result"), records)
        for (lineup, result), times in Counter(zip(lineups, results, strict=True)).items():
            self.tally.add_result(result, seats, times)
            seeds.add(seed_in(lineup[0]))
            places, seated = self._seated(lineup)
            self._seatings.add(tuple(places))
            for place, entrant in zip(places, seated, strict=True):
                self._places.setdefault(entrant, place)
            self._games.update(dict.fromkeys(seated, times))
            self._began[seated[0]] += times
            if winner := winner_of(result, len(seats)):
                self._wins[seated[winner - 1]] += times
        self._note_shared(seeds, {record.start for record in records})
        for record in records:
            why = None if record.finished else Termination.of(record.tag("Termination"))
            if why and why.kind == "forfeit":
                self._forfeits[self._seated(record.lineup)[1][record.turn - 1]] += 1
        self._rounds.add(records if len(seats) > 1 else ())
        if opening_plies:
            self.openings.add(records, opening_plies)

    def _note_shared(self, seeds: set[int | None], starts: set[Any]) -> None:
        self._seeds = set(islice(self._seeds | seeds, 2))
        self._starts = set(islice(self._starts | starts, 2))

    def _seated(self, lineup: Lineup) -> tuple[list[int], list[_Entrant]]:
        """Each seat's place among the entrants, and its entrant."""
        _, seating, *tags = lineup
        names = [player_name(self.game, seat, tag) for seat, tag in enumerate(tags, 1)]
        numbers = (seating or "").split(",")
        if sorted(numbers) != [str(seat + 1) for seat in range(len(names))]:
            return [0] * len(names), [(name, 0) for name in names]
        places = list(map(int, numbers))
        listed = [name for _, name in sorted(zip(places, names, strict=True))]
        seated = zip(names, places, strict=True)
        return places, [(name, listed[: place - 1].count(name)) for name, place in seated]

    def merge(self, later: "_Group") -> None:
        self.tally.merge(later.tally)
        for entrant, place in later._places.items():
            self._places.setdefault(entrant, place)
        self._games.update(later._games)
        self._wins.update(later._wins)
        self._began.update(later._began)
        self._forfeits.update(later._forfeits)
        self.openings.merge(later.openings)
        self._seatings |= later._seatings
        self._note_shared(later._seeds, later._starts)
        self._rounds.merge(later._rounds)
        self._marks.merge(later._marks)

    def _count_rounds(self, tally: Tally, numbers: dict[_Entrant, int]) -> None:
        rounds = self._rounds
        rounds.close()
        in_tournament = rounds.is_tournament and self.game.players == 2
        for (played, is_repeat, is_shared), times in rounds.counts.items():
            games = [
                (result, [numbers[it] for it in self._seated(who)[1]]) for who, result in played
            ]
            if is_shared and not is_repeat:
                tally.add_round((ending_of(*each) for each in games), times)
            for players, group in groupby(games, lambda game: {*game[1]}):
                is_two = len(players) == 2 == self.game.players
                is_duel = is_two and len(numbers) == 2
                kind = TableKind(is_repeat, is_shared, in_tournament and is_two, is_duel)
                tally.add_table(list(group), kind, times)

    def summary(self) -> Summary:
        listed = sorted(self._places, key=self._places.__getitem__)
        numbers = {entrant: at for at, entrant in enumerate(listed)}

        def by_number(counts: Counter[_Entrant]) -> Counter[int]:
            return Counter({numbers[entrant]: times for entrant, times in counts.items()})

        tally = Tally()
        tally.merge(self.tally)
        tally.entrant_wins, tally.began = by_number(self._wins), by_number(self._began)
        tally.forfeits = by_number(self._forfeits)
        self._count_rounds(tally, numbers)
        entrants = [(name, self._games[name, which]) for name, which in listed]
        (start, *other_starts), (seed, *other_seeds) = self._starts, self._seeds
        is_named = not (other_starts or is_usual_start(self.game, start))
        position = self.game.format_position(start) if is_named else None
        seed = None if other_seeds else seed
        summary = summarise(self.game, tally, entrants, self._seatings, seed, position)
        seated = cache(self._seated)
        self._marks.fill_in(summary["seats"], lambda _, seat: seat - 1)
        self._marks.fill_in(
            summary["entrants"], lambda lineup, seat: numbers[seated(lineup)[1][seat - 1]]
        )
        return summary
