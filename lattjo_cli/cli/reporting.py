"""Reports what is wrong with records, for every command that reads them."""

from collections.abc import Iterable, Iterator

from lattjo_cli.cli.console import BAD_CALL, INVALID, Console
from lattjo_cli.jobs.records import FileSpec, Found, read_files
from lattjo_cli.jobs.specs import Failure
from lattjo_cli.notation.diagnostics import LIMIT, Diagnostic
from lattjo_cli.notation.reader import CheckedRecord
from lattjo_cli.notation.record import Record
from lattjo_cli.render.diagnostics import diagnostic_text


def report(console: Console, file: str, problems: Iterable[Diagnostic]) -> None:
    for problem in problems:
        console.tell(diagnostic_text(file, problem, console.paint_error))
        if problem.severity == "error":
            console.raise_exit_code(BAD_CALL if problem.code == LIMIT else INVALID)


def reported(stream: Iterable[Found | Failure], console: Console) -> Iterator[Found]:
    """Each item, with its problems reported once the caller has dealt with it."""
    for found in stream:
        if isinstance(found, Failure):
            console.fail(found)
        else:
            yield found
            if found.item.problems:
                report(console, found.file, found.item.problems)


def read(spec: FileSpec, console: Console) -> Iterator[Found]:
    return reported(read_files(spec.paths, spec.hints(), console), console)


def good_record(found: Found) -> Record | None:
    item = found.item
    return item.record if isinstance(item, CheckedRecord) and item.valid else None
