"""`lattjo annotate`."""

from lattjo_cli.cli.command import JobCommand, each_row, examples
from lattjo_cli.cli.console import NO_PROOF, Console
from lattjo_cli.cli.reporting import good_record, read
from lattjo_cli.core.errors import FileError, MissingPartError
from lattjo_cli.core.wording import plural
from lattjo_cli.jobs.annotate import AnnotateSpec, Annotator
from lattjo_cli.notation.reader import Trailer
from lattjo_cli.notation.writer import write_comments, write_record


def _without_proof(plies: list[tuple[int, str]]) -> str:
    (first, reason), count = plies[0], plural(len(plies), "ply", "plies")
    return f"no proof for {count}, the first being ply {first}: {reason}"


def _show(spec: AnnotateSpec, console: Console) -> None:
    annotator = Annotator(spec, console)
    for found in read(spec, console):
        if isinstance(found.item, Trailer):
            console.write_verbatim(write_comments(found.item.comments))
        elif record := good_record(found):
            where = f"{found.file}:{found.item.place.line}"
            try:
                review = annotator.annotate(record)
            except (MissingPartError, FileError) as error:
                console.error(f"{error}; the record is passed on as it is", where)
                review = None
            console.write_verbatim(write_record(record))
            console.flush()
            if review and review.unjudged:
                console.warn(_without_proof(review.unjudged), where)
                console.raise_exit_code(NO_PROOF)
            elif review and review.estimated:
                console.note(f"{where}: judged by search, with {_without_proof(review.estimated)}")


command = JobCommand(
    "annotate",
    each_row(_show),
    help="Mark the moves that threw a game away, and give a better one.\n\n"
    "A proved mistake gets ??, and a suspected one ?, with a comment and a variation. "
    "Exits 3 if some ply could not be judged at all.",
    epilog=examples(
        "lattjo annotate game.txt", "lattjo annotate game.txt --time 5 | lattjo replay"
    ),
    keeps_answers=True,
)
