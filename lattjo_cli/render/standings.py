"""A tournament's standings and cross-table as text."""

from lattjo_cli.analysis.summary import Summary
from lattjo_cli.render.tables import table_text

Results = tuple[int, int, int]
"""Wins, the games that nobody won, and losses."""


def cross_table(summary: Summary) -> list[list[Results | None]]:
    """A cell has its row's results against its column. Both go in the order of the standings."""
    cells: dict[tuple[str, str], Results] = {}
    for pairing in summary["pairings"]:
        (first, second), (won, lost) = pairing["players"], pairing["wins"]
        halved = pairing["games"] - won - lost
        cells[first, second], cells[second, first] = (won, halved, lost), (lost, halved, won)
    names = [each["name"] for each in summary["standings"]]
    return [[cells.get((row, column)) for column in names] for row in names]


def standings_text(summary: Summary) -> str:
    standings = summary["standings"]
    rows: list[list[object]] = [["", "player", "elo", "95% interval", "games", "score", "forfeits"]]
    for place, each in enumerate(standings, 1):
        low, high = (f"{round(end):+}" for end in each["ci95"])
        figures = f"{round(each['elo']):+}", f"{low} to {high}", f"{each['games']:,}"
        rows.append([place, each["name"], *figures, f"{each['score']:.1%}", each["forfeits"]])
    return f"{table_text(rows, 2)}\n{cross_text(summary)}"


def cross_text(summary: Summary) -> str:
    standings = summary["standings"]
    cross: list[list[object]] = [["", "won-drawn-lost", *range(1, len(standings) + 1)]]
    for place, (each, cells) in enumerate(zip(standings, cross_table(summary), strict=True), 1):
        cross.append(
            [place, each["name"], *("-".join(map(str, it)) if it else "." for it in cells)]
        )
    return table_text(cross, 2)
