"""`rules`: the rules in force."""

from dataclasses import dataclass
from typing import Any

from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.jobs.specs import GameSpec, format_option


@dataclass(frozen=True)
class RulesSpec(GameSpec):
    format: str = format_option("svg")

    def check(self) -> None:
        if self.game or self.rules or self.position or self.format == "svg":
            self.game_and_start()

    def game_and_start(self) -> tuple[AnyGame, Any]:
        """A board that was drawn with no start still has rules, and is shown empty."""
        game = (
            registry.load_game(self.game_name, dict(self.rules)) if self.position is None else None
        )
        try:
            return self.load(self.position)
        except OptionError:
            if game is None:
                raise
            return game, game.parse_position("-")
