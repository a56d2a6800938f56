"""The PGN of the Sanmill app: our moves, with tags of its own."""

import re
from collections.abc import Mapping

from lattjo_cli.core.wording import folded, quoted
from lattjo_cli.games.morris.board import POINTS
from lattjo_cli.games.morris.foreign import ForeignMorris
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.notation.dialects import ForeignRecordError
from lattjo_cli.notation.record import Record

_VARIANT = "Nine Men's Morris"
_FEN = re.compile(
    r"([o@*]{8})/([o@*]{8})/([o@*]{8}) ([wb]) \w (\w)" + r" (\d{1,2})" * 4 + r"(?: .*)?",
    re.IGNORECASE | re.ASCII,
)


def _position(fen: str) -> str:
    match = _FEN.fullmatch(fen)
    if not match:
        raise ForeignRecordError(
            "fen",
            "can't read the FEN: expected three rings of O, @ and *, the side to move, "
            "the phase, the action, and four counts",
        )
    *rings, side, action = (field.lower() for field in match.groups()[:5])
    if action == "r":
        raise ForeignRecordError("fen", "the FEN stops between a mill and its capture")
    seats = [
        sum(1 << point for point, mark in enumerate("".join(rings)) if mark == piece)
        for piece in "o@"
    ]
    counted = [int(match[6]), int(match[8])]
    if counted != [own.bit_count() for own in seats]:
        drawn = " and ".join(str(own.bit_count()) for own in seats)
        cause = f"the FEN draws {drawn} pieces, but counts {counted[0]} and {counted[1]}"
        raise ForeignRecordError("fen", cause)
    return f"{'/'.join(map(POINTS.format, seats))} {'wb'.index(side) + 1} {match[7]},{match[9]}"


def _fen(state: MorrisState) -> str:
    white, black = state.points
    marks = "".join(
        "O" if white >> point & 1 else "@" if black >> point & 1 else "*" for point in range(24)
    )
    phase = "p p" if state.own_hand else "m s"
    counts = f"{white.bit_count()} {state.hands[0]} {black.bit_count()} {state.hands[1]}"
    side = "wb"[state.turn - 1]
    return f"{marks[:8]}/{marks[8:16]}/{marks[16:]} {side} {phase} {counts} 0 0 0 0 0 0 0 0 1"


class Sanmill(ForeignMorris):
    name = "sanmill"

    def claims(self, tags: Mapping[str, str]) -> bool:
        return "variant" in tags or "fen" in tags

    def position(self, tags: Mapping[str, str]) -> tuple[str, str] | None:
        variant = tags.get("variant", _VARIANT)
        if folded(variant) not in (folded(_VARIANT), "custom"):
            cause = f"the variant {quoted(variant)} is not played here, only {_VARIANT}"
            raise ForeignRecordError("variant", cause)
        return ("fen", _position(tags["fen"])) if tags.get("fen") else None

    def own_tags(self, record: Record, tags: dict[str, str]) -> dict[str, str]:
        plies = sum(1 + len(move.captures) for move in record.line.moves)
        is_custom = record.game.changed_options or tags.get("Variant") == "Custom"
        own = {"Variant": "Custom" if is_custom else _VARIANT, "PlyCount": str(plies)}
        if tags.pop("Position", None):
            own |= {"SetUp": "1", "FEN": _fen(record.start)}
        return own


SANMILL = Sanmill()
