"""How a bot is named: `greedy`, `search:depth=4`, `python:bot.py:choose`, `engine:./bot`."""

import os
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from lattjo_cli.bots.clock import LONGEST_TIME
from lattjo_cli.bots.kinds import HUMAN, KINDS, BotKind
from lattjo_cli.core.errors import OptionError, UnsendableError
from lattjo_cli.core.options.values import (
    Choice,
    Path,
    Positive,
    Schema,
    Switch,
    Value,
    Whole,
    scalar_text,
)
from lattjo_cli.core.wording import quoted, suggestion
from lattjo_cli.search.budget import DEPTH, NODES

NAMED_LEVELS = {"easy": "greedy", "medium": "search:nodes=300", "hard": "search:nodes=200000"}
NEAREST_LEVELS = {"easy": 2, "medium": 6, "hard": 8}
"""The numbered level that is nearest in strength; where Morris and Halma differ, the lower."""
TOP_LEVEL = 8
LEVEL = Choice(*map(str, range(1, TOP_LEVEL + 1)), *NAMED_LEVELS, "perfect")
_LIMITS: dict[str, Value] = {
    "depth": DEPTH,
    "nodes": NODES,
    "time": Positive("SECONDS", LONGEST_TIME),
}
_SETTINGS: dict[str, Mapping[str, Value]] = {
    "search": {**_LIMITS, "time": Positive("SECONDS"), "tables": Switch(), "network": Switch()},
    "perfect": {"traps": Switch()},
    "level": {"network": Switch()},
}
_EXAMPLES = {
    "search": "search:depth=4",
    "perfect": "perfect:traps=yes",
    "level": "level:5,network=no",
}
_PATHS = ("file", "folder")


class BotSpec(NamedTuple):
    """Plain data, so that a worker can build the bot for itself."""

    name: str
    settings: tuple[tuple[str, Any], ...] = ()
    text: str = ""
    """The user wrote the spec so, if it is more than the name."""

    def __str__(self) -> str:
        return self.text or self.name

    @property
    def kind(self) -> BotKind:
        return KINDS[self.name]

    @property
    def varies(self) -> bool | None:
        """It varies as its kind does, but a limit on time may make any bot vary."""
        return self.kind.varies or (None if "time" in dict(self.settings) else self.kind.varies)

    @property
    def label(self) -> str:
        """What it is called in results."""
        return str(dict(self.settings).get("name") or self)

    def with_settings(self, more: Mapping[str, Any]) -> "BotSpec":
        return self._replace(settings=tuple({**dict(self.settings), **more}.items()))

    def without_network(self) -> "BotSpec":
        """It then plays as in release 1.1.0, under the same name."""
        has_one = "network" in _SETTINGS.get(self.name, ())
        return self.with_settings({"network": False}) if has_one else self

    def with_paths(self, moved: Callable[[str], str]) -> "BotSpec":
        return self.with_settings({key: moved(got) for key, got in self.settings if key in _PATHS})


class BotValue(Value):
    metavar = "SPEC"

    def __init__(self, with_people: bool = False) -> None:
        self.names = (*(name for name in KINDS if with_people or name != HUMAN), *NAMED_LEVELS)
        self.completions = tuple(name for name in self.names if name not in _READERS)

    def parse(self, raw: object) -> BotSpec:
        if isinstance(raw, BotSpec):
            return raw
        if callable(raw):
            return _callable_spec(raw)
        typed, _, rest = scalar_text(raw).strip().partition(":")
        name = typed.lower()
        if name not in self.names:
            raise OptionError(f"there is no bot {quoted(typed)}; {self._advice(typed)}")
        if name in _READERS:
            return _READERS[name](name, rest)
        if rest and name in _SETTINGS:
            return _spec_with_settings(name, rest)
        if rest:
            raise OptionError(f"{name} takes no settings, and is given {quoted(rest)}")
        if name in NAMED_LEVELS:
            return self.parse(NAMED_LEVELS[name])._replace(text=name)
        return BotSpec(name)

    def _advice(self, typed: str) -> str:
        if typed.lower() == HUMAN:
            return "people take part in 'lattjo play'"
        if re.search(r"[/.]", typed):
            return "a program is engine:COMMAND, and a function python:FILE:FUNCTION"
        if level := re.fullmatch(r"(?i)(?:level)?\W?([1-8])", typed):
            return f"did you mean level:{level[1]}?"
        return suggestion(typed, self.names)

    def schema(self) -> Schema:
        with_more = {"type": "string", "pattern": f"^({'|'.join({**_SETTINGS, **_READERS})}):."}
        return {"anyOf": [{"enum": list(self.completions)}, with_more]}


def bot_of_level(level: str) -> BotSpec:
    """One of the names of LEVEL."""
    if level == "perfect":
        return BotValue().parse("perfect:traps=yes").with_settings({"name": level})
    return BotValue().parse(f"level:{level}" if level.isdigit() else level)


def _level_spec(name: str, rest: str) -> BotSpec:
    number, comma, more = rest.partition(",")
    try:
        level = Whole(1, TOP_LEVEL).parse(number)
    except OptionError:
        raise OptionError(f"the levels are level:1 to level:{TOP_LEVEL}") from None
    spec = _spec_with_settings(name, more) if comma else BotSpec(name)
    text = f"{name}:{level}{comma}{spec.text.partition(':')[2]}"
    return BotSpec(name, (("level", level), *spec.settings), text)


def _python_spec(name: str, rest: str) -> BotSpec:
    file, _, function = rest.rpartition(":")
    if not (file and function.isidentifier()):
        raise OptionError("a bot of your own is python:FILE:FUNCTION, as in python:bot.py:choose")
    settings = ("file", Path().parse(file)), ("function", function)
    return BotSpec(name, settings, f"{name}:{rest}")


def _callable_spec(function: object) -> BotSpec:
    from lattjo_cli.parallel.pickling import dumps

    name = str(getattr(function, "__name__", type(function).__name__))
    try:
        return BotSpec("python", (("function", name), ("pickled", dumps(function))), name)
    except UnsendableError as error:
        raise OptionError(f"{name} {error}") from None


def _program_spec(name: str, rest: str) -> BotSpec:
    """Settings stand before the command, as variables do in a shell."""
    words = _words(rest)
    settings: dict[str, Any] = {"folder": os.curdir}
    options = []
    while words and (found := re.fullmatch(r"(\w[\w ]*)=(.*)", words[0])):
        key, value = found.groups()
        if key in _LIMITS:
            settings[key] = _setting(name, key, _LIMITS[key], value)
        elif key == "name":
            settings[key] = value
        elif key == "dir":
            settings["folder"] = os.path.expanduser(_setting(name, key, Path(), value))
        else:
            options.append((key, value))
        del words[0]
    if not (words and words[0]) or "\0" in rest:
        raise OptionError(f"{name} needs a command, as in '{name}:./program --its-flag'")
    settings |= {"command": tuple(words), "options": tuple(options)}
    return BotSpec(name, tuple(settings.items()), f"{name}:{' '.join(rest.strip().splitlines())}")


def _words(command: str) -> list[str]:
    import shlex

    try:
        return shlex.split(command.replace("\\", "/") if os.name == "nt" else command)
    except ValueError as error:
        raise OptionError(f"can't read {quoted(command)}: {str(error).lower()}") from None


def _spec_with_settings(name: str, rest: str) -> BotSpec:
    settings: dict[str, Any] = {}
    known, written = _SETTINGS[name], "".join(rest.lower().split()).replace(":", ",")
    for setting in written.split(","):
        key, equals, value = setting.partition("=")
        if key not in known:
            raise OptionError(f"{name} has no setting {quoted(key)}; {suggestion(key, known)}")
        if not equals or key in settings:
            raise OptionError(f"{name} needs one value for {key}, as in {_EXAMPLES[name]}")
        settings[key] = _setting(name, key, known[key], value)
    return BotSpec(name, tuple(settings.items()), f"{name}:{written}")


def _setting(name: str, key: str, kind: Value, value: str) -> Any:
    try:
        return kind.parse(value)
    except OptionError as error:
        raise OptionError(f"{name}'s {key} {error}") from None


_READERS = {
    "level": _level_spec,
    "python": _python_spec,
    "engine": _program_spec,
    "sanmill": _program_spec,
}
"""These kinds need more than their name."""
