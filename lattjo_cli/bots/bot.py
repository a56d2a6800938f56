"""What a bot is, and the two simplest."""

from abc import ABC, abstractmethod
from typing import Any

from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator


class Bot(ABC):
    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def check(self, start: Any) -> None:  # noqa: B027 - most bots play any position
        """Raise a LattjoError if it can't play a game from here."""

    def forget(self) -> None:  # noqa: B027 - most bots remember nothing
        """A new game begins, which must not depend on the last."""

    @abstractmethod
    def choose(self, state: Any, generator: Generator) -> Any:
        """A move in a game that is not over. All its chance comes from the generator."""


class RandomBot(Bot):
    def choose(self, state: Any, generator: Generator) -> Any:
        moves = self.game.legal_moves(state)
        return moves[generator.below(len(moves))]


class GreedyBot(Bot):
    def __init__(self, game: AnyGame) -> None:
        entry = registry.find(game.name)
        if not entry.has("playouts"):
            raise OptionError(f"{game.name} has no greedy bot; use random", "bot")
        self._playouts = entry.part("playouts")(game)
        self._playouts.require()

    def choose(self, state: Any, generator: Generator) -> Any:
        return self._playouts.greedy(state, generator)
