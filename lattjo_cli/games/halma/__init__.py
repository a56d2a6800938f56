"""Halma, on the star and on the square."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import axial, diagram, diamond, encoder, levels, playouts, puzzles, rivals, rules, solver
