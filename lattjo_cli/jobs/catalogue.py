"""The commands by name, and how a spec is built from options as users spell them."""

import importlib
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.errors import LattjoError, OptionError
from lattjo_cli.core.options.fields import Options, build, describe, option_name, parse_options
from lattjo_cli.core.wording import suggestion
from lattjo_cli.jobs.clashes import check_files
from lattjo_cli.jobs.specs import GameSpec, Row, Spec
from lattjo_cli.storage.identity import descriptor_of

COMMANDS = (
    "validate",
    "replay",
    "convert",
    "select",
    "stats",
    "annotate",
    "explore",
    "puzzles",
    "rules",
    "moves",
    "solve",
    "simulate",
    "tournament",
)
AS_RULE = "rules."
"""Stands before a rule option that has the name of a command's own key, as a plug-in's may."""
_PIECES = r"(?is)[\Wxo01]{3,}|[@o*]{8}/.*"
"""In a drawing or a FEN, `@` is a piece."""
_LONGEST_VALUE = 1 << 16


class Job(NamedTuple):
    command: str
    rows: list[Row]

    @property
    def output_file(self) -> str | None:
        """The same however its path is spelled."""
        output = self.rows[0].spec.output
        return os.path.realpath(output) if output not in (None, "-") else None


def spec_class(command: str) -> type[Spec]:
    found: type[Spec] = getattr(
        importlib.import_module(f"lattjo_cli.jobs.{command}"), f"{command.title()}Spec"
    )
    return found


def build_spec(described: type[Spec], raw: Options, read_from: Sequence[str] = ()) -> Spec:
    """A checked spec. Rule options may stand beside the others, and then override `rules`."""
    own = describe(described)
    given = {option_name(key): value for key, value in raw.items() if value is not None}
    for name in (name.removeprefix(AS_RULE) for name in given if name not in own):
        if not registry.owners_of(name, given.get("game")):
            rule_names = registry.rule_options(registry.entries())
            offered = [*own, *rule_names] if issubclass(described, GameSpec) else own
            raise OptionError(f"no such key; {suggestion(name, offered)}", name)
    files = {name: file_named(described, name, given) for name in given}
    for name, file in files.items():
        if file:
            given[name] = _text_of(file, name)
    loose = {name.removeprefix(AS_RULE): value for name, value in given.items() if name not in own}
    rules = dict(parse_options(described, {"rules": given.get("rules")}).get("rules", ())) | loose
    spec = build(described, {name: given[name] for name in given if name in own} | {"rules": rules})
    spec = replace(spec, read_from=(*read_from, *filter(None, files.values())))
    for key in ("output", "records"):
        if (path := getattr(spec, key, None)) and descriptor_of(path) == 1:
            spec = replace(spec, **{key: "-"})  # type: ignore[arg-type]
    check_files(spec)
    spec.check()
    return spec


def file_named(described: type[Spec], name: str, given: Options) -> str | None:
    """The path, if an option's value is `@FILE`."""
    value = given[name]
    if not isinstance(value, str) or re.fullmatch(_PIECES, value):
        return None
    if not value.startswith("@") and not re.fullmatch(r"(?i).*\w\.txt", value):
        return None
    options = [describe(described).get(name)]
    if not options[0]:
        options = [each.options[name] for each in registry.owners_of(name, given.get("game"))]
    if not any(each and each.value.takes_file for each in options):
        return None
    if not value.startswith("@"):
        raise OptionError("to read it from a file, put @ before the file's name", name)
    return value[1:]


def _text_of(path: str, name: str) -> str:
    from lattjo_cli.storage.input import read_text

    try:
        return read_text(os.path.expanduser(path), _LONGEST_VALUE)
    except LattjoError as error:
        raise OptionError(str(error), name) from None
