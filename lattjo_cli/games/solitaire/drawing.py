"""Boards and positions drawn as text: `x` a peg, `o` an empty hole, `.` no hole."""

import re
from typing import NamedTuple

from lattjo_cli.core.errors import PositionError
from lattjo_cli.core.wording import quoted

MOST_HOLES = 64
_WIDEST = 26
_TALLEST = 99

Cell = tuple[int, int]
"""A row and a column, from 0."""


class Drawing(NamedTuple):
    holes: tuple[Cell, ...]
    pegs: frozenset[Cell]

    def __str__(self) -> str:
        width = max(column for _, column in self.holes) + 1
        rows = [["."] * width for _ in range(self.holes[-1][0] + 1)]
        for row, column in self.holes:
            rows[row][column] = "x" if (row, column) in self.pegs else "o"
        return "/".join(map("".join, rows))


def hole_name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[1])}{cell[0] + 1}"


def looks_drawn(text: str) -> bool:
    """Whether text is meant as a drawing, right or wrong, and not as a name or a list."""
    return bool(re.fullmatch(r"[xo.\s]*[xo.][xo.\s]*|\D*[/\n]\D*", text.strip().lower()))


def read_drawing(text: str, triangular: bool = False) -> Drawing:
    rows = _rows(text.lower().replace("…", "..."), triangular)
    holes, pegs = [], set()
    for row, marks in enumerate(rows):
        for column, mark in enumerate(marks):
            if mark not in "xo. ":
                raise PositionError(
                    f"row {row + 1} of the drawing has {quoted(mark)}; "
                    "draw x for a peg, o for an empty hole and . for no hole"
                )
            if mark in "xo":
                holes.append((row, column))
            if mark == "x":
                pegs.add((row, column))
    if not 1 <= len(holes) <= MOST_HOLES:
        raise PositionError(f"the drawing has {len(holes):,} holes; the limit is 1 to {MOST_HOLES}")
    if holes[-1][0] >= _TALLEST or max(column for _, column in holes) >= _WIDEST:
        raise PositionError(f"a drawing is limited to {_WIDEST} columns and {_TALLEST} rows")
    return Drawing(tuple(holes), frozenset(pegs))


def _rows(text: str, triangular: bool) -> list[str]:
    rows = [row.rstrip() for row in re.split(r"\s*?/\s*?\n|[/\r\n]", text) if row.strip()]
    if triangular or "." in text or "/" in text:
        return ["".join(row.split()) for row in rows]
    # With no dots, indentation is what places each row.
    margin = min((len(row) - len(row.lstrip()) for row in rows), default=0)
    rows = [row[margin:] for row in rows]
    spaced_out = not any(row[1::2].strip() for row in rows)
    return [row[::2] for row in rows] if spaced_out else rows
