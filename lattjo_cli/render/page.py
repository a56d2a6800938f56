"""One self-contained HTML page on which to step through records."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from importlib.resources import files
from typing import Any

from lattjo_cli.analysis.values import Rated
from lattjo_cli.core.registry import diagram_of
from lattjo_cli.notation.checked import CheckedRecord
from lattjo_cli.notation.move_info import for_reading
from lattjo_cli.notation.nodes import GameNode
from lattjo_cli.notation.record import Comment, Mark, Record
from lattjo_cli.notation.tree import GameTree
from lattjo_cli.notation.writer import written_tags
from lattjo_cli.render.frames import frames
from lattjo_cli.render.graph import graph_svg, value_words
from lattjo_cli.render.outline import OPEN, Move, nodes_in_order, outline
from lattjo_cli.render.positions import state_words
from lattjo_cli.render.svg import board_elements, bounds, pieces_elements, text_of
from lattjo_cli.render.titles import record_title

_MARKS = {
    **dict.fromkeys(("??", "$4"), "blunder"),
    **dict.fromkeys(("?", "$2"), "mistake"),
    **dict.fromkeys(("?!", "$6", "!?", "$5"), "daring"),
    **dict.fromkeys(("!", "$1", "!!", "$3"), "good"),
}


def page(
    records: Sequence[tuple[CheckedRecord, Collection[int] | None, Sequence[Rated]]],
    is_brief: bool = False,
) -> str:
    """Each record comes with any plies to point out, and with the values along its main line.

    A brief page lists only those plies.
    """
    shapes: dict[str, int] = {}
    built = [
        (_Section(checked.record, values, shapes, plies if is_brief else None), checked, plies)
        for checked, plies, values in records
        if checked.record
    ]
    sections = [section.html(checked) for section, checked, _ in built]
    data = {
        "games": [section.data(plies or ()) for section, _, plies in built],
        "shapes": list(shapes),
    }
    titles = [str(record_title(section.record)) for section, _, _ in built]
    options = "".join(
        f"<option>{at}. {text_of(title)}</option>" for at, title in enumerate(titles, 1)
    )
    assets = files(__package__) / "assets"
    parts = {
        "title": text_of(titles[0]) if len(titles) == 1 else f"{len(titles)} games",
        "style": (assets / "page.css").read_text("utf-8"),
        "chooser": f'<select aria-label="Game">{options}</select>' if len(titles) > 1 else "",
        "sections": "\n".join(sections),
        "data": json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        "script": (assets / "page.js").read_text("utf-8"),
    }
    return (assets / "page.html").read_text("utf-8").format_map(parts)


def _excerpt(
    record: Record, pieces: Iterable[Move | Comment | str], only: Collection[int]
) -> Iterator[Move | Comment | str]:
    """Some moves of the main line, each with its number, its comments and its variations."""
    labels = {node.ply: str(spot) for node, spot in frames(record, only)}
    depth, is_shown = 0, False
    for piece in pieces:
        if isinstance(piece, str):
            depth += 1 if piece == OPEN else -1
        elif isinstance(piece, Move) and not depth:
            is_shown = piece.nodes[-1].ply in labels
            piece = piece._replace(label=labels.get(piece.nodes[-1].ply, ""))
        if is_shown:
            yield piece


class _Section:
    """One record. A frame is a position in any of its lines."""

    def __init__(
        self,
        record: Record,
        values: Sequence[Rated],
        shapes: dict[str, int],
        only: Collection[int] | None,
    ) -> None:
        """`shapes` numbers the SVG elements of the whole page, most of which recur."""
        self.record, self._shapes = record, shapes
        root = GameTree(record).root
        nodes = nodes_in_order(root)
        self._numbers = {node: at for at, node in enumerate(nodes)}
        self._frames = list(map(self._frame, nodes))
        pieces = outline(root) if only is None else _excerpt(record, outline(root), only)
        self._moves = " ".join(map(self._html_of, pieces))
        self._main = [self._numbers[node] for node in root.mainline()]
        for frame, rated in zip(self._main, values, strict=True):
            self._frames[frame]["value"] = value_words(record.game, rated)
        self._graph = graph_svg(record.game, values, self._main)

    def _shape(self, element: str) -> int:
        return self._shapes.setdefault(element, len(self._shapes))

    def _frame(self, node: GameNode) -> dict[str, Any]:
        diagram = diagram_of(node.game, node.state, node.last)
        status = "; ".join(
            filter(None, (str(state_words(self.record, node.state)), str(diagram.note)))
        )
        frame = {"shapes": list(map(self._shape, pieces_elements(diagram))), "status": status}
        following = {"next": self._numbers[node.next]} if node.next else {}
        return frame | {"previous": self._numbers[node.parent]} | following

    def _html_of(self, piece: Move | Comment | str) -> str:
        if isinstance(piece, Comment):
            return f'<span class="comment">{text_of(for_reading(piece.text))}</span>'
        if isinstance(piece, str):
            return '<div class="variation">' if piece == OPEN else "</div>"
        (first, *_), last = piece.nodes, piece.nodes[-1]
        marks = (_MARKS.get(note.symbol) for note in last.notes if isinstance(note, Mark))
        label = f"<i>{piece.label}</i>" if piece.label else ""
        return (
            f'<span class="move">{label}<button class="{next(filter(None, marks), "plain")}" '
            f'data-first="{self._numbers[first]}" data-frame="{self._numbers[last]}">'
            f"{text_of(piece.token + last.marks)}</button></span>"
        )

    def data(self, plies: Collection[int]) -> dict[str, Any]:
        layout = diagram_of(self.record.game, self.record.start).layout
        chosen = [self._main[ply] for ply in plies]
        return {
            "viewBox": " ".join(map(str, bounds(layout))),
            "board": self._shape(board_elements(layout)),
            "frames": self._frames,
            "main": self._main,
            "chosen": chosen,
            "at": chosen[0] if chosen else 0,
        }

    def html(self, checked: CheckedRecord) -> str:
        tags = "".join(
            f"<dt>{text_of(name)}</dt><dd>{text_of(value)}</dd>"
            for name, value in written_tags(self.record).items()
        )
        errors = "".join(f'<p class="error">{text_of(each.message)}</p>' for each in checked.errors)
        result = f"<b>{self.record.result}</b>" if checked.valid else ""
        return (
            f"<section hidden><h1>{text_of(str(record_title(self.record)))}</h1>{self._graph}\n"
            f'<div class="moves">{self._moves} {result}</div>{errors}\n'
            f"<details><summary>Tags</summary><dl>{tags}</dl></details></section>"
        )
