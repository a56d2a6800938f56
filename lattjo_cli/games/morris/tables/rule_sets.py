"""The sets of rules that tables can be built for, and which of them fits a game."""

from dataclasses import asdict
from typing import Any, NamedTuple

from lattjo_cli.core.options.rules_tag import format_rules
from lattjo_cli.core.parts import KnownRules, unknown_rules
from lattjo_cli.games.morris.board import board_named
from lattjo_cli.games.morris.options import MorrisRules
from lattjo_cli.games.morris.tables.flags import flags_for

_SOLVED: KnownRules = {
    "board": ("nine", "twelve", "six"),
    "full_board": ("draw", "loss"),
    **dict.fromkeys(("flying", "mixed"), (False, True)),
    "double_mill": ("one",),
    "protected": ("unless_all",),
    "reclose": (True,),
    # The first two only choose among tables, and `draws.py` allows for the others.
    **dict.fromkeys(("variant", "pieces", "repetition", "quiet_limit", "endgame_limit"), ".*"),
    "repetition_counts": ("all", "quiet"),
}


class RuleSet(NamedTuple):
    board: str = "nine"
    flying: bool = True
    mixed: bool = False
    full_board: str = "draw"

    @classmethod
    def of(cls, rules: MorrisRules) -> "RuleSet":
        """Ask `unsolved_rules` whether it fits."""
        return cls(*(getattr(rules, name) for name in cls._fields))

    @property
    def rules(self) -> MorrisRules:
        return MorrisRules(pieces=self.most_pieces, **self._asdict())

    @property
    def points(self) -> int:
        return len(board_named(self.board).points)

    @property
    def most_pieces(self) -> int:
        return self.points // 2

    @property
    def folder(self) -> str:
        """It lies in the folder of all tables, which itself holds those of Nine Men's Morris."""
        name = self.board + ("-mixed" if self.mixed else "") + ("" if self.flying else "-no-flying")
        return "" if name == "nine" else name

    @property
    def label(self) -> dict[str, Any]:
        """Format 1 began with the label's first three keys, so the others have defaults."""
        changed = {it: value for it, value in self._asdict().items() if value != getattr(NINE, it)}
        return {"flying": True, "double_mill": "one", "protected": "unless_all"} | changed

    def build_command(self, pieces: int) -> str:
        return " ".join(["lattjo tables build", *flags_for(self._asdict() | {"pieces": pieces})])


NINE = RuleSet()


def unsolved_rules(rules: MorrisRules) -> str:
    """Those that no tables are known to fit, as the `Rules` tag spells them."""
    return format_rules(unknown_rules(asdict(rules), _SOLVED))
