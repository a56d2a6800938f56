"""Makes a click command from a job's spec and the function that shows its results."""

import importlib
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

import click

from lattjo_cli.cli.console import Console
from lattjo_cli.cli.flags import argument_for, flag_for, rule_flags, write_rule_flags
from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.options import Option, describe
from lattjo_cli.core.values import Path, Switch
from lattjo_cli.jobs.catalogue import Job, build_spec, spec_class
from lattjo_cli.jobs.specs import GameSpec, Row

Show = Callable[[Sequence[Job], Console], None]
"""Runs jobs of one command that share a format and an output, and prints their results."""

_CONFIG = Option("config", None, Path(), "Run the jobs in this YAML file; flags override it.")
ALLOW_CODE = Option("allow_code", False, Switch(), "Let the YAML file name python: bots.")
_YAML_ONLY = ("entrants",)


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def each_row(show_row: Callable[[Any, Console], None]) -> Show:
    def show(jobs: Sequence[Job], console: Console) -> None:
        for job in jobs:
            for row in job.rows:
                show_row(row.spec, console)
                console.flush()

    return show


class JobCommand(click.Command):
    def __init__(
        self,
        name: str,
        show: Show,
        help: str,
        epilog: str,
        takes_config: bool = False,
        keeps_answers: bool = False,
    ) -> None:
        """With `keeps_answers`, results that don't reach `--output` go to standard output."""
        self.show, self.keeps_answers = show, keeps_answers
        self._described = spec_class(name)
        self._takes_game = issubclass(self._described, GameSpec)
        self._game_asked_about: str | None = None
        options = {n: each for n, each in describe(self._described).items() if n not in _YAML_ONLY}
        params: list[click.Parameter] = [
            argument_for(options.pop("game" if self._takes_game else "files"))
        ]
        bare = [each for each in options.values() if each.value.when_bare]
        self._bare_flags = [flag for each in bare for flag in flag_for(each).opts]
        shared = ("game", "players", "from", "rules", "output")
        params += map(flag_for, sorted(options.values(), key=lambda each: each.name in shared))
        params += [flag_for(_CONFIG)] if takes_config else []
        params += [flag_for(ALLOW_CODE)] if takes_config and "bot" in options else []
        params += rule_flags() if self._takes_game else []
        super().__init__(name, params=params, help=help, epilog=epilog)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Help is shown before GAME is parsed, and should list that game's options alone.
        self._game_asked_about = None
        with suppress(OptionError, IndexError):
            self._game_asked_about = (
                registry.find(args[0]).name if "--help" in args or "-h" in args else None
            )
        return super().parse_args(ctx, _with_negatives_kept(args, self._bare_flags))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        """The rule flags are hidden, as help lists them by game."""
        from click.shell_completion import CompletionItem

        found = super().shell_complete(ctx, incomplete)
        if self._takes_game and incomplete.startswith("-"):
            names = None
            with suppress(OptionError):
                names = registry.find(ctx.params.get("game") or "").option_names
            flags = (flag for flag in rule_flags() if names is None or flag.name in names)
            spellings = (each for flag in flags for each in flag.opts + flag.secondary_opts)
            found += [CompletionItem(each) for each in spellings if each.startswith(incomplete)]
        return found

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        if self._takes_game:
            write_rule_flags(ctx, formatter, self._game_asked_about)

    def invoke(self, ctx: click.Context) -> None:
        given = flags_given(ctx)
        config, allow_code = given.pop("config", None), given.pop("allow_code", False)
        if config:
            from lattjo_cli.jobs.jobfile import load_jobs

            jobs = load_jobs(config, self.name, given, allow_code)
        else:
            jobs = [Job(str(self.name), [Row(build_spec(self._described, given), {})])]
        run_jobs(jobs, ctx.obj)


def _with_negatives_kept(args: list[str], bare_flags: list[str]) -> list[str]:
    """After a flag whose value may be left out, click takes `-5,5` for another flag."""
    kept: list[str] = []
    for each in args:
        for part in each.split("=", 1) if each.partition("=")[0] in bare_flags else [each]:
            is_value = kept and kept[-1] in bare_flags and re.match(r"-[\d.]", part)
            kept.append(f" {part}" if is_value else part)
    return kept


def flags_given(ctx: click.Context) -> dict[str, Any]:
    typed = click.core.ParameterSource.COMMANDLINE
    return {
        name: value
        for name, value in ctx.params.items()
        if ctx.get_parameter_source(name) == typed and value not in (None, ())
    }


def _command_named(name: str) -> JobCommand:
    command: JobCommand = importlib.import_module(f"lattjo_cli.cli.{name}").command
    return command


def run_jobs(jobs: Sequence[Job], console: Console) -> None:
    for _, neighbours in groupby(jobs, lambda job: job.output_file):
        sharing = list(neighbours)
        output = sharing[0].rows[0].spec.output
        with console.writing_to(
            output, any(_command_named(job.command).keeps_answers for job in sharing)
        ):
            for (name, _), alike in groupby(
                sharing, lambda job: (job.command, getattr(job.rows[0].spec, "format", None))
            ):
                _command_named(name).show(list(alike), console)
                console.flush()
                console.end_progress()
