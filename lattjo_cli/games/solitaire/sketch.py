"""Finds the marks of a drawing and their places, whatever symbols and labels it has."""

import math
import re
from itertools import pairwise
from typing import NamedTuple

from lattjo_cli.games.solitaire.classics import CLASSICS
from lattjo_cli.games.solitaire.drawing import Cell
from lattjo_cli.games.solitaire.trimmings import rows_and_rest

_NAMED_WIDTHS = {board.widths for board in CLASSICS.values() if not board.indents}

Row = list[tuple[int, str]]
"""Each mark, after its column in the text."""


class Sketch(NamedTuple):
    marks: dict[Cell, str]
    triangular: bool
    """Whether its rows are set half a step apart."""
    has_blanks: bool
    """Whether blanks, or short rows, are what is outside the board."""
    skipped: tuple[str, ...] = ()
    """Words for each part of the text that has given no mark."""


def sketch_of(text: str) -> Sketch:
    lines, skipped = rows_and_rest(text)
    return _laid_out(_rows_of(lines))._replace(skipped=tuple(skipped))


def _laid_out(rows: list[Row]) -> Sketch:
    widths = [len(row) for row in rows]
    step = math.gcd(*(b - a for row in rows for (a, _), (b, _) in pairwise(row))) or 1
    left = min((row[0][0] for row in rows), default=0)
    indents = [row[0][0] - left for row in rows]
    if len(set(widths)) < 2 and not any(indent % step for indent in indents[1:]):
        return _placed(rows, [0] * len(rows), 0, has_blanks=False)
    if _has_padded_corners(rows, left) and not any(indent % step for indent in indents):
        return _placed(rows, [indent // step for indent in indents], step, has_blanks=False)
    if widths == list(range(1, len(rows) + 1)):
        return _placed(rows, [0] * len(rows), 0)._replace(triangular=True)
    centred = [(max(widths) - width) // 2 for width in widths]
    if any(indent % step for indent in indents) and tuple(widths) in _NAMED_WIDTHS:
        return _placed(rows, centred, 0)
    if not any(indents) and len({row[-1][0] for row in rows}) == 1:
        return _placed(rows, indents, step, has_blanks=False)
    if any(indent % step for indent in indents):
        slanted = [2 * indent + step * number for number, indent in enumerate(indents)]
        starts = [(each - min(slanted) + step) // (2 * step) for each in slanted]
        return _placed(rows, starts, step)._replace(triangular=True)
    if any(indents) or len({width % 2 for width in widths}) > 1 or _is_padded(rows):
        return _placed(rows, [indent // step for indent in indents], step)
    return _placed(rows, centred, 0)


def _has_padded_corners(rows: list[Row], left: int) -> bool:
    """Whether one of two signs fills all four corners, so that blanks are not what is outside."""
    right, sign = max(row[-1][0] for row in rows), rows[0][0][1]
    ends = {(row[0], row[-1]) for row in (rows[0], rows[-1])}
    signs = {mark for row in rows for _, mark in row}
    return ends == {((left, sign), (right, sign))} and len(signs) == 2 and sign not in "xX"


def _is_padded(rows: list[Row]) -> bool:
    """Rows are padded if a sign only ever begins a row, as in `..xxx`."""
    lines = ["".join(mark[-1] for _, mark in row) for row in rows]
    sign = lines[0][0]
    return bool(lines[0].strip(sign)) and not any(sign in line.lstrip(sign) for line in lines)


def _placed(rows: list[Row], starts: list[int], step: int, has_blanks: bool = True) -> Sketch:
    """With no `step`, a row's marks stand side by side."""
    marks = {
        (number, start + ((column - row[0][0]) // step if step else order)): mark
        for number, (row, start) in enumerate(zip(rows, starts, strict=True))
        for order, (column, mark) in enumerate(row)
    }
    return Sketch(marks, False, has_blanks)


def _rows_of(lines: list[str]) -> list[Row]:
    """In a table of numbers, `-1` is one mark."""
    is_spaced = all(re.fullmatch(r"-1|.", word) for line in lines for word in line.split())
    pattern = r"-1|\S" if is_spaced else r"\S"
    return [[(mark.end(), mark[0]) for mark in re.finditer(pattern, line)] for line in lines]
