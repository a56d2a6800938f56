"""The kinds of bot: whether each runs a user's code, and whether it varies its play."""

from typing import NamedTuple


class BotKind(NamedTuple):
    varies: bool | None
    """Whether its play differs from game to game. It is None if only a trial can show."""
    code: str = ""
    """If it runs a user's code: the module with `files_of` and `sent_along` for its settings."""
    scores: bool = False
    """Whether it can say how good its position is."""

    @property
    def runs_code(self) -> bool:
        return bool(self.code)


HUMAN = "human"
KINDS = {
    "random": BotKind(varies=True),
    "greedy": BotKind(varies=True),
    "search": BotKind(varies=False, scores=True),
    "perfect": BotKind(varies=True, scores=True),
    "level": BotKind(varies=True, scores=True),
    "python": BotKind(varies=None, code="lattjo_cli.bots.own"),
    "engine": BotKind(varies=None, code="lattjo_cli.bots.program", scores=True),
    "sanmill": BotKind(varies=None, code="lattjo_cli.bots.program"),
    HUMAN: BotKind(varies=True),
}
