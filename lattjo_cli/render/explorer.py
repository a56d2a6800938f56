"""A position's moves as a table."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.registry import diagram_of
from lattjo_cli.notation.record import Record
from lattjo_cli.render.board import board_text
from lattjo_cli.render.positions import state_words
from lattjo_cli.render.tables import table_text

Row = dict[str, Any]


def moves_text(game: AnyGame, state: Any, rows: Sequence[Row], with_games: bool) -> str:
    words = state_words(Record.of_moves(game, state, ()), state)
    head = f"{board_text(diagram_of(game, state))}\n{words}\n"
    names = [game.seat_name(seat + 1) for seat in range(game.players)]
    seats = names if game.kind.has_opponents else ["won"]
    table: list[list[object]] = [["move", "value", "games", *seats, "drawn", "unfinished"]]
    for row in rows:
        counts = [row["n"], *row["wins"], row["draws"], row["unfinished"]]
        images = f" and {len(row['images'])} alike" if row.get("images") else ""
        table.append([row["move"] + images, _value_words(row), *(f"{each:,}" for each in counts)])
    table = [row if with_games else row[:2] for row in table]
    if not game.kind.has_choices:
        table = [[move, *counts] for move, _, *counts in table]
    return head + ("\n" + table_text(table, 2 if game.kind.has_choices else 1) if rows else "")


def tree_text(game: AnyGame, rows: Sequence[Row], player: str | None) -> str:
    """A table for each seat that the player has had, or one for all games."""
    seats = [game.seat_name(seat + 1) for seat in range(game.players)]
    tables = []
    for seat, own in groupby(rows, lambda row: row.get("seat")):
        head = f"{player} as {game.seat_name(seat)}" if seat else "move"
        table: list[list[object]] = [[head, "games", *seats, "drawn", "unfinished"]]
        table[0] += ["score"] if seat else []
        for row in own:
            counts = (f"{it:,}" for it in (row["n"], *row["wins"], row["draws"], row["unfinished"]))
            table.append(["  " * (row["ply"] - 1) + row["move"], *counts])
            table[-1] += [f"{row['share']:.0%}"] if seat else []
        tables.append(table_text(table))
    return "\n".join(tables)


def _value_words(row: Row) -> str:
    if row["value"]:
        return f"{row['value']} in {row['plies']}" if row["plies"] else str(row["value"])
    return "" if row["score"] is None else f"about {row['score']:+z.2f}"


def moves_rows(rows: Sequence[Row]) -> list[Row]:
    """These rows are for CSV, with a column for each seat's wins."""
    return [
        {
            key: " ".join(value) if key in ("images", "moves") else value
            for key, value in row.items()
        }
        | {f"seat{seat}_wins": wins for seat, wins in enumerate(row["wins"], 1)}
        for row in rows
    ]
