"""Derives click's flags from the descriptions of options, which read the values themselves."""

from collections.abc import Container, Iterable
from typing import Any

import click

from lattjo_cli.core import registry
from lattjo_cli.core.options.fields import Option
from lattjo_cli.core.options.rules_tag import format_value
from lattjo_cli.core.options.values import Path, Several, Switch, Value

_SHORT = {"output": "-o", "quiet": "-q", "n": "-n"}


class _Unparsed(click.types.StringParamType):
    def __init__(self, value: Value) -> None:
        self._value = value.item if isinstance(value, Several) else value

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
    default = format_value(option.default).strip("[]").replace(", ", ",")
    return f"{option.help} Default: {default}."


def flag_for(option: Option, hidden: bool = False) -> click.Option:
    long = "--" + option.name.replace("_", "-")
    names = [option.name, *([_SHORT[option.name]] if option.name in _SHORT and not hidden else [])]
    if isinstance(option.value, Switch):
        switch = f"{long}/--no-{long[2:]}" if option.default is not False else long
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
        metavar=f"[{option.value.metavar}]" + ("..." if many else ""),
    )


def rule_flags(among: Iterable[registry.Entry], taken: Container[str]) -> list[click.Option]:
    """One flag for each name that these games have, as the first to have it describes it."""
    firsts = (next(iter(owners.values())) for owners in registry.rule_options(among).values())
    return [flag_for(option, hidden=True) for option in firsts if option.name not in taken]


def rule_help(ctx: click.Context, entry: registry.Entry, taken: Container[str]) -> list[Any]:
    return [
        (f"--rules '{name}: ...'", _help(option))
        if name in taken
        else flag_for(option).get_help_record(ctx)
        for name, option in entry.options.items()
    ]
