"""`annotate`: records with their mistakes marked."""

from dataclasses import dataclass
from typing import Any

from lattjo_cli.analysis.mistakes import Review, add_mistake
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.solver import Analysis, Question
from lattjo_cli.jobs.records import FileSpec
from lattjo_cli.jobs.solve import Solvers, budget_of, memory_option, time_option
from lattjo_cli.notation.record import Comment, Record
from lattjo_cli.storage.machine import default_memory


@dataclass(frozen=True)
class AnnotateSpec(FileSpec):
    time: float | None = time_option()
    memory: int | None = memory_option()


class Annotator:
    def __init__(self, spec: AnnotateSpec, monitor: Monitor) -> None:
        self._spec, self._monitor = spec, monitor
        self._solvers, self._memory = Solvers(), spec.memory or default_memory()

    def annotate(self, record: Record) -> list[tuple[int, str]]:
        """Mark a record's mistakes in it. Returns the plies that could not be judged, and why."""
        if record.game.pure_chance:
            return []
        solver = self._solvers.of(record.game)

        def analyse(state: Any) -> Analysis:
            budget = budget_of(self._spec.time, self._memory, self._monitor)
            return solver.analyse(state, budget, Question())

        review = Review(record, analyse)
        for mistake in review.mistakes:
            add_mistake(record, mistake)
        remark = Comment(f"lost from the start: {review.lost_from_start}")
        if review.lost_from_start and remark not in record.line.notes.get(0, ()):
            record.line.notes.setdefault(0, []).append(remark)
        return review.unjudged
