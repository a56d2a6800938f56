"""The `lattjo` command: finds the subcommand, and turns whatever ends it into an exit code."""

import importlib
import os
import sys
from collections.abc import Sequence

import click

import lattjo_cli
from lattjo_cli.cli.console import BAD_CALL, CLOSED_PIPE, INTERRUPTED, Console
from lattjo_cli.cli.groups import SuggestingGroup
from lattjo_cli.core.errors import LattjoError, OptionError

_COMMANDS = {
    "validate": "Check records, and say where and why each bad one fails.",
    "replay": "Show the board after each ply.",
    "convert": "Rewrite records in canonical form, or in a dialect.",
    "select": "Pass on the records that match.",
    "stats": "Summarise records.",
    "annotate": "Mark the moves that threw a game away.",
    "explore": "Show each move's value, and how it has fared in games.",
    "puzzles": "Make puzzles that have one solution.",
    "rules": "Show the rules in force, the board and the options.",
    "moves": "List the legal moves.",
    "solve": "Give the exact answer for a position.",
    "simulate": "Play many games, and summarise them.",
    "tournament": "Rank bots by playing them against each other.",
    "engine": "Be an engine for other programs, by UGI.",
    "play": "Play at the terminal, and save the record.",
    "serve": "Play and analyse in the browser.",
    "run": "Run the jobs in a YAML file.",
    "tables": "Build, check and look into the Morris solution tables.",
}


class _LazyGroup(SuggestingGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _COMMANDS:
            command: click.Command = importlib.import_module(f"lattjo_cli.cli.{cmd_name}").command
            return command
        return super().get_command(ctx, cmd_name)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([*_COMMANDS.items(), ("help", "Show how to use a command.")])


def _print_version(ctx: click.Context, _: click.Parameter, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        from lattjo_cli.core.compiled import is_compiled

        kernels = "compiled kernels in use" if is_compiled() else "no compiled kernels"
        click.echo(f"lattjo {lattjo_cli.__version__} ({kernels})")
        ctx.exit()


@click.group(
    "lattjo",
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="\b\nExamples:\n  lattjo validate game.txt\n  lattjo solve solitaire\n"
    "  lattjo simulate race --players 4 --n 10000",
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the kernels are in use.",
)
@click.option("--lang", metavar="CODE", help="The language of play, serve, rules and sheets.")
@click.pass_obj
def lattjo(console: Console, lang: str | None) -> None:
    """Nine Men's Morris, star Halma, peg solitaire and a dice race to the pole."""
    console.lang = lang


def main(arguments: Sequence[str] | None = None) -> int:
    if "_LATTJO_COMPLETE" in os.environ:
        lattjo.main(prog_name="lattjo")
    console = Console()
    # Not click's own main, which exits 1 for both Ctrl-C and a closed pipe.
    try:
        _dispatch(list(sys.argv[1:] if arguments is None else arguments), console)
    except BrokenPipeError:
        console.abandon_output()
        return CLOSED_PIPE
    except (KeyboardInterrupt, click.Abort):
        console.wind_up()
        return INTERRUPTED
    return console.exit_code


def _dispatch(arguments: list[str], console: Console) -> None:
    try:
        with lattjo.make_context("lattjo", list(arguments), obj=console) as context:
            lattjo.invoke(context)
        console.flush()
    except click.exceptions.Exit:
        pass
    except click.exceptions.NoArgsIsHelpError as error:
        console.tell(error.format_message() + "\n")
        console.raise_exit_code(BAD_CALL)
    except click.UsageError as error:
        console.error(error.format_message())
        console.tell(f"See '{error.ctx.command_path if error.ctx else 'lattjo'} --help'.\n")
    except OptionError as error:
        flag = f"--{str(error.option).replace('_', '-')}"
        was_typed = any(argument.partition("=")[0] == flag for argument in arguments)
        console.error(f"{flag}: {error.cause}" if was_typed else str(error))
    except LattjoError as error:
        console.error(getattr(error, "cause", str(error)), getattr(error, "where", ""))
    except MemoryError:
        console.error("the machine has run out of memory")
