"""`lattjo validate`."""

from lattjo_cli.cli.command import JobCommand, each_row, examples
from lattjo_cli.cli.console import Console
from lattjo_cli.cli.reporting import reported
from lattjo_cli.jobs.validate import ValidateSpec, validate, verdict_data
from lattjo_cli.notation.reader import CheckedRecord
from lattjo_cli.render.positions import verdict_line
from lattjo_cli.render.tables import csv_line, json_line

_COLUMNS = ("file", "index", "line", "game", "valid", "plies", "finished", "result", "position")


def _show(spec: ValidateSpec, console: Console) -> None:
    if spec.format == "csv" and not spec.quiet:
        console.write(csv_line([*_COLUMNS, "errors", "warnings"]))
    for file, checked in reported(validate(spec, console), console):
        if spec.quiet or not isinstance(checked, CheckedRecord):
            continue
        if spec.format == "text":
            console.write(verdict_line(file, checked, console.paint))
        elif spec.format == "json":
            console.write(json_line(verdict_data(file, checked)))
        else:
            data = verdict_data(file, checked)
            problems = [
                " | ".join(each.message for each in kind)
                for kind in (checked.errors, checked.warnings)
            ]
            console.write(csv_line([*(data[column] for column in _COLUMNS), *problems]))


command = JobCommand(
    "validate",
    each_row(_show),
    help="Check records, and say where and why each bad one fails.\n\n"
    "Prints a line for each record. Exits 1 if any is invalid. With no FILE, reads standard input.",
    epilog=examples(
        "lattjo validate game.txt", "lattjo solve solitaire | lattjo validate --require won"
    ),
    keeps_answers=True,
)
