"""A Morris ply, and how it is spelled."""

import re
from dataclasses import dataclass, field
from functools import cache

from lattjo_cli.core.errors import UnreadableMoveError
from lattjo_cli.games.morris.board import BIT, NAME

_TOKEN = re.compile(r"(?:([a-z]\d+)-)?([a-z]\d+)(?:x([a-z]\d+))?(?:x([a-z]\d+))?")


@dataclass(frozen=True, slots=True)
class MorrisMove:
    """Points are bits. A placement has no origin. Captures in either order are the same move."""

    origin: int
    target: int
    taken: int
    captures: tuple[int, ...] = field(compare=False, repr=False)

    def __str__(self) -> str:
        origin = f"{NAME[self.origin]}-" if self.origin else ""
        return origin + "x".join(NAME[point] for point in (self.target, *self.captures))


@cache
def morris_move(origin: int, target: int, captures: tuple[int, ...] = ()) -> MorrisMove:
    return MorrisMove(origin, target, sum(captures), captures)


@cache
def read_token(token: str) -> tuple[MorrisMove]:
    match = _TOKEN.fullmatch(token)
    if not match:
        raise UnreadableMoveError("is not a move; Morris moves look like d2, d2-d3 or b2xf6")
    for name in match.groups():
        if name and name not in BIT:
            raise UnreadableMoveError(f"there is no point {name[:9]} on the board")
    origin, target, *captures = (BIT[name] if name else 0 for name in match.groups())
    return (morris_move(origin, target, tuple(filter(None, captures))),)
