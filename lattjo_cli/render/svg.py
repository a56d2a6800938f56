"""Draws any game's diagram as SVG."""

import math
from collections.abc import Sequence
from html import escape
from itertools import pairwise

from lattjo_cli.core.diagram import Diagram, Layout, Point
from lattjo_cli.core.safety import printable
from lattjo_cli.render.colours import SEAT_COLOURS, ink_on
from lattjo_cli.render.coordinates import coordinates

UNIT = 40
"""Pixels between neighbouring points."""
_MARGIN, _LABEL = 30, 14
_PIECE, _HOLE = 16.5, 12.5
_CAPTION_LINE = 20
INK, _FAINT, _BOARD = "#1d1d1d", "#a39a88", "#faf6ec"
_TEXT = 'font-family="sans-serif" text-anchor="middle"'


def text_of(text: str) -> str:
    """Users' text, safe between tags and in attributes."""
    return escape(
        printable(text).encode(errors="replace").decode().translate({0xFFFE: "?", 0xFFFF: "?"})
    )


def at(point: Point) -> tuple[float, float]:
    return round(point.x * UNIT, 1), round(point.y * UNIT, 1)


def bounds(layout: Layout) -> tuple[int, int, int, int]:
    """The left, top, width and height of the board's picture."""
    # A circle of few spaces bulges beyond them.
    radii = {math.hypot(*at(point)) for point in layout.points} if layout.arrows else ()
    reach = [(sign * max(radii),) * 2 for sign in (1, -1) if radii]
    # A label needs less room round it than a piece does.
    labels = [(each.x * UNIT, each.y * UNIT) for each in coordinates(layout)]
    xs, ys = zip(*map(at, layout.points), *reach, strict=True) if layout.points else ([0], [0])
    (left, right), (top, bottom) = (
        (
            math.floor(min([min(own) - _MARGIN, *(each[axis] - _LABEL for each in labels)])),
            math.ceil(max([max(own) + _MARGIN, *(each[axis] + _LABEL for each in labels)])),
        )
        for axis, own in enumerate((xs, ys))
    )
    return left, top, right - left, bottom - top


def label(x: float, y: float, text: str, size: float, colour: str, more: str = "") -> str:
    place = f'x="{x:g}" y="{y + 0.35 * size:.1f}" font-size="{size:g}" fill="{colour}"'
    return f"<text {place} {_TEXT}{more}>{text_of(text)}</text>"


def lines_elements(layout: Layout, paper: str) -> str:
    """The board without its points."""
    left, top, width, height = bounds(layout)
    places = {point.name: at(point) for point in layout.points}
    lines = "".join("M{:g} {:g}L{:g} {:g}".format(*places[a], *places[b]) for a, b in layout.lines)
    stroke = f'fill="none" stroke="{_FAINT}" stroke-width="2"'
    parts = [
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="12" fill="{paper}"/>',
        f'<path d="{lines}" {stroke}/>' if lines else "",
        *(_one_way(places[a], places[b]) for a, b in layout.arrows),
    ]
    return "\n".join(filter(None, parts))


def _one_way(begin: tuple[float, float], end: tuple[float, float]) -> str:
    """The line has a head halfway. Between points of one circle round (0, 0), it runs clockwise."""
    radius, (x, y), colour = math.hypot(*begin), end, _FAINT
    if abs(radius - math.hypot(*end)) < 1:
        first = math.atan2(begin[1], begin[0])
        half = first + (math.atan2(y, x) - first) % math.tau / 2
        way, heading = f"A{radius:.1f} {radius:.1f} 0 0 1 ", half + math.pi / 2
        middle = radius * math.cos(half), radius * math.sin(half)
    else:
        way, heading, colour = "L", math.atan2(y - begin[1], x - begin[0]), INK
        middle = (begin[0] + x) / 2, (begin[1] + y) / 2
    turned = f"translate({middle[0]:.1f} {middle[1]:.1f}) rotate({math.degrees(heading):.0f})"
    return (
        f'<path d="M{begin[0]:g} {begin[1]:g}{way}{x:g} {y:g}" fill="none" stroke="{colour}" '
        f'stroke-width="2"/><path d="M4 0l-8-4.5v9z" fill="{colour}" transform="{turned}"/>'
    )


def edge_elements(layout: Layout, size: float, colour: str) -> str:
    labels = (
        label(round(x * UNIT, 1), y * UNIT, text, size, colour)
        for text, x, y in coordinates(layout)
    )
    return "".join(labels)


def board_elements(layout: Layout, paper: str = _BOARD) -> str:
    """The empty board, with every point named."""
    parts = [lines_elements(layout, paper), edge_elements(layout, 13, "#666")]
    for point in layout.points:
        x, y = at(point)
        rim = SEAT_COLOURS[point.owner - 1] if point.owner else INK if point.special else _FAINT
        weight = 2.5 if point.owner or point.special else 1
        name = label(x, y, point.name, 10 if len(point.name) < 4 else 8.5, "#555")
        parts.append(
            f'<circle cx="{x:g}" cy="{y:g}" r="{_HOLE}" fill="#fff" stroke="{rim}" '
            f'stroke-width="{weight}"/>{name}'
        )
    return "\n".join(filter(None, parts))


def pieces_elements(diagram: Diagram) -> list[str]:
    """The last move and the pieces, an element each."""
    places = {point.name: at(point) for point in diagram.layout.points}
    path = [places[name] for name in diagram.path]
    parts = [_arrow(begin, end) for begin, end in pairwise(path) if begin != end]
    for name, seats in diagram.pieces.items():
        x, y = places[name]
        for order, seat in enumerate(seats):
            # Pieces that share a point stand round it, smaller.
            spread = 0 if len(seats) == 1 else 8 + len(seats)
            angle = math.tau * order / len(seats)
            radius = _PIECE if len(seats) == 1 else 13.5 - 0.8 * len(seats)
            centre = round(x - spread * math.cos(angle), 1), round(y - spread * math.sin(angle), 1)
            parts.append(_piece(diagram.layout, name, seat, *centre, radius))
    for x, y in path[-1:]:
        ring = f'r="{_PIECE + 3.5}" fill="none" stroke="{INK}" stroke-width="2.5"'
        parts.append(f'<circle cx="{x:g}" cy="{y:g}" {ring}/>')
    for name in [name for name in diagram.removed if name not in diagram.pieces]:
        x, y = places[name]
        # Its middle is left out, so that the point's name can be read.
        arms = f"M{x - 14:g} {y - 14:g}l6 6m16 16l6 6m0-28l-6 6m-16 16l-6 6"
        cross = f'd="{arms}" stroke="#b34700" stroke-width="3.5"'
        parts.append(f'<path {cross} stroke-linecap="round"/>')
    return parts


def _piece(layout: Layout, point: str, seat: int, x: float, y: float, radius: float) -> str:
    colour = (layout.colours or SEAT_COLOURS)[seat - 1]
    disc = f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{colour}" stroke="{INK}"/>'
    symbol = layout.symbols[seat - 1]
    if len(layout.symbols) == 1:
        # Pieces of one kind need no symbol, so the point's name stays in view.
        return disc + label(x, y, point, 10, ink_on(colour))
    return disc + label(
        x, y, symbol, round(radius * 0.95, 1), ink_on(colour), ' font-weight="bold"'
    )


def _arrow(begin: tuple[float, float], end: tuple[float, float]) -> str:
    length = math.dist(begin, end)
    degrees = math.degrees(math.atan2(end[1] - begin[1], end[0] - begin[0]))
    shape = f"M{_HOLE} 0H{length - _PIECE - 3:.1f}m-6-4l6 4l-6 4"
    return (
        f'<g transform="translate({begin[0]:g} {begin[1]:g}) rotate({degrees:.1f})" fill="none" '
        f'stroke-linecap="round" stroke-linejoin="round"><path d="{shape}" stroke="#fff" '
        f'stroke-width="5"/><path d="{shape}" stroke="{INK}" stroke-width="2"/></g>'
    )


def _document(width: int, height: int, title: str, body: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">\n<title>{text_of(title)}</title>\n'
        f'<rect width="{width}" height="{height}" fill="#fff"/>\n{body}\n</svg>\n'
    )


def panel(layout: Layout, drawn: str, captions: Sequence[str]) -> tuple[int, int, str]:
    """A board with lines of text under it: its width, its height and its elements."""
    import textwrap

    left, top, board_width, board_height = bounds(layout)
    width = max(board_width, 280)
    lines = [line for caption in captions for line in textwrap.wrap(caption, width // 8)[:6]]
    shift = f"translate({(width - board_width) // 2 - left} {-top})"
    text = (
        label(width / 2, board_height + _CAPTION_LINE * (row + 0.8), line, 13, INK)
        for row, line in enumerate(lines)
    )
    body = "\n".join([f'<g transform="{shift}">\n{drawn}\n</g>', *text])
    return width, board_height + _CAPTION_LINE * len(lines) + 12, body


def positions_svg(pictures: Sequence[tuple[Diagram, str]]) -> str:
    """One picture of some positions, each with a caption, three to a row."""
    panels = [
        panel(
            diagram.layout,
            "\n".join([board_elements(diagram.layout), *pieces_elements(diagram)]),
            [caption, str(diagram.note)],
        )
        for diagram, caption in pictures
    ]
    return grid_svg(panels, min(len(panels), 3), pictures[0][1])


def grid_svg(panels: Sequence[tuple[int, int, str]], across: int, title: str) -> str:
    gap = 10
    width, height = max(each[0] for each in panels) + gap, max(each[1] for each in panels) + gap
    placed = (
        f'<g transform="translate({gap + nth % across * width} {gap + nth // across * height})">'
        f"\n{body}\n</g>"
        for nth, (_, _, body) in enumerate(panels)
    )
    rows = -(-len(panels) // across)
    return _document(across * width + gap, rows * height + gap, title, "\n".join(placed))


def printable_board_svg(layout: Layout, title: str) -> str:
    width, height, body = panel(layout, board_elements(layout, "#fff"), [title])
    return _document(width, height, title, body)
