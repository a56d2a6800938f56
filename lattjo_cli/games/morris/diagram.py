"""The Morris board as a diagram."""

from lattjo_cli.core.diagram import Diagram, Label, Layout, Point
from lattjo_cli.games.morris.board import EDGES, NAME, POINTS
from lattjo_cli.games.morris.moves import MorrisMove
from lattjo_cli.games.morris.rules import Morris
from lattjo_cli.games.morris.state import MorrisState


def _point(name: str) -> Point:
    x, y = ord(name[0]) - ord("a"), 7 - int(name[1])
    return Point(name, 1.25 * x, 1.25 * y, row=2 * y, column=3 + 4 * x)


_LAYOUT = Layout(
    points=[_point(name) for name in POINTS.names],
    lines=[(POINTS[first], POINTS[second]) for first, second in EDGES],
    labels=[Label(2 * y, 0, str(7 - y)) for y in range(7)]
    + [Label(13, 3 + 4 * x, letter) for x, letter in enumerate("abcdefg")],
    lines_in_text=True,
    symbols="WB",
    colours=("#f3e3bd", "#2b2b2b"),
)


def draw(
    game: Morris, state: MorrisState, last: tuple[MorrisState, MorrisMove] | None = None
) -> Diagram:
    pieces = {
        name: (seat,) for seat, own in enumerate(state.points, 1) for name in POINTS.listed(own)
    }
    note = "in hand: White {}, Black {}".format(*state.hands) if any(state.hands) else ""
    if not last:
        return Diagram(_LAYOUT, pieces, note=note)
    _, move = last
    path = [NAME[point] for point in (move.origin, move.target) if point]
    return Diagram(_LAYOUT, pieces, path, POINTS.listed(move.taken), note)
