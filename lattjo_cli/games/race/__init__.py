"""The dice race to the pole."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import diagram, editor, encoder, playouts, rivals, rounds, rules, solver
