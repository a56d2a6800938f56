"""Builds a bot from its spec."""

from collections.abc import Callable
from typing import Any

from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator

Bot = Callable[[Any, Generator], Any]
"""Chooses a move in a state. All its chance comes from the generator."""


def default_bot(game: AnyGame) -> BotSpec:
    playouts = registry.playouts_for(game)
    return BotSpec(playouts.default_bot if playouts else "random")


def random_bot(game: AnyGame) -> Bot:
    def choose(state: Any, generator: Generator) -> Any:
        moves = game.legal_moves(state)
        return moves[generator.below(len(moves))]

    return choose


def build_bot(spec: BotSpec, game: AnyGame) -> Bot:
    """Raises a LattjoError if the game has no such bot."""
    if spec.name == "random" or game.pure_chance:
        return random_bot(game)
    entry = registry.find(game.name)
    if not entry.has("playouts"):
        raise OptionError(f"{game.name} has no greedy bot; use random", "bot")
    playouts = entry.part("playouts")(game)
    playouts.require()
    greedy: Bot = playouts.greedy
    return greedy
