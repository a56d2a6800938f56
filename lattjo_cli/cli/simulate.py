"""`lattjo simulate`."""

from collections.abc import Sequence

from lattjo_cli.analysis.summary import Summary
from lattjo_cli.cli.command import JobCommand, examples
from lattjo_cli.cli.console import Console
from lattjo_cli.jobs.catalogue import Job
from lattjo_cli.jobs.simulate import SimulateSpec, simulate
from lattjo_cli.render.summary import summary_row, summary_text, sweep_text
from lattjo_cli.render.tables import csv_table, json_line


def _show(jobs: Sequence[Job], console: Console) -> None:
    takes_output = any(job.rows[0].spec.records == "-" for job in jobs)
    write = console.tell if takes_output and not jobs[0].rows[0].spec.output else console.write
    table_rows: list[dict[str, object]] = []
    for order, job in enumerate(jobs):
        spec: SimulateSpec = job.rows[0].spec
        if spec.checkpoint:
            console.parting_advice = f"stopped; the same command resumes from {spec.checkpoint}"
        summaries: list[Summary] = []
        for summary in simulate(job.rows, console, console.print_records):
            if spec.format == "json":
                write(json_line(summary))
                console.flush()
            if spec.format != "json" or spec.plot:
                summaries.append(summary)
        console.parting_advice = ""
        if spec.format == "csv":
            table_rows += map(summary_row, summaries)
        elif spec.format == "text":
            report = sweep_text(summaries) if job.rows[0].sweep else summary_text(summaries[0])
            write("\n" * bool(order) + report)
        console.flush()
        if spec.plot:
            from lattjo_cli.render.plots import save_plot

            save_plot(summaries, spec.plot)
    write(csv_table(table_rows))


command = JobCommand(
    "simulate",
    _show,
    help="Play many games, and summarise them.\n\n"
    "Game number i depends only on the seed and i, so a run with a seed prints the same "
    "on any number of cores.",
    epilog=examples(
        "lattjo simulate race --players 4 --n 10000",
        "lattjo simulate morris --bot greedy --bot random --seed 7 --records games.txt",
        "lattjo simulate morris --bot python:bot.py:choose --bot search:depth=2 --sprt",
    ),
    takes_config=True,
)
