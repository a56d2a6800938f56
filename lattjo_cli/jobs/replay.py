"""`replay`: the positions that a record goes through."""

import time
from collections.abc import Container, Sequence
from dataclasses import dataclass

from lattjo_cli.analysis.conditions import marks_in
from lattjo_cli.analysis.values import Rated, values_along
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Ranges, Span, Switch
from lattjo_cli.core.wording import plural
from lattjo_cli.jobs.records import FileSpec
from lattjo_cli.jobs.specs import format_option
from lattjo_cli.languages.choice import language_option
from lattjo_cli.notation.move_info import evaluations_in
from lattjo_cli.notation.record import Record
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import Solver

_GRAPH_SECONDS, _GRAPH_NODES, _GRAPH_MEMORY = 4, 2000, 1 << 29


@dataclass(frozen=True)
class ReplaySpec(FileSpec):
    ply: tuple[Span, ...] = option(
        (),
        Ranges(-(10**9)),
        "Show only these plies, as in 0,5-9,20-: 0 is the start, and -1 the last.",
    )
    marked: bool = option(False, Switch(), "Show only the moves that have a mark, such as ?? or !.")
    format: str = format_option("svg", "html", "sheet", "npz")
    lang: str | None = language_option("The language of a sheet.")


def ply_numbers(spans: Sequence[Span], plies: int) -> list[int]:
    """Counted from the start, and in order. A range may reach past the game's ends."""
    chosen: set[int] = set()
    for first, last in spans:
        if last is None and not -plies - 1 <= first <= plies:
            raise OptionError(f"{first} is out of range for {plural(plies, 'ply', 'plies')}", "ply")
        low, high = (it + (plies + 1) * (it < 0) for it in (first, first if last is None else last))
        chosen.update(range(max(low, 0), min(high, plies) + 1))
    return sorted(chosen)


def marked_plies(record: Record, among: Container[int] | None) -> dict[int, None]:
    return dict.fromkeys(ply for ply, _ in marks_in(record) if among is None or ply in among)


def values_to_draw(record: Record, solver: Solver) -> list[Rated]:
    """The record's own evaluations come first, then the tables or a glance of the search."""
    budget = Budget(_GRAPH_MEMORY, _GRAPH_SECONDS, time.perf_counter, nodes=_GRAPH_NODES)
    given = {ply: Rated(score=each.score) for ply, each in evaluations_in(record)}
    states = [record.start, *(ply.after for ply in record.plies())]
    lacking = [state for ply, state in enumerate(states) if ply not in given]
    found = iter(values_along(solver, lacking, budget))
    return [given.get(ply) or next(found) for ply in range(len(states))]
