"""Boards and the ways of pieces, as the page draws them."""

import math
from collections.abc import Sequence
from itertools import pairwise

from lattjo_cli.core.diagram import Diagram, Layout, Point
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import term
from lattjo_cli.core.registry import diagram_of
from lattjo_cli.notation.nodes import GameNode
from lattjo_cli.render.colours import SEAT_COLOURS, ink_on
from lattjo_cli.render.coordinates import coordinates
from lattjo_cli.render.svg import UNIT, at, bounds, lines_elements
from lattjo_cli.web.request import View


def layout_view(layout: Layout) -> View:
    points = [
        {"name": it.name, "at": at(it), "owner": it.owner, "special": it.special}
        | {"caption": term(it.name) if it.special and it.name.isalpha() else ""}
        for it in layout.points
    ]
    labels = [{"text": text, "at": (x * UNIT, y * UNIT)} for text, x, y in coordinates(layout)]
    lines = lines_elements(layout, "none")
    return {"box": bounds(layout), "points": points, "lines": lines, "labels": labels}


def diagram_view(game: AnyGame, diagram: Diagram) -> View:
    layout = diagram.layout
    colours = layout.colours or SEAT_COLOURS
    seats = [
        {
            "name": game.seat_field(seat + 1).called,
            "colour": colours[seat % len(colours)],
            "ink": ink_on(colours[seat % len(colours)]),
            "symbol": term(layout.symbols[seat : seat + 1]) if len(layout.symbols) > 1 else "",
            "has_goal": any(point.owner == seat + 1 for point in layout.points),
        }
        for seat in range(game.players)
    ]
    return {
        "layout": layout_view(layout),
        "seats": seats,
        "pieces": {name: list(own) for name, own in diagram.pieces.items()},
        "path": list(diagram.walk or diagram.path),
        "removed": list(diagram.removed),
        "note": diagram.note,
    }


def move_diagram(nodes: Sequence[GameNode]) -> Diagram:
    """The board after the plies of one move, with the whole of its way."""
    steps = [diagram_of(each.game, each.state, each.last) for each in nodes]
    path = [*steps[0].path[:1], *(name for each in steps for name in each.path[1:])]
    return steps[-1]._replace(path=path, removed=[it for each in steps for it in each.removed])


def walks_view(nodes: Sequence[GameNode], after: Diagram) -> list[View]:
    """The mover's way, and then that of each other piece that the move has put elsewhere."""
    game, state = nodes[0].game, nodes[0].parent.state
    before, mover = diagram_of(game, state), game.turn(state)
    walks = [{"seat": mover, "way": list(after.walk or after.path)}]
    for seat in {*range(1, game.players + 1)} - {mover}:
        was, now = ({at for at, own in it.pieces.items() if seat in own} for it in (before, after))
        if len(was - now) == len(now - was) == 1:
            walks.append({"seat": seat, "way": [*was - now, *now - was]})
    return walks


def turning_view(layout: Layout, seat: int) -> View:
    """It says by how much the board can be turned, and how far for a seat to sit below it."""
    step = 60 if _is_triangular(layout) else 90
    goal = [point for point in layout.points if point.owner == seat]

    def height(degrees: int) -> float:
        sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        return round(sum(point.x * sin + point.y * cos for point in goal), 6)

    return {"turn_step": step, "degrees": min(range(0, 360, step), key=height)}


def _is_triangular(layout: Layout) -> bool:
    points: dict[str, Point] = {point.name: point for point in layout.points}
    ends = (pair for line in layout.lines for pair in pairwise(map(points.__getitem__, line)))
    return any(math.isclose(abs(a.x - b.x) * 3**0.5, abs(a.y - b.y), rel_tol=0.02) for a, b in ends)
