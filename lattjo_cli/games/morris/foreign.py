"""What the Morris dialects that we write have in common."""

from lattjo_cli.core.options import format_rules
from lattjo_cli.notation.dialects import Dialect
from lattjo_cli.notation.record import Record

_COLOURS = {"Player1": "White", "Player2": "Black"}


class ForeignMorris(Dialect):
    """Tags that the other program doesn't know are written all the same, and we read them back."""

    writable = True

    def own_tags(self, record: Record, tags: dict[str, str]) -> dict[str, str]:
        """The tags that name the dialect. Those that they stand for are taken out of `tags`."""
        raise NotImplementedError

    def write_tags(self, record: Record, tags: dict[str, str]) -> dict[str, str]:
        kept = {_COLOURS.get(name, name): value for name, value in tags.items() if name != "Game"}
        own = self.own_tags(record, kept)
        spelling = {name.lower(): name for name in own}
        return {spelling.get(name.lower(), name): value for name, value in kept.items()} | own

    def losses(self, record: Record) -> list[str]:
        rules = format_rules(record.game.changed_options)
        return [f"the rules '{rules}'"] if rules else []
