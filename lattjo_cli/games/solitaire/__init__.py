"""Peg solitaire."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import (
        diagram,
        directions,
        editor,
        letters,
        playouts,
        problems,
        puzzles,
        rivals,
        rowcol,
        rules,
    )
    from . import encoder, solver, warnings
