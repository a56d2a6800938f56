"""The letters and numbers along a board's edges, worked out from the names of its points."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from lattjo_cli.core.diagram import Layout, Point

_CLEAR = 0.72
"""A label keeps this far from the nearest point."""


class Coordinate(NamedTuple):
    text: str
    x: float
    y: float


def coordinates(layout: Layout) -> list[Coordinate]:
    """There are none unless each name is a letter and a number, and those form lines."""
    names = [re.fullmatch(r"([a-z])(\d+)", point.name) for point in layout.points]
    if not (names and all(names)):
        return []
    families: list[dict[str, list[Point]]] = [{}, {}]
    for point in layout.points:
        families[0].setdefault(point.name[0], []).append(point)
        families[1].setdefault(point.name[1:], []).append(point)
    ways = [_way(list(family.values())) for family in families]
    is_square = all(way and not round(way[0] * way[1], 3) for way in ways)
    found = []
    for family, way in zip(families, ways, strict=True):
        if not way:
            return []
        edge = max(_along(point, way) for point in layout.points)
        for text, points in family.items():
            last = max(points, key=lambda point: _along(point, way))
            beyond = _CLEAR + (edge - _along(last, way) if is_square else 0)
            found.append(Coordinate(text, last.x + beyond * way[0], last.y + beyond * way[1]))
    return found


def _along(point: Point, way: tuple[float, float]) -> float:
    return point.x * way[0] + point.y * way[1]


def _way(lines: Sequence[Sequence[Point]]) -> tuple[float, float] | None:
    """A label lies left of a row, below a column, and right of a slant."""
    first, *_, last = *max(lines, key=len), max(lines, key=len)[-1]
    length = math.dist((first.x, first.y), (last.x, last.y))
    if not length:
        return None
    x, y = (last.x - first.x) / length, (last.y - first.y) / length
    turns = x > 0 if abs(y) < 1e-6 else y < 0 if abs(x) < 1e-6 else x < 0
    way = (-x, -y) if turns else (x, y)
    offsets = ([_along(point, (-y, x)) for point in line] for line in lines)
    return way if all(max(each) - min(each) < 1e-6 for each in offsets) else None
