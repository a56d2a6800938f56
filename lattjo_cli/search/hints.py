"""The values of moves in words."""

from collections.abc import Mapping
from typing import Any

from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.points import natural_order

# A contest's moves have a value's name, and a puzzle's say whether they can still win.
_LABELS = {
    "win": "wins",
    True: "can still win",
    "draw": "draws",
    "loss": "loses",
    False: "loses",
    None: "not proved",
}


def hints_in_words(game: AnyGame, state: Any, hints: Mapping[Any, str | bool | None]) -> list[str]:
    remarks = []
    for value, label in _LABELS.items():
        tokens = [game.format_move(state, move) for move in hints if hints[move] == value]
        if tokens:
            remarks.append(f"{label}: {' '.join(sorted(tokens, key=natural_order))}")
    return remarks
