"""Runs a job over files of records, a batch at a time: on one core, and on all for large files."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from lattjo_cli.core.errors import Failure, FileError, LimitError
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.notation.checked import Checked, RecordFields, Trailer
from lattjo_cli.notation.detect.setups import Hints
from lattjo_cli.notation.diagnostics import Diagnostic
from lattjo_cli.notation.raw import LARGEST_RECORD
from lattjo_cli.notation.reader import Reader
from lattjo_cli.parallel.gradual import (
    SECONDS_BEFORE_PROCESSES,
    SECONDS_BEFORE_THREADS,
    until_workers_pay,
)
from lattjo_cli.reading.batches import Batch, batches
from lattjo_cli.storage.input import display_name, read_blocks

if TYPE_CHECKING:
    from lattjo_cli.jobs.records import BatchSpec

_SHARE_FOR_THREADS = 0.4
"""Threads gain more than processes once the codec takes this share of the time."""


class Part(NamedTuple):
    """What a job makes of one batch, whose records don't know their numbers yet."""

    rows: Sequence[Any]
    """One for each record."""
    problems: dict[int, Sequence[Diagnostic]]
    """Each row's problems are kept under its number."""
    tally: Any = None


class Report(NamedTuple):
    file: str
    problems: Sequence[Diagnostic]


Output = str | Report | Failure


class RecordJob:
    fields = RecordFields()
    fallback: Hints | None = None
    writes_records = False
    is_done = False
    """Set to stop reading."""

    def __init__(self, spec: "BatchSpec") -> None:
        self.spec, self.hints = spec, spec.hints()

    def begin(self) -> str:
        return ""

    def map(self, records: list[Checked]) -> Part:
        """Any thread or process may run it. Up to a file's first good record, it runs in order."""
        raise NotImplementedError

    def merge(self, tally: Any) -> None: ...

    def join(self, file: str, first: int, rows: Sequence[Any]) -> str:
        """The output for some rows, the first of which is of record number `first`."""
        return ""

    def end_file(self, trailer: Trailer | None, records: int) -> Sequence[Diagnostic]:
        return trailer.problems if trailer else ()

    def end(self, monitor: Monitor) -> str:
        return ""


def problems_of(records: list[Checked]) -> dict[int, Sequence[Diagnostic]]:
    return {row: record.problems for row, record in enumerate(records) if record.problems}


def run_job(job: RecordJob, monitor: Monitor) -> Iterator[Output]:
    yield job.begin()
    with closing(_Runner(job, monitor)) as runner:
        for path in job.spec.paths:
            try:
                yield from () if job.is_done else runner.outputs(path)
            except (FileError, LimitError) as error:
                yield Failure(str(error))
    yield job.end(monitor)


class _BatchReader:
    """Reads a batch as if it began between records. The answer is None unless it ends so too."""

    def __init__(self, job: RecordJob) -> None:
        self._job = job
        self._readers: dict[int, Reader] = {}

    def __call__(self, batch: Batch) -> Part | None:
        if not batch.seems_whole:
            return None
        job, thread = self._job, threading.get_ident()
        if thread not in self._readers:
            self._readers[thread] = Reader(job.hints, job.fields, job.fallback)
        reader = self._readers[thread]
        reader.restart(batch.line)
        records = reader.feed(batch.data, batch.stop)
        return job.map(records) if reader.is_between_records else None


class _Runner:
    def __init__(self, job: RecordJob, monitor: Monitor) -> None:
        self._job, self._monitor = job, monitor
        self._reader = Reader(job.hints, job.fields, job.fallback)
        self._pools: Any = None
        self._records = 0
        self._has_good = self._may_share = self._on_threads = False

    def outputs(self, path: str) -> Iterator[Output]:
        job, file = self._job, display_name(path)
        self._records, self._has_good = 0, False
        self._reader.restart(1)
        stream = batches(read_blocks(path, LARGEST_RECORD, job.spec.encoding))
        ways = self._read_here, self._do_workers_pay, self._read_side_by_side
        with closing(until_workers_pay(stream, *ways, self._monitor)) as parts:
            for _, part in parts:
                yield from self._joined(file, part)
                if job.is_done:
                    return
        records, trailer = self._reader.close(is_first=not self._records)
        yield from self._joined(file, job.map(records))
        if not job.is_done:
            yield Report(file, job.end_file(trailer, self._records))

    def _joined(self, file: str, part: Part) -> Iterator[Output]:
        """A record's problems follow its own output."""
        job, first = self._job, self._records + 1
        self._records += len(part.rows)
        job.merge(part.tally)
        begin, rows = 0, part.rows
        for row, problems in sorted(part.problems.items()):
            if begin < row and not job.is_done:
                yield job.join(file, first + begin, rows[begin:row])
            if job.is_done:
                return
            yield job.join(file, first + row, rows[row : (begin := row + 1)])
            yield Report(file, problems)
        if begin < len(rows) and not job.is_done:
            yield job.join(file, first + begin, rows[begin:])

    def _do_workers_pay(self, seconds: float) -> bool:
        due = SECONDS_BEFORE_THREADS if self._on_threads else SECONDS_BEFORE_PROCESSES
        return seconds > due and self._may_share and self._job.spec.jobs != 1

    def _read_here(self, batch: Batch) -> Part:
        reader, began, in_codec = self._reader, time.perf_counter(), self._reader.codec_seconds
        if reader.is_between_records:
            reader.restart(batch.line)
        records = reader.feed(batch.data, batch.stop)
        part = self._job.map(records)
        self._has_good = self._has_good or any(it.valid for it in records)
        share = (reader.codec_seconds - in_codec) / max(time.perf_counter() - began, 1e-9)
        self._on_threads = share > _SHARE_FOR_THREADS
        self._may_share = self._has_good and batch.seems_whole
        return part

    def _read_side_by_side(self, stream: Iterator[Batch]) -> Iterator[tuple[Batch, Part]]:
        from lattjo_cli.parallel.choice import Pools
        from lattjo_cli.storage.machine import cores

        read, workers = _BatchReader(self._job), self._job.spec.jobs or cores()
        pools = self._pools = self._pools or Pools(self._monitor.note)
        pool = pools.threads(workers) if self._on_threads else pools.processes(workers, read)
        with closing(pool.map_with_items(read, stream)) as results:
            for batch, part in results:
                began_well = self._reader.is_between_records
                yield batch, part if part and began_well else self._read_here(batch)

    def close(self) -> None:
        if self._pools:
            self._pools.close()
