"""The games by name. Each part of a game is imported only when it is first used."""

import importlib
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from lattjo_cli.core.diagram import Diagram, Layout
from lattjo_cli.core.errors import MissingPartError, OptionError, UnknownGameError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.options import Options, describe, option_name
from lattjo_cli.core.playouts import Playouts
from lattjo_cli.core.wording import folded, listing, nearest, quoted

if TYPE_CHECKING:
    from lattjo_cli.core.solver import Solver

_entries: dict[str, "Entry"] = {}
_by_folded_name: dict[str, "Entry"] = {}


class Entry:
    def __init__(
        self, name: str, aliases: Sequence[str], parts: dict[str, Any], dialects: Mapping[str, Any]
    ) -> None:
        self.name = name
        self.aliases = tuple(aliases)
        self._parts = {part: source for part, source in parts.items() if source is not None}
        self._dialects = dict(dialects)

    @property
    def game_class(self) -> type[AnyGame]:
        game_class: type[AnyGame] = self.part("rules")
        return game_class

    @property
    def option_names(self) -> Sequence[str]:
        return tuple(describe(self.game_class.Rules))

    @property
    def dialect_names(self) -> Sequence[str]:
        return tuple(self._dialects)

    def has(self, part: str) -> bool:
        return part in self._parts

    def part(self, part: str) -> Any:
        if part not in self._parts:
            raise MissingPartError(f"{self.name} has no {part}")
        self._parts[part] = _loaded(self._parts[part])
        return self._parts[part]

    def dialect(self, name: str) -> Any:
        self._dialects[name] = _loaded(self._dialects[name])
        return self._dialects[name]


def _loaded(source: Any) -> Any:
    if not isinstance(source, str):
        return source
    module, _, attribute = source.partition(":")
    return getattr(importlib.import_module(module), attribute)


def register(
    name: str,
    rules: type[AnyGame] | str,
    *,
    aliases: Sequence[str] = (),
    diagram: Any = None,
    solver: Any = None,
    playouts: Any = None,
    tables: Any = None,
    dialects: Mapping[str, Any] | None = None,
) -> None:
    """Add a game. Only its rules are required.

    Each part is the object itself, or `"module:name"` to import it when it is first used.
    """
    parts = {
        "rules": rules,
        "diagram": diagram,
        "solver": solver,
        "playouts": playouts,
        "tables": tables,
    }
    _entries[name] = entry = Entry(name, aliases, parts, dialects or {})
    _by_folded_name.update({folded(alias): entry for alias in (name, *aliases)})


def entries() -> list[Entry]:
    return list(_entries.values())


def find(name: str) -> Entry:
    """The game of this name, in any case and any of its languages."""
    entry = _entries.get(name) or _by_folded_name.get(folded(name))
    if entry:
        return entry
    close = nearest(folded(name), _by_folded_name)
    if close:
        advice = f"did you mean {_by_folded_name[close[0]].name}?"
    else:
        advice = f"choose from {listing(_entries, 'or')}"
    raise UnknownGameError(f"there is no game {quoted(name)}; {advice}")


def check_option_names(name: str, options: Options) -> None:
    """Refuse another game's option as such."""
    entry = find(name)
    for key in options:
        if option_name(key) not in entry.option_names:
            owners = [each.name for each in entries() if option_name(key) in each.option_names]
            if owners:
                raise OptionError(f"is an option of {listing(owners)}, not of {entry.name}", key)


def load_game(name: str, options: Options, position: str | None = None) -> AnyGame:
    check_option_names(name, options)
    return find(name).game_class.from_options(options, position)


def playouts_for(game: AnyGame) -> Playouts | None:
    """A new handle on the game's kernel, if it has one and it was compiled."""
    entry = find(game.name)
    if not (entry.has("playouts") and entry.part("playouts").available()):
        return None
    playouts: Playouts = entry.part("playouts")(game)
    return playouts


def solver_class(name: str) -> "type[Solver]":
    entry = find(name)
    if not entry.has("solver"):
        solved = listing(each.name for each in entries() if each.has("solver"))
        raise MissingPartError(f"there is no solver for {entry.name}, only for {solved}")
    found: type[Solver] = entry.part("solver")
    return found


def solver_for(game: AnyGame) -> "Solver":
    return solver_class(game.name)(game)


def diagram_of(game: AnyGame, state: Any, last: tuple[Any, Any] | None = None) -> Diagram:
    """A position's diagram. `last` is the state before the last move, and that move."""
    entry = find(game.name)
    if not entry.has("diagram"):
        return Diagram(Layout(()), {}, note=game.format_position(state))
    diagram: Diagram = entry.part("diagram")(game, state, last)
    return diagram
