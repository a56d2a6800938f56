"""One description for each field of a rule set or a job.

Flags, YAML keys, the `Rules` tag, help and the schema all derive from it.
"""

import dataclasses
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple, TypeVar

from lattjo_cli.core.errors import LattjoError, OptionError
from lattjo_cli.core.values import Schema, Value
from lattjo_cli.core.wording import quoted, suggestion

Options = Mapping[str, Any]
_PLAIN_OPTION = re.compile(r"\b([a-z_]+): ((?!null)[a-z0-9_]+|\[\w+(?:, \w+)*\])")
_Described = TypeVar("_Described")


class Option(NamedTuple):
    name: str
    default: Any
    value: Value
    help: str


def option(default: Any, value: Value, help: str) -> Any:
    """A field of a frozen dataclass that users can set."""
    return dataclasses.field(default=default, metadata={"value": value, "help": help})


def describe(described: type) -> dict[str, Option]:
    """The options of a dataclass, by the names that users write."""
    return _describe(described)


@cache
def _describe(described: Any) -> dict[str, Option]:
    options = (
        Option(field.name.rstrip("_"), field.default, **field.metadata)
        for field in dataclasses.fields(described)
        if field.metadata
    )
    return {each.name: each for each in options}


def option_name(key: object) -> str:
    return str(key).strip().lower().replace("-", "_")


def parse_options(described: type, raw: Options) -> dict[str, Any]:
    """Read each value by its option's type. A value of None counts as not given."""
    known = describe(described)
    parsed = {}
    for key, raw_value in raw.items():
        name = option_name(key)
        if name not in known:
            advice = suggestion(name, known) if known else "there are none"
            raise OptionError(f"no such option; {advice}", str(key))
        if raw_value is not None:
            try:
                parsed[name] = known[name].value.parse(raw_value)
            except OptionError as error:
                raise OptionError(str(error), name, error.line) from None
    return parsed


def build(described: type[_Described], raw: Options) -> _Described:
    fields = {field.name.rstrip("_"): field.name for field in dataclasses.fields(described)}  # type: ignore[arg-type]
    return described(**{fields[name]: got for name, got in parse_options(described, raw).items()})


def format_value(value: object) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(format_value, value))}]"
    text = str(value)
    return text if re.fullmatch(r"[\w./-]+", text) else "'" + text.replace("'", "''") + "'"


def format_rules(options: Options) -> str:
    """Options as the `Rules` tag spells them."""
    return ", ".join(f"{name}: {format_value(value)}" for name, value in options.items())


@lru_cache(maxsize=256)
def parse_rules(text: str) -> Options:
    """Options as the `Rules` tag spells them, with their values still as text."""
    # Tags as we write them need no YAML parser, which takes longer to import than a game to check.
    pairs = _PLAIN_OPTION.findall(text)
    if ", ".join(map(": ".join, pairs)) == text and len(dict(pairs)) == len(pairs):
        return {name: got[1:-1].split(", ") if got[0] == "[" else got for name, got in pairs}

    from lattjo_cli.core.yaml_text import YamlError, load_documents

    inside = text.strip()
    if inside.startswith("{") and inside.endswith("}"):
        inside = inside[1:-1]
    # YAML wants a space after the colon, and people leave it out.
    spaced = re.sub(r"(?<=\w)[:=](?=\S)|(?<=\w) ?= ", ": ", " ".join(inside.split()))
    try:
        (options,) = load_documents("{" + spaced + "}")
    except YamlError as error:
        raise OptionError(f"can't read {quoted(text)}: {error.cause}") from None
    if not isinstance(options, dict):
        raise OptionError(f"can't read {quoted(text)}: write it as in 'players: 4, die: 8'")
    for key, value in options.items():
        if value is None:
            raise OptionError(
                f"{quoted(key)} has no value; write options as in 'players: 4, zones: [8, 6, 4]'"
            )
    return {option_name(key): value for key, value in options.items()}


class RuleOptions(Value):
    """Rule options: a mapping, or text spelled as the `Rules` tag."""

    def parse(self, raw: object) -> tuple[tuple[str, Any], ...]:
        if isinstance(raw, str):
            try:
                raw = parse_rules(raw)
            except LattjoError as error:
                raise OptionError(str(error)) from None
        if not isinstance(raw, Mapping):
            raise OptionError("expected options and their values, as in 'players: 4, die: 8'")
        return tuple((option_name(key), value) for key, value in raw.items())

    def schema(self) -> Schema:
        return {"type": ["object", "string"]}
