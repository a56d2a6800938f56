"""`lattjo tables build`, `list`, `verify`, `probe` and `sample`."""

from collections.abc import Callable, Iterable
from typing import cast

import click

from lattjo_cli.cli.arrays import dataset_for
from lattjo_cli.cli.command import examples, flags_given
from lattjo_cli.cli.console import BAD_CALL, NO_PROOF, Console
from lattjo_cli.cli.flags import argument_for, flag_for
from lattjo_cli.cli.groups import SuggestingGroup, WarningCommand
from lattjo_cli.core import registry
from lattjo_cli.core.errors import Failure, MissingTableError
from lattjo_cli.core.options.fields import describe
from lattjo_cli.core.safety import printable
from lattjo_cli.core.wording import byte_size, listing, plural
from lattjo_cli.jobs.catalogue import build_spec
from lattjo_cli.jobs.clashes import check_standard_output, misnamed_output
from lattjo_cli.jobs.tables import SampleSpec, TablesSpec, probe, sample
from lattjo_cli.render.tables import json_line, rows_as, table_text
from lattjo_cli.search.protocols import Finding, Row, RowWriter, Tables
from lattjo_cli.search.solver import VALUE_NAMES

_FIGURES = ("wins", "draws", "losses", "longest")
_CHOOSING_TABLES = ("variant", "board", "flying", "mixed", "full_board")


def _extent(tables: Tables) -> str:
    where, complete = f"in {printable(tables.folder)}", tables.complete_up_to()
    if complete is None:
        return f"{where}; '{tables.build_command}' builds the rest\n"
    return f"{where}; complete up to {complete} pieces a side\n"


def _reported(findings: Iterable[Finding], console: Console) -> list[Row]:
    rows = []
    for row, fault in findings:
        rows.append(row | {"error": fault and str(fault)})
        if fault:
            code = NO_PROOF if isinstance(fault, MissingTableError) else BAD_CALL
            console.error(str(fault), code=code)
    return rows


def _build(spec: TablesSpec, console: Console) -> None:
    console.parting_advice = "the finished tables are kept; the same command goes on from them"
    tables = spec.tables(console)
    built = tables.build(*spec.means)
    if spec.format == "text":
        console.write(f"built {plural(built, 'table')} {_extent(tables)}")
    else:
        row = {"built": built, "folder": tables.folder, "complete": tables.complete_up_to()}
        console.write(rows_as(spec.format, [row]))


def _cells(row: Row) -> list[str]:
    figures = ("-" if row[name] is None else f"{row[name]:,}" for name in _FIGURES)
    return [row["table"], *figures, byte_size(row["bytes"])]


def _list(spec: TablesSpec, console: Console) -> None:
    tables = spec.tables(console)
    rows = _reported(tables.listing(), console)
    if spec.format != "text":
        console.write(rows_as(spec.format, rows))
        return
    if sound := [row for row in rows if not row["error"]]:
        console.write(table_text([["table", *_FIGURES, "size"], *map(_cells, sound)]) + "\n")
    size = byte_size(sum(row["bytes"] for row in sound))
    console.write(f"{plural(len(sound), 'table')}, {size}, {_extent(tables)}")
    if others := tables.other_sets():
        console.write(f"there are also tables for {listing(others)}\n")


def _verify(spec: TablesSpec, console: Console) -> None:
    tables = spec.tables(console)
    rows = _reported(tables.verify(spec.deep, *spec.means), console)
    if spec.format != "text":
        console.write(rows_as(spec.format, rows))
    elif not rows:
        console.write(f"there are no tables to check {_extent(tables)}")
    else:
        passed = f"{sum(not row['error'] for row in rows):,} of {plural(len(rows), 'table')}"
        checked = "sums and values" if spec.deep else "sums"
        console.write(f"{passed} have the right {checked}, in {printable(tables.folder)}\n")


_VALUE_ROWS: dict[str, RowWriter] = {
    # Nothing in a position needs escaping, and the modules for JSON and CSV would take longer.
    "json": lambda position, value, plies: (
        f'{{"position": "{position}", "value": "{value}", '
        f'"plies": {"null" if plies is None else plies}}}\n'
    ),
    "csv": lambda position, value, plies: (
        f'"{position}",{value},{"" if plies is None else plies}\n'
    ),
    "text": lambda position, value, plies: (
        f"{position}\t{value}\t{'-' if plies is None else plies}\n"
    ),
}


def _probe(spec: TablesSpec, console: Console) -> None:
    line = _VALUE_ROWS[spec.format]
    console.write("position,value,plies\n" if spec.format == "csv" else "")
    for rows in probe(spec, console):
        for row in rows:
            if not isinstance(row, Failure):
                console.write(line(*row.values()))
            else:
                # Each line has its row, so that answers can be matched to questions.
                console.fail(row)
                blank = {"json": json_line({"error": row.message}), "csv": ",,\n", "text": "\n"}
                console.write(blank[spec.format])
        console.flush()


def _sample(spec: TablesSpec, console: Console) -> None:
    if spec.format == "npz":
        _sample_arrays(spec, console)
        return
    rows = sample(spec, console, _VALUE_ROWS[spec.format])
    console.write("position,value,plies\n" if spec.format == "csv" else "")
    for some in rows:
        console.write(some)


def _sample_arrays(spec: TablesSpec, console: Console) -> None:
    values = {name: value for value, name in VALUE_NAMES.items() if value is not None}
    with dataset_for(console) as dataset:
        game = dataset.use(registry.load_game("morris", dict(spec.rules))).game
        for some in sample(spec, console, _VALUE_ROWS["text"]):
            for position, value, plies in (line.split("\t") for line in some.splitlines()):
                labels = {"value": values[value], "plies": -1 if plies == "-" else int(plies)}
                dataset.add(game.parse_position(position), (), **labels)
            console.progress("sampling", dataset.rows, spec.n)
        dataset.save(console.write_bytes)


def _rule_flags() -> list[click.Option]:
    """Those that choose no tables are hidden. They are taken, so as to say whether tables fit."""
    options = dict(registry.find("morris").options)
    pieces = options.pop("pieces")._replace(
        help="Stop at this many a side; by default the variant's."
    )
    shown = [flag_for(options.pop(name)) for name in _CHOOSING_TABLES]
    return [flag_for(pieces), *shown, *(flag_for(each, hidden=True) for each in options.values())]


def _subcommand(
    name: str, show: Callable[[TablesSpec, Console], None], flags: str, help: str, *lines: str
) -> click.Command:
    described = SampleSpec if name == "sample" else TablesSpec

    @click.pass_context
    def run(ctx: click.Context, /, **_: object) -> None:
        spec = cast(TablesSpec, build_spec(described, {"game": "morris", **flags_given(ctx)}))
        check_standard_output(spec)
        if warning := misnamed_output(spec):
            ctx.obj.warn(warning)
        ctx.obj.forgives = spec.exit_zero
        with ctx.obj.writing_to(spec.output, keep_answers=name == "probe"):
            show(spec, ctx.obj)

    options = [describe(described)[each] for each in (*flags.split(), "rules")]
    params: list[click.Parameter] = [
        argument_for(each) if each.name == "files" else flag_for(each) for each in options
    ]
    params += _rule_flags()
    return WarningCommand(name, callback=run, params=params, help=help, epilog=examples(*lines))


command = SuggestingGroup(
    "tables",
    [
        _subcommand(
            "build",
            _build,
            "jobs memory format",
            "Build the tables that are missing or damaged.\n\n"
            "It first says what time, memory and disk that takes. A stopped build goes on from "
            "the last finished table.",
            "lattjo tables build --pieces 6",
            "lattjo tables build",
            "lattjo tables build --variant twelve",
        ),
        _subcommand(
            "list",
            _list,
            "format",
            "Show the tables that are there.",
            "lattjo tables list --format csv",
        ),
        _subcommand(
            "verify",
            _verify,
            "deep jobs memory format",
            "Check the tables' sums, and name each damaged file.",
            "lattjo tables verify",
            "lattjo tables verify --deep --pieces 6",
        ),
        _subcommand(
            "probe",
            _probe,
            "files encoding exit_zero format output",
            "Give the value of each position, one a line, with no line of play.",
            "echo 'a1,d2,g4/b4,d6,f6 1 0,0' | lattjo tables probe",
            "lattjo tables probe positions.txt --format json",
        ),
        _subcommand(
            "sample",
            _sample,
            "n seed table value by format output",
            "Draw positions by lot, with their values.",
            "lattjo tables sample --n 1e6 --seed 1 --format csv -o values.csv",
            "lattjo tables sample --n 3000 --table 7v6 --by value --format json",
        ),
    ],
    help="Manage the Morris solution tables.\n\n"
    "They are kept in your cache folder, or in $LATTJO_TABLES.",
    epilog=examples("lattjo tables build --pieces 6", "lattjo tables list"),
)
