"""Derives click's flags from the descriptions of options, which read the values themselves."""

from typing import Any

import click

from lattjo_cli.core import registry
from lattjo_cli.core.options import Option, describe, format_value
from lattjo_cli.core.values import Path, Several, Switch, Value

_SHORT = {"output": "-o", "quiet": "-q", "n": "-n"}


class _Unparsed(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    name = "text"

    def __init__(self, value: Value) -> None:
        self._value = value.item if isinstance(value, Several) else value

    def convert(self, value: str, param: object, ctx: object) -> str:
        return value

    def shell_complete(self, ctx: object, param: object, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        if isinstance(self._value, Path):
            return [CompletionItem(incomplete, type="file")]
        names = self._value.completions
        if self._value.metavar == "GAME":
            names = tuple(entry.name for entry in registry.entries())
        return [CompletionItem(name) for name in names if name.startswith(incomplete)]


def _help(option: Option) -> str:
    if option.default in (None, (), 0, "text") or isinstance(option.value, Switch):
        return option.help
    return (
        f"{option.help}  [default: {format_value(option.default).strip('[]').replace(', ', ',')}]"
    )


def flag_for(option: Option, hidden: bool = False) -> click.Option:
    long = "--" + option.name.replace("_", "-")
    names = [option.name, *([_SHORT[option.name]] if option.name in _SHORT else [])]
    if isinstance(option.value, Switch):
        switch = f"{long}/--no-{long[2:]}" if option.default else long
        return click.Option(
            [*names, switch], is_flag=True, default=None, help=option.help, hidden=hidden
        )
    bare = option.value.when_bare
    optional: dict[str, Any] = {"is_flag": False, "flag_value": bare} if bare else {}
    return click.Option(
        [*names, long],
        **optional,
        type=_Unparsed(option.value),
        multiple=isinstance(option.value, Several),
        metavar=option.value.metavar,
        help=_help(option),
        hidden=hidden,
    )


def argument_for(option: Option) -> click.Argument:
    many = isinstance(option.value, Several)
    return click.Argument(
        [option.name],
        type=_Unparsed(option.value),
        nargs=-1 if many else 1,
        required=False,
        metavar=f"[{option.value.metavar}]" + "..." * many,
    )


def rule_flags() -> list[click.Option]:
    """One flag for each name that any game has. Which game reads it is settled later."""
    by_name: dict[str, Option] = {}
    for entry in registry.entries():
        by_name = describe(entry.game_class.Rules) | by_name
    return [flag_for(option, hidden=True) for option in by_name.values()]


def write_rule_flags(ctx: click.Context, formatter: click.HelpFormatter, game: str | None) -> None:
    for entry in [registry.find(game)] if game else registry.entries():
        flags = map(flag_for, describe(entry.game_class.Rules).values())
        with formatter.section(f"Rule options of {entry.name}"):
            formatter.write_dl([row for flag in flags if (row := flag.get_help_record(ctx))])
