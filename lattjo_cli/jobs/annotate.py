"""`annotate`: records with their mistakes marked."""

import time
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, NamedTuple

from lattjo_cli.analysis.annotation import write_review
from lattjo_cli.analysis.mistakes import Review, Verdict
from lattjo_cli.core import registry
from lattjo_cli.core.errors import Failure, FileError, MissingPartError
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.jobs.records import BatchSpec
from lattjo_cli.jobs.solve import Solvers, memory_option, nodes_option, time_option
from lattjo_cli.jobs.specs import format_option
from lattjo_cli.notation.checked import Trailer
from lattjo_cli.notation.record import Line, Record, walk
from lattjo_cli.notation.tree import GameTree
from lattjo_cli.notation.writer import write_comments, write_record
from lattjo_cli.parallel.gradual import map_gradually
from lattjo_cli.reading.stream import Found, read_files, with_record_in_full
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import VALUE_NAMES, Analysis, Question
from lattjo_cli.storage.machine import cores, default_memory

_WORKERS_START_COST = 6
"""Each worker would read the tables' blocks anew."""
COLUMNS = (
    *("ply", "seat", "player", "move", "mark", "proved", "best"),
    *("value_before", "value_after", "score_before", "score_after", "punishment"),
    *("lead", "lead_after", "moves_lost"),
)


@dataclass(frozen=True)
class AnnotateSpec(BatchSpec):
    time: float | None = time_option()
    nodes: int | None = nodes_option()
    memory: int | None = memory_option()
    format: str = format_option("csv")

    def rewritable(self) -> list[str]:
        return self._rewritable_records() if self.format == "text" else []


class Annotated(NamedTuple):
    text: str
    error: str = ""
    """Why the record is passed on as it is."""
    unjudged: Sequence[tuple[int, str]] = ()
    estimated: Sequence[tuple[int, str]] = ()
    rows: Sequence[dict[str, Any]] = ()
    """For JSON and CSV, these stand in place of the text."""


class _Annotator:
    def __init__(self, spec: AnnotateSpec, monitor: Monitor, memory: int, workers: int = 1) -> None:
        """As one of several workers it has a share of the memory, and gives None if it lacks."""
        self._spec, self._monitor, self._solvers = spec, monitor, Solvers()
        self._memory, self._is_shared = memory // workers, workers > 1
        # Their pickle brings the games that were registered here to the worker.
        self._entries = registry.own_entries()

    def __call__(self, found: Found | Failure) -> Annotated | None:
        item = found.item if isinstance(found, Found) else None
        if isinstance(item, Trailer):
            return Annotated(write_comments(item.comments))
        if not (item and item.valid and item.record):
            return Annotated("")
        return self.of_record(item.record)

    def of_record(self, record: Record) -> Annotated | None:
        try:
            return self._annotated(record)
        except (MissingPartError, FileError) as error:
            return Annotated(write_record(record), str(error))

    def _annotated(self, record: Record) -> Annotated | None:
        spec, progress, budgets = self._spec, self._monitor.progress, []
        solver = cache(partial(self._solvers.of, record.game))

        def analyse(state: Any, question: Question) -> Analysis:
            budget = Budget(self._memory, spec.time, time.perf_counter, progress, nodes=spec.nodes)
            budgets.append(budget)
            return solver().analyse(state, budget, replace(question, tables=not spec.nodes))

        is_looked_up = not spec.nodes and record.game.kind.has_choices and record.line.tokens
        reference = solver().reference(Budget(self._memory, spec.time)) if is_looked_up else None
        review = Review(record, analyse, reference)
        if self._is_shared and any(budget.lacked_memory for budget in budgets):
            return None
        annotated = Annotated("", "", review.unjudged, review.estimated)
        if spec.format != "text":
            rows = [
                _row(record, at, it, review.best(it)) for at, it in enumerate(review.verdicts, 1)
            ]
            return annotated._replace(rows=rows)
        write_review(tree := GameTree(record), review)
        return annotated._replace(text=write_record(tree.record))


def _row(record: Record, number: int, verdict: Verdict, best: Any) -> dict[str, Any]:
    game, (state, move, after), ends = record.game, verdict.ply, (verdict.before, verdict.after)
    seat, line = game.turn(state), Line([(each,) for each in verdict.punishment])
    best = None if best is None else game.format_move(state, best)
    cells = (
        *(number, seat, record.player(seat), game.format_move(state, move), verdict.mark),
        *(verdict.is_proved, best),
        *(each and VALUE_NAMES[each.value] for each in ends),
        *(each and (each.score if each.value is None else each.value) for each in ends),
        [game.format_token(step.before, step.token) for step in walk(game, after, line)] or None,
        *((*leads, round(leads[0] - leads[1], 2)) if (leads := verdict.leads) else [None] * 3),
    )
    return dict(zip(COLUMNS, cells, strict=True))


def annotate_record(spec: AnnotateSpec, record: Record) -> Annotated:
    annotated = _Annotator(spec, Monitor(), spec.memory or default_memory()).of_record(record)
    assert annotated
    return annotated


def annotate(
    spec: AnnotateSpec, monitor: Monitor
) -> Generator[tuple[Found | Failure, Annotated], None, None]:
    memory = spec.memory or default_memory()
    found = map(with_record_in_full, read_files(spec.paths, spec.hints(), spec.encoding))
    elsewhere = partial(_Annotator, spec, Monitor(), memory)
    here, workers = _Annotator(spec, monitor, memory), spec.jobs or cores()
    cost = 0 if spec.time else _WORKERS_START_COST
    for each, annotated in map_gradually(here, elsewhere, found, workers, monitor, cost):
        assert annotated
        yield each, annotated
