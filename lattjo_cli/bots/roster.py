"""Builds a bot from its spec."""

from lattjo_cli.bots.bot import Bot, GreedyBot, RandomBot
from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core import registry
from lattjo_cli.core.game import AnyGame


def default_bot(game: AnyGame) -> BotSpec:
    playouts = registry.playouts_for(game)
    return BotSpec(playouts.default_bot if playouts else "random")


def build_bot(spec: BotSpec, game: AnyGame) -> Bot:
    """Raises a LattjoError if the game has no such bot."""
    if spec.name == "python":
        from lattjo_cli.bots.own import OwnBot

        return OwnBot(game, **dict(spec.settings))
    if spec.name == "random" or game.pure_chance:
        return RandomBot(game)
    if spec.name == "greedy":
        return GreedyBot(game)
    from lattjo_cli.bots.solving import PerfectBot, PuzzleBot, SearchBot

    if game.players == 1:
        if spec.name == "perfect":
            registry.solver_for(game).check_perfect(game.board_to_show())
        return PuzzleBot(game, **dict(spec.settings))
    return PerfectBot(game) if spec.name == "perfect" else SearchBot(game, **dict(spec.settings))
