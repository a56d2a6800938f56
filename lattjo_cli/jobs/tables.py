"""`tables`: build, list, verify, probe and sample the Morris solution tables."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from lattjo_cli.core import registry
from lattjo_cli.core.compiled import require_kernels
from lattjo_cli.core.errors import Failure, LattjoError, MissingTableError
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Choice, Path, Several, Size, Switch, Text, Whole
from lattjo_cli.jobs.specs import (
    Spec,
    encoding_option,
    exit_zero_option,
    format_option,
    jobs_option,
)
from lattjo_cli.search.protocols import Row, RowWriter, Tables
from lattjo_cli.search.solver import DRAW, LOSS, VALUE_NAMES, WIN
from lattjo_cli.storage.input import STANDARD_STREAM, display_name, lines_of, read_blocks
from lattjo_cli.storage.machine import cores, default_memory, draw_seed

_TOGETHER = 1 << 15
_LONGEST_LINE = 1 << 16


@dataclass(frozen=True)
class TablesSpec(Spec):
    deep: bool = option(False, Switch(), "Also check each value against its successors.")
    jobs: int | None = jobs_option()
    memory: int | None = option(None, Size(), "Memory to use; by default 3/4 of what is free.")
    format: str = format_option("csv")
    files: tuple[str, ...] = option((), Several(Path()), "")
    encoding: str | None = encoding_option()
    n: int = option(1000, Whole(1), "How many positions.")
    seed: int | None = option(None, Whole(0, 2**64 - 1), "By default one is drawn, and shown.")
    table: tuple[str, ...] = option((), Several(Text("NAME")), "Only from this table, such as 7v6.")
    value: tuple[str, ...] = option(
        (), Several(Choice("win", "draw", "loss")), "Only with this value."
    )
    by: str | None = option(None, Choice("table", "value"), "Give each of these an equal share.")
    exit_zero: bool = exit_zero_option()

    def inputs(self) -> list[str]:
        return list(self.files)

    @property
    def means(self) -> tuple[int, int]:
        """The threads and the memory to use."""
        return self.jobs or cores(), self.memory or default_memory()

    def tables(self, monitor: Monitor) -> Tables:
        rules = dict(self.rules)
        game = registry.load_game("morris", rules)
        require_kernels("using the tables")
        if not (tables := registry.find(game.name).tables.fitting(game)):
            raise MissingTableError(f"no tables hold for {game.title}")
        return tables(game, monitor, "pieces" in rules)


@dataclass(frozen=True)
class SampleSpec(TablesSpec):
    format: str = format_option("csv", "npz")


def probe(spec: TablesSpec, monitor: Monitor) -> Iterator[list[Row | Failure]]:
    """The answers to as many lines as have come."""
    values = spec.tables(monitor).prober()
    for path in spec.files or (STANDARD_STREAM,):
        for lines in _numbered_lines(path, spec.encoding):
            answers = zip(lines, values(list(lines.values())), strict=True)
            yield [
                row if isinstance(row, dict) else _failure(row, f"{display_name(path)}:{number}")
                for number, row in answers
            ]


def probe_states(spec: TablesSpec, positions: Iterable[object]) -> Iterator[Row]:
    values, waiting = spec.tables(Monitor()).prober(), iter(positions)
    while some := list(islice(waiting, _TOGETHER)):
        for row in values(some):
            if isinstance(row, LattjoError):
                raise row
            yield row


def sample(spec: TablesSpec, monitor: Monitor, row: RowWriter) -> Iterator[str]:
    values = [it for it in (WIN, DRAW, LOSS) if not spec.value or VALUE_NAMES[it] in spec.value]
    draw = spec.tables(monitor).sampler(spec.table, values, spec.by)
    seed = draw_seed() if spec.seed is None else spec.seed
    if spec.seed is None:
        monitor.note(f"the seed is {seed}")
    return draw(spec.n, seed, row)


def _numbered_lines(path: str, encoding: str | None) -> Iterator[dict[int, str]]:
    """Many at a time, unless the next are slow to come. A spreadsheet's quotes and heading go."""
    lines: dict[int, str] = {}
    number = 0
    for block in read_blocks(path, _LONGEST_LINE, encoding):
        for number, line in enumerate(lines_of(block), number + 1):  # noqa: B020
            text = _position_in(line.strip())
            is_heading = number == 1 and "/" not in text and "position" in line.lower()
            if text and not (is_heading or line.lstrip().startswith("#")):
                lines[number] = text
        if lines and (not block or len(lines) >= _TOGETHER):
            yield lines
            lines = {}
    yield lines


def _position_in(row: str) -> str:
    """The cell or JSON value that looks like one, in whichever column."""
    cells = re.split(r'["\t;]', row)
    return next((it for it in cells if "/" in it and " " in it), " ".join(cells[:3]).strip(" ,"))


def _failure(error: LattjoError, where: str) -> Failure:
    if isinstance(error, MissingTableError):
        return Failure(f"no value: {error}", where, 3)
    return Failure(f"bad position: {error}", where)
