"""Where things happen: for each point of a board, the plies that end there and its events."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.diagram import Layout
from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.checked import GoodRecord
from lattjo_cli.notation.record import Ply
from lattjo_cli.notation.tracer import CodecTracer

PointCounts = Counter[tuple[int, int]]
"""The key is a point's place in the layout, and a column: 0 for visits, and then each event."""


class BoardCounts(NamedTuple):
    game: AnyGame
    games: int
    counts: Mapping[tuple[int, int], int]

    @property
    def layout(self) -> Layout:
        return registry.diagram_of(self.game, self.game.board_to_show()).layout

    def rows(self) -> list[dict[str, Any]]:
        rows = []
        for at, point in enumerate(self.layout.points):
            names = enumerate(self.game.event_names, 1)
            events = {name: self.counts.get((at, column), 0) for column, name in names}
            visits = self.counts.get((at, 0), 0)
            rows.append(
                {"point": point.name, "visits": visits, "events": sum(events.values())} | events
            )
        return rows


def count_plies(game: AnyGame, plies: Iterable[Ply]) -> PointCounts:
    """An event is where a piece was taken, or at each landing, or else where the ply ends."""
    counts: PointCounts = Counter()
    places: dict[str, int] = {}
    for before, move, after in plies:
        diagram = registry.diagram_of(game, after, (before, move))
        places = places or {point.name: at for at, point in enumerate(diagram.layout.points)}
        # A plug-in's diagram need not show the last move.
        path = diagram.path or _arrivals(registry.diagram_of(game, before).pieces, diagram.pieces)
        counts.update((places[name], 0) for name in path[-1:])
        for event, times in Counter(game.events(before, move)).items():
            fitting = (each for each in (diagram.removed, path[1:]) if len(each) == times)
            where = next(fitting, [*path[-1:]] * times)
            counts.update((places[name], 1 + game.event_names.index(event)) for name in where)
    return counts


def _arrivals(before: Mapping[str, Any], after: Mapping[str, Any]) -> list[str]:
    return [name for name in after if Counter(after[name]) - Counter(before.get(name, ()))]


def count_records(game: AnyGame, records: Iterable[GoodRecord]) -> PointCounts:
    """The records must have been read with their main lines."""
    if not (playouts := registry.playouts_for(game)):
        return count_plies(game, (ply for each in records for ply in each.record.plies()))
    tracer = CodecTracer(playouts)
    tracer.codec.count_points()
    for record in records:
        tracer.kernel.follow(record.start, record.main_line, record.plies)
    return Counter(tracer.codec.counted())
