"""What the specs of all commands have in common."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError, PositionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import OptionWarning
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.rules_tag import RuleOptions
from lattjo_cli.core.options.values import Choice, Encoding, Path, Position, Switch, Text, Whole
from lattjo_cli.core.wording import listing, quoted


def format_option(*more: str) -> Any:
    return option("text", Choice("text", "json", *more), "How to print the result.")


def jobs_option() -> Any:
    return option(None, Whole(1, 1024), "Cores to use; by default all.")


def leads_option() -> Any:
    return option(False, Switch(), "Count how often an early leader went on to win.")


def exit_zero_option() -> Any:
    return option(False, Switch(), "Exit 0 even if an answer is invalid, impossible or unknown.")


def encoding_option() -> Any:
    return option(None, Encoding(), "That of the input; by default UTF-8, UTF-16 or Windows-1252.")


@dataclass(frozen=True)
class Spec:
    game: str | None = option(None, Text("GAME"), "The game, for records that don't name theirs.")
    rules: tuple[tuple[str, Any], ...] = option(
        (), RuleOptions(), "Rule options, as in 'players: 4, die: 8'."
    )
    output: str | None = option(None, Path(), "Write to this file, if the command succeeds.")
    read_from: tuple[str, ...] = ()
    """The files that its options came from."""

    def check(self) -> None:
        """Raise a LattjoError for all that is wrong and can be known before the job runs."""

    def inputs(self) -> list[str]:
        """The files that it reads."""
        return list(self.read_from)

    def rewritable(self) -> list[str]:
        """Those of them that its output may replace, being the same records."""
        return []

    @property
    def writes_text(self) -> bool:
        return getattr(self, "format", "text") == "text"

    def warnings(self) -> list[OptionWarning]:
        entries = [registry.find(self.game)] if self.game else registry.own_entries()
        rules, position = dict(self.rules), getattr(self, "position", None) or ""
        return [each for entry in entries for each in registry.warnings_of(entry, rules, position)]


@dataclass(frozen=True)
class GameSpec(Spec):
    """This is for a command that takes GAME, and so each of its rule options."""

    position: str | None = option(None, Position(), "Start from this position.")

    @property
    def game_name(self) -> str:
        if not self.game:
            names = listing((entry.name for entry in registry.entries()), "or")
            raise OptionError(f"name a game: {names}")
        return registry.find(self.game).name

    def load(self, position: str | None) -> tuple[AnyGame, Any]:
        """The game, and the state at a position or else at the start."""
        try:
            game = registry.load_game(self.game_name, dict(self.rules), position)
            return game, game.start() if position is None else game.parse_position(position)
        except PositionError as error:
            raise OptionError(f"{quoted(position)}: {error}", "position") from None

    def load_for(self, players: int | None) -> tuple[AnyGame, Any]:
        """The game and its start, for so many players unless the rules or the position say."""
        can_vary = "players" in registry.find(self.game_name).options
        if players and can_vary and not self.position and "players" not in dict(self.rules):
            return replace(self, rules=(*self.rules, ("players", players))).load(None)
        return self.load(self.position)

    def check(self) -> None:
        self.load(self.position)


class Row(NamedTuple):
    """One run of a job, and the values that a sweep gave it."""

    spec: Any
    sweep: dict[str, Any]
