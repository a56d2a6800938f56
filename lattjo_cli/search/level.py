"""How well a level plays: a search, with lapses."""

from typing import NamedTuple


class Level(NamedTuple):
    random: int
    greedy: int
    """Of a thousand moves, so many are those of these two bots."""
    nodes: int
    """Each of the other moves is searched for so many nodes, on average."""
