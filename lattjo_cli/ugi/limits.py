"""What a `go` command allows."""

import re
from typing import NamedTuple

from lattjo_cli.bots.clock import Clock, TimeControl
from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.wording import quoted
from lattjo_cli.search.budget import DEPTH, NODES

_SECONDS_TO_ANSWER = 0.003
"""Kept back from a move's time, as a search notices its end a little late."""


class Limits(NamedTuple):
    depth: int | None
    nodes: int | None
    seconds: float | None
    is_infinite: bool


def limits_of(words: list[str], seat: int) -> Limits:
    """Words that it doesn't know are passed over, as UCI has it."""
    figures: dict[str, int] = {}
    for name, figure in zip(words, [*words[1:], ""], strict=False):
        if re.fullmatch(r"depth|nodes|movetime|movestogo|p\d+(?:time|inc)", name):
            if not re.fullmatch(r"-?[0-9]{1,18}", figure):
                raise LattjoError(f"{name} needs a whole number, not {quoted(figure)}")
            figures[name] = max(int(figure), 0 if name.endswith(("inc", "togo")) else 1)
    times = []
    if "movetime" in figures:
        seconds = figures["movetime"] / 1000
        times.append(max(seconds - _SECONDS_TO_ANSWER, seconds / 2))
    if left := figures.get(f"p{seat}time"):
        increment, moves = figures.get(f"p{seat}inc", 0) / 1000, figures.get("movestogo", 0)
        clock = Clock([TimeControl(left / 1000, increment, moves=moves)])
        clock.start(1)
        times.append(clock.allotment)
    return Limits(
        min(figures.get("depth", 0), DEPTH.high) or None,
        min(figures.get("nodes", 0), NODES.high) or None,
        min(times, default=None),
        "infinite" in words,
    )
