"""`lattjo stats`."""

from lattjo_cli.analysis.collection import Collection
from lattjo_cli.cli.command import JobCommand, each_row, examples
from lattjo_cli.cli.console import Console
from lattjo_cli.cli.reporting import good_record, read
from lattjo_cli.jobs.stats import StatsSpec
from lattjo_cli.render.summary import opening_rows, summary_row, summary_text
from lattjo_cli.render.tables import csv_table, json_line


def _show(spec: StatsSpec, console: Console) -> None:
    collection = Collection(spec.openings)
    for found in read(spec, console):
        if record := good_record(found):
            collection.add(record)
    summaries = list(collection.summaries(spec.top))
    if spec.format == "csv" and spec.openings:
        console.write(csv_table([row for each in summaries for row in opening_rows(each)]))
    elif spec.format == "csv":
        console.write(csv_table(list(map(summary_row, summaries))))
    elif spec.format == "json":
        console.write("".join(map(json_line, summaries)))
    else:
        console.write("\n".join(map(summary_text, summaries)))


command = JobCommand(
    "stats",
    each_row(_show),
    help="Summarise records, apart for each game and set of rules.\n\n"
    "Gives wins by seat and by player, lengths and events, as simulate does.",
    epilog=examples("lattjo stats club.txt", "lattjo stats club.txt --openings 4 --format csv"),
)
