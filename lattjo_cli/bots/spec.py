"""How a bot is named: `random` or `greedy`."""

from typing import NamedTuple

from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.values import Schema, Value, scalar_text
from lattjo_cli.core.wording import quoted, suggestion

NAMES = ("random", "greedy")


class BotSpec(NamedTuple):
    """Plain data, so that a worker can build the bot for itself."""

    name: str

    def __str__(self) -> str:
        return self.name


class BotValue(Value):
    metavar = "SPEC"

    def parse(self, raw: object) -> BotSpec:
        if isinstance(raw, BotSpec):
            return raw
        name = scalar_text(raw).strip().lower()
        if name not in NAMES:
            raise OptionError(f"there is no bot {quoted(raw)}; {suggestion(name, NAMES)}")
        return BotSpec(name)

    def schema(self) -> Schema:
        return {"enum": list(NAMES)}
