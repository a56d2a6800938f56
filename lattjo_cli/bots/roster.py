"""Builds a bot from its spec."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any

from lattjo_cli.bots.bot import Bot, GreedyBot, RandomBot
from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame, GameKind
from lattjo_cli.core.wording import plural
from lattjo_cli.search.budget import Budget


def default_bot(game: AnyGame) -> BotSpec:
    playouts = registry.playouts_for(game)
    return BotSpec(playouts.default_bot if playouts else "random")


def build_bot(spec: BotSpec, game: AnyGame, engine_log: str | None = None) -> Bot:
    """Raises a LattjoError if the game has no such bot."""
    settings = {key: value for key, value in spec.settings if key != "name"}
    bot = _bot(spec.name, settings, game, engine_log)
    bot.name = bot.name or spec.label
    return bot


def _bot(kind: str, settings: dict[str, Any], game: AnyGame, engine_log: str | None) -> Bot:
    if kind == "python":
        from lattjo_cli.bots.own import OwnBot

        return OwnBot(game, **settings)
    if kind == "sanmill":
        from lattjo_cli.bots.sanmill import SanmillBot

        return SanmillBot(game, engine_log, **settings)
    if kind == "random" or not game.kind.has_choices:
        return RandomBot(game)
    if kind == "engine":
        from lattjo_cli.bots.ugi import UgiBot

        return UgiBot(game, engine_log, **settings)
    if kind == "greedy":
        return GreedyBot(game)
    if kind == "level":
        from lattjo_cli.bots.levels import LevelBot

        return LevelBot(game, **settings)
    from lattjo_cli.bots.solving import PerfectBot, PuzzleBot, SearchBot
    from lattjo_cli.search.choice import own_solver

    if game.kind is GameKind.PUZZLE and (solver := own_solver(game)):
        if kind == "search":
            return PuzzleBot(game, **settings)
        solver(game).check_perfect(game.board_to_show(), Budget(0))
        return PuzzleBot(game)
    return (PerfectBot if kind == "perfect" else SearchBot)(game, **settings)


def one_each(bots: Sequence[BotSpec], game: AnyGame) -> list[BotSpec]:
    """A bot for each player, or none if none is given."""
    if len(bots) not in (0, 1, game.players):
        cause = f"is given {len(bots)} times for {plural(game.players, 'player')}"
        raise OptionError(f"{cause}; give it once for all, or once an entrant", "bot")
    return (list(bots) * game.players)[: game.players]


def with_its_sources(spec: BotSpec) -> BotSpec:
    """The code goes along, as a worker's files of the same names may hold other code."""
    if not spec.kind.runs_code:
        return spec
    return spec.with_settings(import_module(spec.kind.code).sent_along(dict(spec.settings)))


def files_of(specs: Iterable[BotSpec]) -> list[str]:
    """The user's files that decide how these bots play."""
    coded = (spec for spec in specs if spec.kind.runs_code)
    return [
        file for it in coded for file in import_module(it.kind.code).files_of(dict(it.settings))
    ]
