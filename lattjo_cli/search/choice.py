"""Picks a game's own solver where that knows the rules, and otherwise a generic one."""

from lattjo_cli.core import registry
from lattjo_cli.core.game import AnyGame, GameKind
from lattjo_cli.search.solver import Solver


def own_solver(game: AnyGame) -> type[Solver] | None:
    return registry.find(game.name).solver.fitting(game)


def solver_for(game: AnyGame) -> Solver:
    if own := own_solver(game):
        return own(game)
    from lattjo_cli.search.chance import ChanceSolver
    from lattjo_cli.search.generic import GenericSolver, PuzzleSolver

    if game.has_chance:
        return ChanceSolver(game)
    return PuzzleSolver(game) if game.kind is GameKind.PUZZLE else GenericSolver(game)
