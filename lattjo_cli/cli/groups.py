"""Click's commands and groups, with a shorter help, suggestions and warnings."""

from collections.abc import Sequence
from typing import Any

import click

from lattjo_cli.core.wording import quoted, suggestion

_FLAG_COLUMN = 22


class SuggestingGroup(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """`help simulate race` is `simulate race --help`."""
        is_help = args[:1] == ["help"] and not ctx.resilient_parsing
        asked = [word for word in args if word != "help"] + ["--help"] if is_help else args
        return super().parse_args(ctx, asked)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command = super().get_command(ctx, cmd_name)
        if not (command or ctx.resilient_parsing or cmd_name.startswith("-")):
            advice = suggestion(cmd_name, self.list_commands(ctx))
            ctx.fail(f"there is no command {quoted(cmd_name)}; {advice}")
        return command


def write_options(formatter: click.HelpFormatter, title: str, rows: Sequence[Any]) -> None:
    """Click gives a long flag a line to itself, and all others as wide a column."""
    margin = " " * _FLAG_COLUMN
    formatter.write(f"\n{title}:\n")
    for flag, words in filter(None, rows):
        first = f"  {flag}  ".ljust(_FLAG_COLUMN)
        formatter.write(click.wrap_text(words, formatter.width + 2, first, margin) + "\n")


class WarningCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_options(
            formatter,
            "Options",
            [
                it.get_help_record(ctx)
                for it in self.get_params(ctx)
                if isinstance(it, click.Option)
            ],
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click keeps only the last value of an option."""
        rest = super().parse_args(ctx, list(args))
        if len(args) > 1 and ctx.obj and not ctx.resilient_parsing:
            given = self.make_parser(ctx).parse_args(list(args))[2]
            for each in dict.fromkeys(given):
                takes_one = isinstance(each, click.Option) and not (each.multiple or each.is_flag)
                if takes_one and given.count(each) > 1:
                    ctx.obj.warn(f"{each.opts[-1]} is given more than once; only the last counts")
        return rest
