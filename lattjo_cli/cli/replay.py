"""`lattjo replay`."""

from collections.abc import Collection, Iterator

from lattjo_cli.cli.arrays import dataset_for
from lattjo_cli.cli.command import JobCommand, each_row, examples
from lattjo_cli.cli.console import Console
from lattjo_cli.cli.reporting import report
from lattjo_cli.core.errors import Failure, LattjoError, OptionError
from lattjo_cli.core.registry import diagram_of
from lattjo_cli.core.safety import printable
from lattjo_cli.jobs.replay import ReplaySpec, marked_plies, ply_numbers, values_to_draw
from lattjo_cli.languages.catalogue import Language
from lattjo_cli.notation.checked import CheckedRecord, GoodRecord, RecordFields, Trailer, in_full
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.tracer import CodecTracer, tracer_for
from lattjo_cli.reading.stream import Found, read_files
from lattjo_cli.render.board import board_text
from lattjo_cli.render.frames import frames
from lattjo_cli.render.positions import state_words
from lattjo_cli.render.tables import json_line
from lattjo_cli.render.titles import record_title

_Shown = tuple[Found, CheckedRecord, Record, Collection[int] | None]


def _records(spec: ReplaySpec, console: Console) -> Iterator[_Shown]:
    """Each record that has a board, bad ones too, with the plies to show of it."""
    spans = spec.ply or (((-1, None),) if spec.format == "svg" and not spec.marked else ())
    fields = RecordFields(text=True, main_line=spec.format == "json" and not spec.marked)
    for found in read_files(spec.paths, spec.hints(), spec.encoding, fields):
        if found is None:
            console.flush()
        elif isinstance(found, Failure):
            console.fail(found)
        elif fields.main_line and not (spans or isinstance(found.item, CheckedRecord | Trailer)):
            console.write(_traced_json(found, found.item))
            report(console, found.file, found.item.problems)
        else:
            if not isinstance(found.item, Trailer) and (checked := in_full(found.item)).record:
                try:
                    only = dict.fromkeys(ply_numbers(spans, checked.plies)) if spans else None
                except OptionError as error:
                    if checked.valid:
                        console.error(f"--{error}", f"{found.file}:{checked.line}")
                else:
                    if spec.marked and not (only := marked_plies(checked.record, only)):
                        console.note(f"{found.file}:{found.number}: no marked move to show")
                    yield found, checked, checked.record, only
            report(console, found.file, found.item.problems)


def _show_text(shown: _Shown, console: Console) -> None:
    (file, index, _), _, record, only = shown
    title = printable(f"{file}:{index}: {record_title(record)}")
    console.write(console.paint(title, "strong") + "\n\n")
    for node, spot in frames(record, only):
        board = board_text(diagram_of(record.game, node.state, node.last), console.paint)
        what = f"ply {node.ply}: {node.token}{node.marks}" if spot else "start"
        lines = f"{what}; {state_words(record, node.state)}", *(f"{{{it}}}" for it in node.comments)
        console.write("".join(printable(line) + "\n" for line in lines) + f"{board}\n")


def _traced_json(found: Found, record: GoodRecord) -> str:
    """Every ply of a record from the codec, as `_show_json` would write it."""
    tracer, file = tracer_for(record.game), json_line(found.file)[:-1]
    assert isinstance(tracer, CodecTracer)
    head = f'{{"file": {file}, "index": {found.number}, "game": "{record.game.name}", "ply": '
    return str(tracer.kernel.frames(record.start, record.main_line, head.encode()))


def _show_json(shown: _Shown, console: Console) -> None:
    (file, index, _), _, record, only = shown
    for node, spot in frames(record, only):
        data = {"file": file, "index": index, "game": record.game.name, "ply": node.ply}
        data |= {"move": node.token or None, "position": record.game.format_position(node.state)}
        console.write(json_line(data | {"number": spot and spot.number}))


def _svg(records: list[_Shown]) -> str:
    from lattjo_cli.render.svg import positions_svg

    pictures = []
    for _, _, record, only in records:
        for node, spot in frames(record, only):
            what = f"{spot} {node.token}{node.marks}" if spot else "start"
            caption = "; ".join([what, str(state_words(record, node.state)), *node.comments])
            pictures.append((diagram_of(record.game, node.state, node.last), caption))
    return positions_svg(pictures) if pictures else ""


def _page(records: list[_Shown], is_brief: bool) -> str:
    from lattjo_cli.jobs.solve import Solvers
    from lattjo_cli.render.page import page

    solvers, sections = Solvers(), []
    for _, checked, record, only in records:
        sections.append((checked, only, values_to_draw(record, solvers.of(record.game))))
    return page(sections, is_brief)


def _sheet(records: list[_Shown], language: Language) -> str:
    from lattjo_cli.render.faults import fault_words
    from lattjo_cli.render.sheet import Shown, sheet

    shown = []
    for _, checked, record, only in records:
        shown.append(Shown(record, only, [*map(fault_words, checked.errors)]))
    return sheet(shown, language)


def _save_arrays(records: Iterator[_Shown], console: Console) -> None:
    with dataset_for(console) as dataset:
        for found, checked, record, only in records:
            try:
                if checked.valid:
                    dataset.add_record(record, only)
            except LattjoError as error:
                console.error(str(error), f"{found.file}:{checked.line}")
                return
        if dataset.rows or not console.exit_code:
            dataset.save(console.write_bytes)


def _show(spec: ReplaySpec, console: Console) -> None:
    records = _records(spec, console)
    if spec.format == "npz":
        _save_arrays(records, console)
    elif spec.format in ("text", "json"):
        for each in records:
            (_show_json if spec.format == "json" else _show_text)(each, console)
    elif every := list(records):
        if spec.format == "sheet":
            console.write(_sheet(every, console.language(spec.lang)))
        else:
            console.write(_svg(every) if spec.format == "svg" else _page(every, spec.marked))


command = JobCommand(
    "replay",
    each_row(_show),
    help="Show the board after each ply.\n\n"
    "In text, the last move ends in [ ], came by ( ), and took what stood in > <. "
    "An SVG shows the last position, or that of --ply. HTML is one page with all the records, "
    "and a sheet is one to print, with a diagram for each move. "
    "A bad record is shown up to its bad move. "
    "npz has NumPy arrays of the good ones, to learn from.",
    epilog=examples(
        "lattjo replay game.txt --ply -1",
        "lattjo replay game.txt --format html -o game.html",
        "lattjo solve solitaire | lattjo replay --format sheet -o solution.html",
    ),
)
