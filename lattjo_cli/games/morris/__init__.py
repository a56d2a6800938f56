"""Nine Men's Morris."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from . import diagram, editor, levels, openspiel, options, playok, playouts, puzzles, rivals
    from . import encoder, fen, rules, sanmill, solver, uci
