"""Works out the games, rules and starts that a record's tags and the user's flags leave open."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.errors import LattjoError, OptionError, PositionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.options import Options, parse_options, parse_rules
from lattjo_cli.core.values import Whole
from lattjo_cli.core.wording import quoted, suggestion
from lattjo_cli.notation.diagnostics import Diagnostic, Place, error
from lattjo_cli.notation.dialects import CANONICAL, Dialect, ForeignRecordError, jsonl
from lattjo_cli.notation.header import Header

_PLAYERS = Whole(1, 8)


class Hints:
    """What the user says of records that don't say it themselves. Raises OptionError."""

    def __init__(
        self, game: str | None = None, options: Options | None = None, dialect: str | None = None
    ) -> None:
        self.entries = [registry.find(game)] if game else registry.entries()
        self.names_game = bool(game)
        self.dialect = self._checked_dialect(dialect.lower()) if dialect else None
        given = dict(options or {})
        self.players = given.pop("players", None)
        self.options = (
            {entry.name: self._own_options(entry, given) for entry in self.entries} if given else {}
        )
        for name in given:
            if not any(name in dict(options) for options in self.options.values()):
                self._refuse(name, given[name])
        if self.players is not None:
            self.players = _PLAYERS.parse(self.players)

    def _checked_dialect(self, name: str) -> str | None:
        if name == jsonl.NAME:
            return None
        speakers = [each for each in self.entries if name in (CANONICAL.name, *each.dialect_names)]
        if not speakers:
            known = {known: 0 for each in self.entries for known in each.dialect_names}
            whose = f" of {self.entries[0].name}" if self.names_game else ""
            advice = suggestion(name, [CANONICAL.name, *known, jsonl.NAME])
            raise OptionError(f"{quoted(name)} is no dialect{whose}; {advice}", "from")
        self.entries = speakers
        return name

    @staticmethod
    def _own_options(entry: registry.Entry, given: Options) -> tuple[tuple[str, Any], ...]:
        """The options that the game has and can take: `pieces: 10` is for Halma, not Morris."""
        own: dict[str, Any] = {}
        for name in given:
            try:
                own |= parse_options(entry.game_class.Rules, {name: given[name]})
            except OptionError:
                continue
        return tuple(own.items())

    def _refuse(self, name: str, value: object) -> None:
        owners = [each for each in self.entries if name in each.option_names]
        if owners or self.names_game:
            registry.load_game((owners or self.entries)[0].name, {name: value})
        known = [known for each in self.entries for known in each.option_names]
        raise OptionError(f"no such option; {suggestion(name, dict.fromkeys(known))}", name)


class Setup(NamedTuple):
    entry: registry.Entry
    game: AnyGame
    start: Any


class Candidates(NamedTuple):
    setups: list[Setup]
    failure: Diagnostic | None
    """Why there are none."""
    entry: registry.Entry | None = None
    """The game, if it is known without a replay."""


class SetupFinder:
    """Remembers its last answer, as most files say the same of every record."""

    def __init__(self, hints: Hints) -> None:
        self._hints = hints
        self._said: object = None
        self._found = Candidates([], None)

    def candidates(self, header: Header, result: str, place: Place) -> Candidates:
        seats = max(header.seats_named, result.count("-") + 1)
        tags = header.tags
        if not tags.get("Game", "").strip() or "Position" in tags:
            return _candidates(header, seats, self._hints, place)
        said = tags["Game"], tags.get("Rules"), seats
        if said != self._said or not self._found.setups:
            self._said, self._found = said, _candidates(header, seats, self._hints, place)
        return self._found


def _candidates(header: Header, seats: int, hints: Hints, place: Place) -> Candidates:
    try:
        entries, position_tag, position = _entries_and_position(header, hints)
    except ForeignRecordError as fault:
        return Candidates([], error("variant", str(fault), header.place_of(fault.tag)))
    except OptionError as fault:
        return Candidates([], error("game", str(fault), header.place_of("Game")))
    players = seats if seats > 2 else hints.players
    rules, guess = header.text("Rules"), not header.text("Game")
    setups: list[Setup] = []
    failures: list[Diagnostic] = []
    for entry in entries:
        try:
            options = hints.options.get(entry.name, ())
            setups += _setups(entry, rules, position, options, players, guess)
        except PositionError as fault:
            where = header.place_of(position_tag)
            failures.append(error("position", f"the position is wrong: {fault}", where))
        except LattjoError as fault:
            where = header.place_of("Rules") if "Rules" in header.tags else place
            failures.append(error("rules", f"the rules are wrong: {fault}", where))
    if len(entries) == 1:
        return Candidates(setups, failures[0] if failures else None, entries[0])
    setups = _suiting_hints(setups, hints)
    if setups:
        return Candidates(setups, None)
    cause = "no game fits these tags and flags; name the game with a Game tag or --game to see why"
    return Candidates([], error("game", cause, place))


def _suiting_hints(setups: list[Setup], hints: Hints) -> list[Setup]:
    """Leave out the games that the flags can't be about, unless no other is left."""
    most = max(map(len, hints.options.values()), default=0)
    return [
        setup
        for setup in setups
        if hints.players in (None, setup.game.players)
        and len(hints.options.get(setup.entry.name, ())) == most
    ] or setups


def _entries_and_position(header: Header, hints: Hints) -> tuple[list[registry.Entry], str, str]:
    position = "position", header.text("Position")
    if game := header.text("Game"):
        return [registry.find(game)], *position
    tags = header.by_lower_name()
    for entry in hints.entries if tags else ():
        for name in entry.dialect_names:
            if entry.dialect(name).claims(tags):
                tag, start = entry.dialect(name).position(tags) or position
                return [entry], tag, start
    return hints.entries, *position


@lru_cache(maxsize=256)
def _setups(
    entry: registry.Entry,
    rules: str,
    position: str,
    hinted: tuple[tuple[str, Any], ...],
    players: int | None,
    guess_players: bool,
) -> list[Setup]:
    game_class = entry.game_class
    implied = game_class.implied_options(position) if position else {}
    options = {**dict(hinted), **implied, **(parse_rules(rules) if rules else {})}

    def setup(**more: int) -> Setup:
        game = registry.load_game(entry.name, {**options, **more})
        return Setup(entry, game, game.parse_position(position) if position else game.start())

    if "players" in options or "players" not in entry.option_names:
        return [setup()]
    if players:
        return [setup(players=players)]
    usual = setup()
    others = [count for count in game_class.player_counts if count != usual.game.players]
    return [usual, *_those_allowed(setup, others if guess_players else [])]


def _those_allowed(setup: Any, counts: list[int]) -> Iterator[Setup]:
    for count in counts:
        try:
            yield setup(players=count)
        except LattjoError:
            continue


def dialects_to_try(entry: registry.Entry, hints: Hints) -> Iterator[Dialect]:
    if hints.dialect and hints.dialect in entry.dialect_names:
        yield entry.dialect(hints.dialect)
        return
    yield CANONICAL
    if hints.dialect != CANONICAL.name:
        yield from map(entry.dialect, entry.dialect_names)
