"""Works out the games, rules and starts that a record's tags and the user's flags leave open."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from functools import lru_cache
from typing import Any, NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.errors import LattjoError, OptionError, PositionError
from lattjo_cli.core.game import MOST_SEATS, AnyGame
from lattjo_cli.core.options.fields import Options, parse_options
from lattjo_cli.core.options.rules_tag import parse_rules
from lattjo_cli.core.options.values import Whole
from lattjo_cli.core.wording import quoted, suggestion
from lattjo_cli.notation.diagnostics import Diagnostic, Place, error, warning
from lattjo_cli.notation.dialects import CANONICAL, JSONL, Dialect, ForeignRecordError
from lattjo_cli.notation.header import Header

_PLAYERS = Whole(1, MOST_SEATS)


class Hints:
    """What the user says of records that don't say it themselves. Raises OptionError."""

    def __init__(
        self, game: str | None = None, options: Options | None = None, dialect: str | None = None
    ) -> None:
        self.names_game = bool(game)
        self.dialect = dialect.lower() if dialect and dialect.lower() != JSONL else None
        self._given = dict(options or {})
        self._options: dict[str, tuple[tuple[str, Any], ...]] = {}
        self._known = [registry.find(game)] if game else registry.own_entries()
        self.entries = [each for each in self._known if game or each.is_guessed]
        """The games to try on a record that names none."""
        if self.dialect not in (None, CANONICAL.name):
            self.entries = self._speakers(str(self.dialect))
        players = self._given.pop("players", None)
        for name in self._given:
            self._check_option(name)
        self.players = None if players is None else _PLAYERS.parse(players)

    def _with_plugins(self) -> Iterator[registry.Entry]:
        yield from self._known
        yield from () if self.names_game else registry.plugin_entries()

    def _speakers(self, name: str) -> list[registry.Entry]:
        speakers = [each for each in self._known if name in each.dialects]
        speakers = speakers or [each for each in self._with_plugins() if name in each.dialects]
        if not speakers:
            known = {known: 0 for each in self._with_plugins() for known in each.dialects}
            whose = f" of {self.entries[0].name}" if self.names_game else ""
            advice = suggestion(name, [CANONICAL.name, *known, JSONL])
            raise OptionError(f"{quoted(name)} is no dialect{whose}; {advice}", "from")
        return speakers

    def options_for(self, entry: registry.Entry) -> tuple[tuple[str, Any], ...]:
        """The options that the game has and can take: `pieces: 15` is for Halma, not Morris."""
        if entry.name not in self._options:
            own: dict[str, Any] = {}
            is_meant = not (self.names_game or self.dialect) or entry in self.entries
            for name, value in self._given.items() if is_meant else ():
                with suppress(OptionError):
                    own |= parse_options(entry.rules().Rules, {name: value})
            if not (self.names_game or self.dialect):
                own = dict(entry.rules().options_among_games(own))
            self._options[entry.name] = tuple(own.items())
        return self._options[entry.name]

    def _check_option(self, name: str) -> None:
        if any(name in dict(self.options_for(each)) for each in self._with_plugins()):
            return
        known = registry.rule_options(self.entries if self.dialect else self._with_plugins())
        if name in known or self.names_game:
            owner = next(iter(known.get(name, self.entries)))
            registry.load_game(owner.name, {name: self._given[name]})
        raise OptionError(f"no such option; {suggestion(name, known)}", name)

    def for_plugins(self) -> "Hints | None":
        """The same for the plug-ins that ask to be tried, on a record that our games don't fit."""
        if self.names_game or self.dialect not in (None, CANONICAL.name):
            return None
        hints = copy(self)
        hints.entries = [each for each in registry.plugin_entries() if each.is_guessed]
        return hints if hints.entries else None


class Setup(NamedTuple):
    entry: registry.Entry
    game: AnyGame
    start: Any


class SetupTags(NamedTuple):
    """What a record's tags say of its set-up."""

    entries: Sequence[registry.Entry]
    position: str = ""
    position_tag: str = "position"
    rules: str = ""
    players: int | None = None
    dialect: Dialect | None = None
    """The one that has claimed the record."""
    dialect_rules: tuple[tuple[str, Any], ...] = ()
    variant: str | None = None
    variant_tag: str = "Variant"

    def options_for(self, entry: registry.Entry, hints: Hints) -> Options:
        """Those that are named, in the `Rules` tag or by the user."""
        return dict(hints.options_for(entry)) | dict(parse_rules(self.rules) if self.rules else {})

    def setups(
        self, entry: registry.Entry, hints: Hints, guess_players: bool, other: Options | None = None
    ) -> list[Setup]:
        """The `other` options override all that is said. Raises LattjoError."""
        hinted = (() if self.rules else self.dialect_rules) + hints.options_for(entry)
        hinted += (("variant", self.variant),) if self.variant else ()
        overrides = tuple(other.items()) if other else ()
        return _setups(
            entry, self.rules, self.position, hinted, overrides, self.players, guess_players
        )


class Candidates(NamedTuple):
    setups: list[Setup]
    failure: Diagnostic | None
    """Why there are none."""
    entry: registry.Entry | None = None
    """The game, if it is known without a replay."""
    tags: SetupTags = SetupTags([])
    warnings: tuple[Diagnostic, ...] = ()


class SetupFinder:
    """Remembers its last answer, as most files say the same of every record."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self._key: object = None
        self._found = Candidates([], None)

    def candidates(self, header: Header, scores: int, place: Place) -> Candidates:
        """`scores` are those in its result."""
        seats = max(header.seats_named, scores)
        tags = header.tags
        if not tags.get("Game", "").strip() or "Position" in tags:
            return _candidates(header, seats, self._hints, place)
        key = tags["Game"], tags.get("Rules"), tags.get("Variant"), seats
        if key != self._key or not self._found.setups or self._found.warnings:
            self._key, self._found = key, _candidates(header, seats, self._hints, place)
        return self._found


def _candidates(header: Header, seats: int, hints: Hints, place: Place) -> Candidates:
    try:
        tags = _setup_tags(header, hints)
    except ForeignRecordError as fault:
        return Candidates([], error("variant", str(fault), header.place_of(fault.tag)))
    except OptionError as fault:
        return Candidates([], error("game", str(fault), header.place_of("Game")))
    tags = tags._replace(rules=header.text("Rules"), players=seats if seats > 2 else hints.players)
    setups: list[Setup] = []
    failures: list[Diagnostic] = []
    for entry in tags.entries:
        try:
            setups += tags.setups(entry, hints, guess_players=not header.text("Game"))
        except PositionError as fault:
            where = header.place_of(tags.position_tag)
            failures.append(error("position", f"the position is wrong: {fault}", where))
        except LattjoError as fault:
            where = header.place_of("Rules") if "Rules" in header.tags else place
            failures.append(error("rules", f"the rules are wrong: {fault}", where))
    if setups and tags.variant not in (None, ruled := setups[0].game.options.get("variant")):
        cause = f"the {tags.variant_tag} tag names {tags.variant}, and the Rules tag {ruled}"
        where = header.place_of(tags.variant_tag)
        return Candidates([], error("variant", cause, where), tags.entries[0])
    places = {"position": header.place_of(tags.position_tag)} if tags.position else {}
    warnings = tuple(
        warning(found.code, str(found.message), places.get(found.option, place))
        for entry in {setup.entry for setup in setups}
        for found in registry.warnings_of(
            entry, parse_rules(tags.rules) if tags.rules else {}, tags.position, only_inferred=True
        )
    )
    if len(tags.entries) == 1:
        return Candidates(setups, next(iter(failures), None), tags.entries[0], tags, warnings)
    setups = _suiting_hints(setups, hints)
    if setups:
        return Candidates(setups, None, None, tags, warnings)
    cause = "no game fits these tags and flags; name the game with a Game tag or --game to see why"
    return Candidates([], error("game", cause, place))


def _suiting_hints(setups: list[Setup], hints: Hints) -> list[Setup]:
    """Leave out the games that the flags can't be about, unless no other is left."""
    most = max(len(hints.options_for(entry)) for entry in hints.entries)
    return [
        setup
        for setup in setups
        if hints.players in (None, setup.game.players)
        and len(hints.options_for(setup.entry)) == most
    ] or setups


def _setup_tags(header: Header, hints: Hints) -> SetupTags:
    position, variant = header.text("Position"), header.text("Variant")
    if game := header.text("Game"):
        if not registry.look_up(game) and (named := registry.look_up_variant(game)):
            return SetupTags([named[0]], position, variant=named[1], variant_tag="Game")
        entry = registry.find(game)
        return SetupTags([entry], position, variant=entry.variant_named(variant))
    by_name = header.by_lower_name()
    for entry in hints.entries if by_name else ():
        for dialect in map(entry.dialect, entry.dialects):
            if dialect.claims(by_name):
                tag, start = dialect.position(by_name) or ("position", position)
                rules = tuple(dialect.rules(by_name).items())
                tags = SetupTags([entry], start, tag, dialect=dialect, dialect_rules=rules)
                return tags._replace(variant=entry.variant_named(variant))
    return SetupTags(hints.entries, position)


@lru_cache(maxsize=512)
def _setups(
    entry: registry.Entry,
    rules: str,
    position: str,
    hinted: tuple[tuple[str, Any], ...],
    overrides: tuple[tuple[str, Any], ...],
    players: int | None,
    guess_players: bool,
) -> list[Setup]:
    game_class = entry.rules()
    implied = game_class.implied_options(position) if position else {}
    options = {**dict(hinted), **implied, **(parse_rules(rules) if rules else {})}
    options |= dict(overrides)

    def setup(**more: int) -> Setup:
        game = registry.load_game(entry.name, {**options, **more})
        return Setup(entry, game, game.parse_position(position) if position else game.start())

    if "players" in options or "players" not in entry.options:
        return [setup()]
    if players:
        return [setup(players=players)]
    setups = [setup()]
    for count in game_class.player_counts if guess_players else ():
        with suppress(LattjoError):
            if count != setups[0].game.players:
                setups.append(setup(players=count))
    return setups
