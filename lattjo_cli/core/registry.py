"""The games by name. Each part of a game is imported only when it is first used.

Plug-ins are looked for only when a name is not among our own games and those that were registered.
"""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from lattjo_cli.core import plugins
from lattjo_cli.core.diagram import Diagram, Layout
from lattjo_cli.core.errors import LattjoError, OptionError, PluginError, UnknownGameError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import OptionWarning
from lattjo_cli.core.options.fields import Option, Options, describe, option_name
from lattjo_cli.core.parts import FastPart
from lattjo_cli.core.playouts import Playouts
from lattjo_cli.core.wording import folded, listing, nearest, quoted

if TYPE_CHECKING:
    from lattjo_cli.core.editor import Editor
    from lattjo_cli.core.encoder import Encoder
    from lattjo_cli.notation.detect.rivals import Rivals
    from lattjo_cli.notation.dialects import Dialect
    from lattjo_cli.search.level import Level
    from lattjo_cli.search.protocols import PuzzleMaker, Tables, Uci
    from lattjo_cli.search.solver import Solver

_Part = TypeVar("_Part")
Source = Literal["built in", "registered", "plug-in"]

_entries: dict[str, "Entry"] = {}
_by_folded_name: dict[str, "Entry"] = {}
_refusals: dict[str, str] = {}
_adding = threading.RLock()


Load = Callable[[], _Part]
Draw = Callable[[Any, Any, Any], Diagram]
_NOTHING = FastPart(lambda: None, {})


@dataclass(eq=False, repr=False)
class Entry:
    """A game's names and parts. Calling a part loads it, or gives None if the game lacks it."""

    name: str
    aliases: Sequence[str]
    rules: Load[type[AnyGame]]
    source: Source = "built in"
    is_guessed: bool = True
    """Whether it is tried on records that name no game."""
    dialects: "Mapping[str, Load[Dialect]]" = field(default_factory=dict)
    variants: Load[Mapping[str, str]] = dict
    """The title of each value of its rule option `variant`."""
    diagram: Load[Draw | None] = _NOTHING.load
    editor: "Load[type[Editor] | None]" = _NOTHING.load
    encoder: "Load[type[Encoder] | None]" = _NOTHING.load
    rivals: "Load[Rivals | None]" = _NOTHING.load
    uci: "Load[type[Uci] | None]" = _NOTHING.load
    problems: Callable[[Options, str | None], list[Options] | None] = lambda *_: None
    """If a rule option is `all`, this gives its value in each problem that it stands for."""
    warnings: Callable[[Options, str, bool], list[OptionWarning]] = lambda *_: []
    playouts: FastPart[type[Playouts] | None] = _NOTHING
    solver: "FastPart[type[Solver] | None]" = _NOTHING
    levels: "FastPart[Callable[[AnyGame, bool], Sequence[Level]] | None]" = _NOTHING
    puzzles: "FastPart[type[PuzzleMaker] | None]" = _NOTHING
    tables: "FastPart[type[Tables] | None]" = _NOTHING

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process finds the same games, but for those that were registered in this one."""
        if self.source != "registered":
            return find, (self.name,)
        return register, (self.rules(), self.aliases, self.diagram(), self.is_guessed)

    @property
    def options(self) -> Mapping[str, Option]:
        return describe(self.rules().Rules)

    def variant_named(self, text: str) -> str | None:
        titles = self.variants().items() if text else ()
        return next((it for it, title in titles if folded(text) in (it, folded(title))), None)

    def dialect(self, name: str) -> "Dialect":
        return self.dialects[name]()


def add(entry: Entry) -> Entry:
    """No name may be another game's. A game may be registered anew, as a notebook's cell does."""
    with _adding:
        old = _entries.get(entry.name)
        replaced = old if old and old.source != "built in" else None
        names = {folded(name): name for name in (entry.name, *entry.aliases)}
        for key, name in names.items():
            if _by_folded_name.get(key, replaced) is not replaced:
                raise PluginError(
                    f"the name {quoted(name)} is taken by {_by_folded_name[key].name}"
                )
        for key in [key for key, each in _by_folded_name.items() if each is replaced]:
            del _by_folded_name[key]
        _entries[entry.name] = entry
        _by_folded_name.update(dict.fromkeys(names, entry))
    return entry


def register(
    game_class: type[AnyGame],
    aliases: Sequence[str] = (),
    diagram: Draw | None = None,
    is_guessed: bool = False,
    source: Source = "registered",
) -> Entry:
    if fault := plugins.fault_of(game_class):
        raise PluginError(fault)
    dialects = {each.name: partial(_itself, each) for each in game_class.dialects}
    names = game_class.name, tuple(aliases or game_class.aliases)
    is_guessed = is_guessed or game_class.guess_untagged
    return add(
        Entry(*names, lambda: game_class, source, is_guessed, dialects, dict, lambda: diagram)
    )


def _itself(part: _Part) -> _Part:
    return part


def entry_of(game_class: type[AnyGame]) -> Entry:
    """The entry of a class, which is registered if it has none."""
    entry = _entries.get(getattr(game_class, "name", ""))
    return entry if entry and entry.rules() is game_class else register(game_class)


def _add_plugins(names: Iterable[str]) -> None:
    with _adding:
        for name in names:
            known = _by_folded_name.get(folded(name))
            if name in _refusals or (known and known.name == name and known.source != "built in"):
                continue
            try:
                if known:
                    raise PluginError(f"the name {quoted(name)} is taken by {known.name}")
                register(plugins.load(name), source="plug-in")
            except (PluginError, AttributeError, TypeError) as error:
                _refusals[name] = f"the plug-in {name} is refused: {error}"


def own_entries() -> list[Entry]:
    """The games that are known without a look for plug-ins."""
    return [entry for entry in list(_entries.values()) if entry.source != "plug-in"]


def plugin_entries() -> list[Entry]:
    _add_plugins(plugins.installed())
    return [each for _, each in sorted(_entries.items()) if each.source == "plug-in"]


def entries() -> list[Entry]:
    return own_entries() + plugin_entries()


def entries_lazily() -> Iterator[Entry]:
    """A search that ends among our own games then loads no plug-in."""
    yield from own_entries()
    yield from plugin_entries()


def refusals() -> list[str]:
    """Why each plug-in that is not among the entries is not."""
    _add_plugins(plugins.installed())
    return list(_refusals.values())


def look_up(name: str) -> Entry | None:
    """The game of this name, in any case and any of its languages."""
    entry = _entries.get(name) or _by_folded_name.get(key := folded(name))
    if not entry:
        # The other plug-ins are imported only if the name may be one of their aliases.
        named = [each for each in plugins.installed() if folded(each) == key]
        _add_plugins(named or plugins.installed())
        entry = _by_folded_name.get(key)
    return entry


def look_up_variant(name: str) -> tuple[Entry, str] | None:
    """The game that has a variant of this name, and that variant."""
    return next(((it, found) for it in own_entries() if (found := it.variant_named(name))), None)


def find(name: str) -> Entry:
    if entry := look_up(name):
        return entry
    for refused, cause in _refusals.items():
        if folded(refused) == folded(name):
            raise UnknownGameError(cause)
    close = nearest(folded(name), _by_folded_name)
    if variant := look_up_variant(name):
        advice = f"it is {variant[0].name} with --rules 'variant: {variant[1]}'"
    elif close:
        advice = f"did you mean {_by_folded_name[close[0]].name}?"
    else:
        advice = f"choose from {listing((it.name for it in entries()), 'or')}"
    raise UnknownGameError(f"there is no game {quoted(name)}; {advice}")


def rule_options(among: Iterable[Entry]) -> dict[str, dict[Entry, Option]]:
    """Each rule option's name, and what it is in each of these games that has it."""
    by_name: dict[str, dict[Entry, Option]] = {}
    for entry in among:
        for name, option in entry.options.items():
            by_name.setdefault(name, {})[entry] = option
    return by_name


def owners_of(option: str, game: object = None) -> list[Entry]:
    """The games that have a rule option: the named one if it does, else ours, else the plug-ins."""
    entry = look_up(str(game)) if game else None
    if entry and option in entry.options:
        return [entry]
    owners = rule_options(own_entries()).get(option) or rule_options(entries()).get(option)
    return list(owners or ())


def check_option_names(name: str, options: Options) -> None:
    """Refuse another game's option as such."""
    entry = find(name)
    for key in options:
        owners = owners_of(option_name(key), name)
        if owners and entry not in owners:
            cause = f"is an option of {listing(it.name for it in owners)}, not of {entry.name}"
            raise OptionError(cause, key)


def load_game(name: str, options: Options, position: str | None = None) -> AnyGame:
    check_option_names(name, options)
    return find(name).rules().from_options(options, position)


def warnings_of(
    entry: Entry, options: Options, position: str, only_inferred: bool = False
) -> list[OptionWarning]:
    """There is one for each drawing or position that may not have been read as it was meant."""
    with suppress(LattjoError):
        if position or "board" in options:
            own = {name: value for name, value in options.items() if name in entry.options}
            return entry.warnings(own, position, only_inferred)
    return []


def playouts_for(game: AnyGame) -> Playouts | None:
    """A new handle on the game's kernel, if it has one for these rules."""
    made = find(game.name).playouts.fitting(game)
    return made(game) if made else None


def diagram_of(game: AnyGame, state: Any, last: tuple[Any, Any] | None = None) -> Diagram:
    """A position's diagram. `last` is the state before the last move, and that move."""
    entry = _entries.get(game.name)
    if draw := entry and entry.diagram():
        return draw(game, state, last)
    own = game.make_diagram(state, last)
    return own or Diagram(Layout(()), {}, note=game.format_position(state))
