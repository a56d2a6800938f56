"""`lattjo simulate`."""

from lattjo_cli.cli.command import JobCommand, examples
from lattjo_cli.cli.runs import show_runs

command = JobCommand(
    "simulate",
    show_runs,
    help="Play many games, and summarise them.",
    epilog=examples(
        "lattjo simulate race --players 4 --n 10000",
        "lattjo simulate morris --bot python:bot.py:choose --bot level:3 --sprt",
    ),
    takes_config=True,
)
