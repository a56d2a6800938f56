"""Who takes part in a game."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from lattjo_cli.bots.spec import BotSpec, BotValue
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.options import build, describe, option
from lattjo_cli.core.values import Positive, Schema, Text, Value
from lattjo_cli.core.wording import plural


@dataclass(frozen=True)
class Entrant:
    name: str | None = option(None, Text(), "By default the bot's spec.")
    bot: BotSpec | None = option(None, BotValue(), "Who chooses the moves.")
    age: float | None = option(None, Positive("YEARS"), "The youngest takes seat 1.")


class EntrantValue(Value):
    """A mapping of `name`, `bot` and `age`, or just a name."""

    def parse(self, raw: object) -> Entrant:
        if isinstance(raw, Entrant):
            return raw
        if not isinstance(raw, dict):
            return Entrant(Text().parse(raw))
        try:
            return build(Entrant, raw)
        except OptionError as error:
            line = getattr(raw, "lines", {}).get(error.option)
            raise OptionError(str(error), line=line) from None

    def schema(self) -> Schema:
        keys = {
            name: {**each.value.schema(), "description": each.help}
            for name, each in describe(Entrant).items()
        }
        mapping = {"type": "object", "properties": keys, "additionalProperties": False}
        return {"anyOf": [mapping, {"type": "string"}]}


def one_each(bots: Sequence[BotSpec], game: AnyGame) -> list[BotSpec]:
    """A bot for each player, or none if none is given."""
    if len(bots) not in (0, 1, game.players):
        cause = f"is given {len(bots)} times for {plural(game.players, 'player')}"
        raise OptionError(f"{cause}; give it once for all, or once an entrant", "bot")
    return (list(bots) * game.players)[: game.players]


def draw_seed() -> int:
    """Small enough to type, and for any reader of JSON to hold."""
    return int.from_bytes(os.urandom(4))
