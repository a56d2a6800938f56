"""`lattjo convert`."""

from lattjo_cli.cli.command import JobCommand, each_row, examples
from lattjo_cli.cli.console import Console
from lattjo_cli.cli.reporting import good_record, read, report
from lattjo_cli.jobs.convert import ConvertSpec, convert
from lattjo_cli.notation.dialects import jsonl
from lattjo_cli.notation.reader import Trailer
from lattjo_cli.notation.record import Comment
from lattjo_cli.notation.writer import write_comments


def _show(spec: ConvertSpec, console: Console) -> None:
    last_words: list[str] = []
    for found in read(spec, console):
        if isinstance(found.item, Trailer):
            last_words += [] if spec.strip else found.item.comments
        elif record := good_record(found):
            # Comments that end one file stand before the next file's first record.
            if last_words:
                record.line.notes.setdefault(0, [])[:0] = map(Comment, last_words)
            last_words = []
            text, problems = convert(spec, record, found.item.place)
            console.write_verbatim(text)
            report(console, found.file, problems)
    if last_words and spec.dialect == jsonl.NAME:
        console.warn("jsonl has no place for the comments after the last record")
    else:
        console.write_verbatim(write_comments(last_words))


command = JobCommand(
    "convert",
    each_row(_show),
    help="Rewrite records in canonical form, or in a dialect.\n\n"
    "Nothing is lost. A bad record is reported and left out, and the exit code is then 1.",
    epilog=examples(
        "lattjo convert club.txt -o tidy.txt", "lattjo convert game.txt --to sanmill --strip"
    ),
)
