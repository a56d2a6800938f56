"""The named boards, and the classic figures on the English one."""

from typing import NamedTuple

from lattjo_cli.games.solitaire.drawing import Cell


class NamedBoard(NamedTuple):
    widths: tuple[int, ...]
    vacancy: str = ""
    finish: str = ""
    """Without them, the position classes choose a problem."""
    triangular: bool = False
    indents: tuple[int, ...] = ()
    """Each row is indented by this much, unless the rows are centred."""

    @property
    def cells(self) -> tuple[Cell, ...]:
        widest = max(self.widths)
        indents = self.indents or [0 if self.triangular else (widest - w) // 2 for w in self.widths]
        return tuple(
            (row, column + indents[row])
            for row, width in enumerate(self.widths)
            for column in range(width)
        )


CLASSICS = {
    "english": NamedBoard((3, 3, 7, 7, 7, 3, 3), "d4", "d4"),
    "french": NamedBoard((3, 5, 7, 7, 7, 5, 3), "c1", "e7"),
    "wiegleb": NamedBoard((3, 3, 3, 9, 9, 9, 3, 3, 3), "e5", "e5"),
    "asymmetric": NamedBoard(
        (3, 3, 3, 8, 8, 8, 3, 3), "d5", "d5", indents=(2, 2, 2, 0, 0, 0, 2, 2)
    ),
    "diamond": NamedBoard((1, 3, 5, 7, 9, 7, 5, 3, 1), "d2", "f2"),
    "square6": NamedBoard((6, 6, 6, 6, 6, 6), "a1", "a1"),
    "triangle5": NamedBoard((1, 2, 3, 4, 5), "a1", "a1", triangular=True),
    "triangle6": NamedBoard((1, 2, 3, 4, 5, 6), "a1", "a1", triangular=True),
}
"""Drawings and records that don't name their board are compared with these."""


def _hexagon(side: int) -> NamedBoard:
    rows = range(1 - side, side)
    widths, indents = (2 * side - 1 - abs(row) for row in rows), (max(row, 0) for row in rows)
    return NamedBoard(tuple(widths), triangular=True, indents=tuple(indents))


FAMILIES = {
    **{f"triangle{n}": NamedBoard(tuple(range(1, n + 1)), triangular=True) for n in range(4, 16)},
    **{f"square{n}": NamedBoard((n,) * n) for n in range(3, 12)},
    **{f"hexagon{n}": _hexagon(n) for n in range(3, 8)},
}
BOARDS = {name: it for name, it in CLASSICS.items() if name not in FAMILIES}
BOARDS |= {name: CLASSICS.get(name, it) for name, it in FAMILIES.items()}
OTHER_NAMES = {"european": "french", "triangle": "triangle5", "asymmetrical": "asymmetric"}

PATTERNS = {
    "cross": "c3,d2,d3,d4,d5,e3",
    "plus": "b4,c4,d2,d3,d4,d5,d6,e4,f4",
    "fireplace": "c1,c2,c3,c4,d1,d2,d3,e1,e2,e3,e4",
    "pyramid": "a5,b4,b5,c3,c4,c5,d2,d3,d4,d5,e3,e4,e5,f4,f5,g5",
    "arrow": "b3,c2,c3,c6,c7,d1,d2,d3,d4,d5,d6,d7,e2,e3,e6,e7,f3",
    "diamond": "a4,b3,b4,b5,c2,c3,c4,c5,c6,d1,d2,d3,d5,d6,d7,e2,e3,e4,e5,e6,f3,f4,f5,g4",
}
