"""`lattjo select`."""

from lattjo_cli.cli.command import JobCommand, each_row, examples
from lattjo_cli.cli.console import Console
from lattjo_cli.cli.reporting import good_record, reported
from lattjo_cli.jobs.select import SelectSpec, select
from lattjo_cli.notation.writer import write_record


def _show(spec: SelectSpec, console: Console) -> None:
    for found in reported(select(spec, console), console):
        if record := good_record(found):
            console.write_verbatim(write_record(record))


command = JobCommand(
    "select",
    each_row(_show),
    help="Pass on the records that match, in canonical form.\n\n"
    "A record must meet every condition. A bad one is reported and left out.",
    epilog=examples(
        "lattjo select club.txt --result 0-1 --min-plies 40",
        "lattjo select club.txt --opening 'd2 d6' --symmetric --unique",
    ),
)
