"""Makes a click command from a job's spec and the function that shows its results."""

import importlib
import os
import re
from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import Any

import click

from lattjo_cli.cli.console import Console
from lattjo_cli.cli.flags import argument_for, flag_for, rule_flags, rule_help
from lattjo_cli.cli.groups import WarningCommand, write_options
from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.options.fields import Option, describe, option_name
from lattjo_cli.core.options.values import Path, Switch
from lattjo_cli.core.wording import listing
from lattjo_cli.jobs.catalogue import Job, build_spec, spec_class
from lattjo_cli.jobs.clashes import check_standard_output, misnamed_output, rewrites_input
from lattjo_cli.jobs.specs import GameSpec, Row, Spec

Show = Callable[[Sequence[Job], Console], None]
"""Runs jobs of one command that share a format and an output, and prints their results."""

_CONFIG = Option("config", None, Path(), "Run the jobs in this YAML file; flags override it.")
ALLOW_CODE = Option("allow_code", False, Switch(), "Let the YAML file name bots that run code.")
_YAML_ONLY = ("entrants",)
_GAMES, _FLAGS = "lattjo.games", "lattjo.rule_flags"


def examples(*lines: str) -> str:
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


def each_row(show_row: Callable[[Any, Console], None]) -> Show:
    def show(jobs: Sequence[Job], console: Console) -> None:
        for job in jobs:
            for row in job.rows:
                show_row(row.spec, console)
                console.flush()

    return show


class JobCommand(WarningCommand):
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
        options = {n: each for n, each in describe(self._described).items() if n not in _YAML_ONLY}
        arguments = ("game", "files") if self._takes_game else ("files",)
        params: list[click.Parameter] = [
            argument_for(options.pop(it)) for it in arguments if it in options
        ]
        bare = [each for each in options.values() if each.value.when_bare]
        self._bare_flags = [flag for each in bare for flag in flag_for(each).opts]
        shared = ("game", "players", "from", "rules", "output")
        params += map(flag_for, sorted(options.values(), key=lambda each: each.name in shared))
        params += [flag_for(_CONFIG)] if takes_config else []
        params += [flag_for(ALLOW_CODE)] if takes_config and "bot" in options else []
        super().__init__(name, params=params, help=help, epilog=epilog)
        self._taken = {"help", "config", "allow_code", *describe(self._described)}

    def _games_meant(self, ctx: click.Context) -> list[registry.Entry]:
        return (ctx.meta.get(_GAMES) or registry.entries()) if self._takes_game else []

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        """It adds the flags of the rule options, which depend on the game that is named."""
        if _FLAGS not in ctx.meta:
            ctx.meta[_FLAGS] = rule_flags(self._games_meant(ctx), self._taken)
        return [*super().get_params(ctx), *ctx.meta[_FLAGS]]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        args = _with_negatives_kept(args, self._bare_flags)
        named = self._game_in(args) if self._takes_game else None
        ctx.meta[_GAMES] = [named] if named else None
        try:
            return super().parse_args(ctx, list(args))
        except click.NoSuchOption as error:
            if not self._takes_game and (rule := _as_rule(error.option_name, args)):
                ctx.fail(f"{error.option_name} is a rule option; here, write --rules '{rule}'")
            if not named:
                raise
        # It may be another game's option, which is then refused as such.
        ctx.meta[_FLAGS] = rule_flags([named, *registry.entries()], self._taken)
        return super().parse_args(ctx, args)

    def _game_in(self, args: list[str]) -> registry.Entry | None:
        """GAME, found before the flags are known that may stand before it."""
        with_value = {
            flag
            for each in self.params
            if isinstance(each, click.Option) and not each.is_flag
            for flag in each.opts
        } - {*self._bare_flags}
        words = [
            word
            for before, word in pairwise(["", *args])
            if not word.startswith("-") and before not in with_value
        ]
        ours = {entry.name for entry in registry.own_entries()}
        if args[:1] != words[:1]:
            words.sort(key=lambda word: word not in ours)
        return next(filter(None, map(registry.look_up, words)), None)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        """The rule flags are hidden, as help lists them apart."""
        from click.shell_completion import CompletionItem

        found = super().shell_complete(ctx, incomplete)
        if incomplete.startswith("-"):
            flags = rule_flags(self._games_meant(ctx), self._taken)
            spellings = (each for flag in flags for each in flag.opts + flag.secondary_opts)
            found += [CompletionItem(each) for each in spellings if each.startswith(incomplete)]
        return found

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        super().format_options(ctx, formatter)
        named = ctx.meta.get(_GAMES) or ()
        for entry in named:
            if rows := rule_help(ctx, entry, self._taken):
                write_options(formatter, f"Rule options of {entry.name}", rows)
        if self._takes_game and not named:
            formatter.write_paragraph()
            names = listing((entry.name for entry in registry.entries()), "or")
            formatter.write_text(
                f"GAME is {names}. Name one to see its rule options, "
                f"as in '{ctx.command_path} morris --help'."
            )

    def invoke(self, ctx: click.Context) -> None:
        given = flags_given(ctx)
        config, allow_code = given.pop("config", None), given.pop("allow_code", False)
        if "files" in given:
            given["files"] = [path for each in given["files"] for path in _matching(each)]
        if config:
            from lattjo_cli.jobfiles.loader import load_jobs

            jobs = load_jobs(config, self.name, given, allow_code)
        else:
            jobs = [Job(str(self.name), [Row(build_spec(self._described, given), {})])]
        run_jobs(jobs, ctx.obj)


def _as_rule(flag: str, args: list[str]) -> str | None:
    """A rule option's flag and its value, as `--rules` takes them."""
    name = option_name(flag.removeprefix("--").removeprefix("no-"))
    if not (owners := registry.owners_of(name)):
        return None
    if isinstance(owners[0].options[name].value, Switch):
        return f"{name}: {'false' if flag.startswith('--no-') else 'true'}"
    words = [part for each in args for part in each.split("=", 1)]
    return f"{name}: {dict(pairwise(words)).get(flag, '...')}"


def _with_negatives_kept(args: list[str], bare_flags: list[str]) -> list[str]:
    """After a flag whose value may be left out, click takes `-5,5` for another flag."""
    kept: list[str] = []
    for each in args:
        for part in each.split("=", 1) if each.partition("=")[0] in bare_flags else [each]:
            is_value = kept and kept[-1] in bare_flags and re.match(r"-[\d.]", part)
            kept.append(f" {part}" if is_value else part)
    return kept


def _matching(pattern: str) -> list[str]:
    """Windows leaves `*.txt` for the program to expand."""
    if not re.search(r"[*?]", pattern) or os.path.lexists(pattern):
        return [pattern]
    import glob

    return sorted(glob.glob(pattern)) or [pattern]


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


def _manner(job: Job) -> tuple[str, str | None, bool]:
    spec = job.rows[0].spec
    return job.command, getattr(spec, "format", None), getattr(spec, "exit_zero", False)


def warn_of_options(specs: Sequence[Spec], console: Console) -> None:
    warnings = (each for spec in specs for each in spec.warnings())
    for found in {each.shown or str(each.message): each for each in warnings}.values():
        console.warn(found.message, shown=found.shown)


def run_jobs(jobs: Sequence[Job], console: Console) -> None:
    for row in (row for job in jobs for row in job.rows):
        check_standard_output(row.spec)
    warn_of_options([row.spec for job in jobs for row in job.rows], console)
    for warning in dict.fromkeys(filter(None, (misnamed_output(it.rows[0].spec) for it in jobs))):
        console.warn(warning)
    for _, neighbours in groupby(jobs, lambda job: job.output_file):
        sharing = list(neighbours)
        formats = [getattr(row.spec, "format", None) for job in sharing for row in job.rows]
        if "npz" in formats and len(formats) > 1:
            raise OptionError("npz needs an output of its own; list all the files in one job")
        output = sharing[0].rows[0].spec.output
        keeps_answers = any(_command_named(job.command).keeps_answers for job in sharing)
        is_input = any(rewrites_input(job.rows[0].spec) for job in sharing)
        with console.writing_to(output, keeps_answers, is_input):
            for (name, _, console.forgives), alike in groupby(sharing, _manner):
                _command_named(name).show(list(alike), console)
                console.forgives = False
                console.flush()
                console.end_progress()
