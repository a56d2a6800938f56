"""Rows as aligned text, as CSV and as JSON."""

import io
from collections.abc import Mapping, Sequence
from typing import Any

from lattjo_cli.render.diagnostics import width
from lattjo_cli.render.safety import inert_cell, printable


def table_text(rows: Sequence[Sequence[object]], left_aligned: int = 1) -> str:
    """The first `left_aligned` columns hold words, and the rest figures."""
    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]

    def aligned(at: int, cell: str) -> str:
        padding = " " * (widths[at] - width(cell))
        return cell + padding if at < left_aligned else padding + cell

    lines = ("  ".join(aligned(at, cell) for at, cell in enumerate(row)) for row in cells)
    return "".join(line.rstrip() + "\n" for line in lines)


def json_line(data: Mapping[str, Any]) -> str:
    import json

    return json.dumps(data) + "\n"


def csv_line(cells: Sequence[object]) -> str:
    import csv

    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(map(_csv_cell, cells))
    return line.getvalue()


def _csv_cell(value: object) -> object:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list | tuple):
        value = ",".join(map(str, value))
    return inert_cell(value) if isinstance(value, str) else value


def csv_table(rows: Sequence[Mapping[str, object]]) -> str:
    """Rows under the columns that any of them has."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines: list[Sequence[object]] = [
        columns,
        *([row.get(column) for column in columns] for row in rows),
    ]
    return "".join(map(csv_line, lines)) if rows else ""
