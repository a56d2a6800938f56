"""`lattjo annotate`."""

from lattjo_cli.cli.command import JobCommand, each_row, examples
from lattjo_cli.cli.console import NO_PROOF, Console
from lattjo_cli.cli.reporting import good_record, read
from lattjo_cli.core.errors import MissingPartError
from lattjo_cli.core.wording import plural
from lattjo_cli.jobs.annotate import AnnotateSpec, Annotator
from lattjo_cli.notation.reader import Trailer
from lattjo_cli.notation.writer import write_comments, write_record


def _show(spec: AnnotateSpec, console: Console) -> None:
    annotator = Annotator(spec, console)
    for found in read(spec, console):
        if isinstance(found.item, Trailer):
            console.write_verbatim(write_comments(found.item.comments))
        elif record := good_record(found):
            where = f"{found.file}:{found.item.place.line}"
            try:
                unjudged = annotator.annotate(record)
            except MissingPartError as error:
                console.error(f"{error}; the record is passed on as it is", where)
                unjudged = []
            console.write_verbatim(write_record(record))
            console.flush()
            if unjudged:
                (first, reason), count = unjudged[0], plural(len(unjudged), "ply", "plies")
                console.warn(f"no proof for {count}, the first being ply {first}: {reason}", where)
                console.raise_exit_code(NO_PROOF)


command = JobCommand(
    "annotate",
    each_row(_show),
    help="Mark the moves that threw a game away, and give a better one.\n\n"
    "A proved mistake gets ??, a comment and a variation. Exits 3 if some ply could not be judged.",
    epilog=examples(
        "lattjo annotate game.txt", "lattjo annotate game.txt --time 5 | lattjo replay"
    ),
    keeps_answers=True,
)
