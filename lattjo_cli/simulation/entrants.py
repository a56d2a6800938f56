"""Who takes part in a game."""

from dataclasses import dataclass

from lattjo_cli.bots.clock import ClockSpec, ClockValue
from lattjo_cli.bots.spec import BotSpec, BotValue
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.options.fields import build, describe, option
from lattjo_cli.core.options.values import Positive, Schema, Text, Value


@dataclass(frozen=True)
class Entrant:
    name: str | None = option(None, Text(), "By default the bot's spec.")
    bot: BotSpec | None = option(None, BotValue(), "Who chooses the moves.")
    age: float | None = option(None, Positive("YEARS"), "The youngest takes seat 1.")
    clock: ClockSpec | None = option(None, ClockValue(), "Its own time, for time odds.")

    @property
    def label(self) -> str:
        return " ".join((self.name or (self.bot.label if self.bot else "")).split())


class EntrantValue(Value):
    """A mapping of `name`, `bot`, `age` and `clock`, or just a name."""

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
