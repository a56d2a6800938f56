"""Counts the legal sequences of plies from a position."""

from functools import lru_cache
from typing import Any

from lattjo_cli.core import registry
from lattjo_cli.core.game import AnyGame

_REMEMBERED = 1 << 19


def perft(game: AnyGame, state: Any, depth: int, use_kernel: bool = True) -> int:
    """The engine walks the top of the tree, and the kernel, if there is one, counts the twigs."""
    playouts = registry.playouts_for(game) if use_kernel else None
    twig_depth = playouts.perft_depth if playouts else 0

    @lru_cache(maxsize=_REMEMBERED)
    def count(state: Any, depth: int) -> int:
        if playouts and depth <= twig_depth:
            return int(playouts.kernel_at(state).perft(depth))
        moves = game.legal_moves(state)
        if depth == 1:
            return len(moves)
        return sum([count(game.play(state, move), depth - 1) for move in moves])

    return count(state, depth) if depth else 1
