"""`lattjo solve`."""

from collections.abc import Sequence
from typing import Any

from lattjo_cli.cli.command import JobCommand, examples
from lattjo_cli.cli.console import DONE, INVALID, NO_PROOF, Console
from lattjo_cli.jobs.catalogue import Job
from lattjo_cli.jobs.solve import Answer, SolveSpec, solve
from lattjo_cli.jobs.specs import Failure
from lattjo_cli.notation.writer import write_record
from lattjo_cli.render.summary import sweep_value
from lattjo_cli.render.tables import CsvStream, json_line

_EXIT_CODES = {"solved": DONE, "impossible": INVALID, "unknown": NO_PROOF}


def _text(answer: Answer, sweep: dict[str, Any], in_batch: bool) -> str:
    if answer.record:
        return write_record(answer.record)
    swept = ", ".join(f"{name}: {sweep_value(value)}" for name, value in sweep.items())
    subject = f" ({swept or answer.data['position']})" if in_batch else ""
    lines = [f"{answer.analysis.status}{subject}: {answer.analysis.reason}"]
    return "\n".join([*lines, *answer.analysis.remarks]) + "\n" + "\n" * in_batch


def _csv_row(data: dict[str, Any], sweep: dict[str, Any]) -> dict[str, object]:
    row = sweep | data
    if "error" in row:
        row["status"], row["reason"] = "error", row.pop("error")
    if row.get("moves") is not None:
        row["moves"] = " ".join(row["moves"])
    if row.get("hints"):
        row["hints"] = " ".join(
            f"{move}={sweep_value(each)}" for move, each in row["hints"].items()
        )
    return row


def _show(jobs: Sequence[Job], console: Console) -> None:
    rows = [row for job in jobs for row in job.rows]
    table = CsvStream(console.write, can_wait=len(rows) > 1)
    spec: SolveSpec
    for spec, sweep in rows:
        for answer in solve(spec, console):
            if isinstance(answer, Failure):
                console.fail(answer)
                data = {"game": spec.game_name, "error": answer.message} if spec.is_stream else {}
            else:
                console.raise_exit_code(_EXIT_CODES[answer.analysis.status])
                data = answer.data
            if data and spec.format == "json":
                console.write(json_line({**data, "sweep": sweep} if sweep else data))
            elif data and spec.format == "csv":
                table.add(_csv_row(data, sweep), is_typical="error" not in data)
            elif isinstance(answer, Answer):
                console.write(_text(answer, sweep, spec.is_stream or len(rows) > 1))
            console.flush()
    table.close()


command = JobCommand(
    "solve",
    _show,
    help="Give the exact answer for a position.\n\n"
    "A solution or a best line is printed as a record. Exits 1 if the puzzle is proved "
    "impossible, and 3 if time, memory or the tables ran out before a proof.",
    epilog=examples(
        "lattjo solve solitaire",
        "lattjo solve solitaire --board triangle5 --shortest --count",
        "lattjo solve morris --after game.txt --hints",
        "lattjo solve halma --players 1 --pieces 10",
        "lattjo solve race --players 3",
    ),
    takes_config=True,
    keeps_answers=True,
)
