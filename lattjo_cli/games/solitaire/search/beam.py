"""Beam search: only the best positions of each level go on, so its failure proves nothing."""

from typing import Any, NamedTuple

from lattjo_cli.core.points import indices
from lattjo_cli.games.solitaire.board import Board, Jump
from lattjo_cli.games.solitaire.search.fronts import Front, join
from lattjo_cli.games.solitaire.search.problem import kernel


class Penalties(NamedTuple):
    """Penalties for what makes a position hard to clear."""

    spread: float
    """Each peg costs this, times its squared distance from the middle of the board."""
    astray: float
    """Each peg also costs this, times its squared distance from the finish."""
    corner: float
    """Each peg that can't be jumped over costs this."""
    edge: int
    """Each peg beside an empty hole costs this."""
    jump: int
    """Each jump that is open costs this."""
    move: int = 0
    """Each move that has been made costs this."""
    region: int = 0
    """Each region that is still owed a move costs this."""


def _squared_distances(board: Board, holes: list[int]) -> list[float]:
    row, column = (sum(board.cells[hole][at] for hole in holes) / len(holes) for at in (0, 1))
    skew = 1 if board.triangular else 0
    return [
        (r - row) ** 2 + (c - column) ** 2 - skew * (r - row) * (c - column) for r, c in board.cells
    ]


def trimmer_for(front: Front, penalties: Penalties) -> Any:
    problem, board, backward = front.problem, front.problem.board, front.backward
    finish = [hole for target in problem.targets(backward) for hole in indices(target)]
    from_middle = _squared_distances(board, list(range(len(board.cells))))
    from_finish = _squared_distances(board, finish) if finish else from_middle
    middles = {jump.over for jump in board.jumps}
    per_hole = [
        round(
            penalties.spread * middle
            + penalties.astray * away
            + penalties.corner * (hole not in middles)
        )
        for hole, (middle, away) in enumerate(zip(from_middle, from_finish, strict=True))
    ]
    return kernel(board, "trimming").Trimmer(
        problem.space, board, front.stepper.bounds_in_use, per_hole, *penalties[3:]
    )


def beam(near: Front, far: Front, width: int, penalties: Penalties) -> list[Jump] | None:
    """Run on from the levels of `near` to meet those of `far`. Neither is changed."""
    problem = near.problem
    trimmer = trimmer_for(near, penalties)
    front = near.branch(width)
    far_depth = min(far.depth, problem.jumps - 1 - front.depth)
    while front.top.size and front.depth + 1 + far_depth < problem.jumps:
        if front.top.size > width:
            front.levels[-1] = trimmer.best(front.top, width)
        front.sharpen()
        front.levels.append(front.following())
    return join(front, far, far_depth) if front.top.size else None
