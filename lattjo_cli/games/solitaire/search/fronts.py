"""A search by levels from one end of a problem, and the way back through its levels."""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from lattjo_cli.games.solitaire.board import Jump
from lattjo_cli.games.solitaire.search.problem import Problem, kernel

REACHED, COUNTED, FEWEST = 1, 2, 3
"""What levels keep of a position: nothing more, the ways to it, or the fewest moves to it."""

_POSITIONS_PER_ATTEMPT = 400
"""An attempt to derive a pagoda costs about as much as this many positions do."""
_WORTH_A_THREAD, _NEARLY_EVEN = 100_000, 1.7
_WIDE, _KEPT_EVERY = 100_000, 3
"""A search for the fewest moves keeps every third of its wide levels. That shows the way back."""


class Front:
    """The levels so far of a search from one end."""

    def __init__(
        self, problem: Problem, backward: bool, kind: int, modulus: int = 0, most_moves: int = 0
    ) -> None:
        """Levels of the kind FEWEST keep only what may be part of a solution in `most_moves`."""
        self.problem, self.backward, self._most_moves = problem, backward, most_moves
        self.stepper = kernel(problem.board, "steps").Stepper(problem.space, backward)
        if kind == FEWEST:
            self.stepper.use_bounds(most_moves, *problem.bounds(backward))
        first = kernel(problem.board, "levels").Level(problem.space, kind, 0, modulus)
        for end in problem.ends(backward):
            first.add(end)
        self.levels = [first]
        self._growth = 8.0

    @property
    def top(self) -> Any:
        return self.levels[-1]

    @property
    def depth(self) -> int:
        return len(self.levels) - 1

    def branch(self, width: int) -> "Front":
        """A front that goes its own way from the first level that is wider than `width`."""
        branch = Front(self.problem, self.backward, self.top.kind, 0, self._most_moves)
        narrow = sum(1 for _ in takewhile(lambda it: not it or it.size <= width, self.levels))
        branch.levels = self.levels[: min(narrow + 1, self.problem.jumps)]
        return branch

    def sharpen(self, far: "Front | None" = None) -> None:
        """Fit the pruning to the top level, and to that of the search from the other end."""
        size, problem = self.top.size, self.problem
        # A search for the fewest moves goes over the same levels again, and keeps its pagodas.
        worth = size // 3 if self.top.kind == FEWEST else size
        attempts = min(worth // _POSITIONS_PER_ATTEMPT, 300)
        if attempts >= 10:
            parents = self.top.sample(min(4 * attempts, 600))
            sample = [child for parent in parents for child in problem.children(parent)]
            best = problem.pagodas(self.backward).best_against(
                sample, attempts, problem.space.budget
            )
            self.stepper.use_pagodas(best)
            if far:
                # A bound on moves leaves less to gain, so it is worth only a look at a small level.
                small = takewhile(lambda it: 8 * it.size <= size, filter(None, far.levels))
                *_, level = (far.levels[0], *small) if self.top.kind == FEWEST else far.levels
                self.stepper.aim_at(level)

    def following(self) -> Any:
        """The next level, which is not yet added."""
        size = self.top.size
        level = self.stepper.step(self.top, int(size * self._growth))
        # Levels grow ever more slowly, so the last ratio leaves room enough.
        self._growth = level.size / max(size, 1)
        return level

    def advance(self, prune: bool = True) -> None:
        if prune:
            self.sharpen()
        level = self.following()
        is_spare = self.top.size > _WIDE and self.depth % _KEPT_EVERY
        if level.kind == COUNTED or (level.kind == FEWEST and is_spare):
            self.levels[-1] = None
        self.levels.append(level)
        level.shrink()

    def way_to(self, pegs: int, depth: int, joint: int | None) -> tuple[int, list[Jump]]:
        """The best way to a position of a level: where it begins, and its jumps, last first.

        `joint` is the hole at which a move could run on into what follows.
        """
        way = []
        for at in range(depth, 0, -1):
            _, jump = min(self._arrivals(pegs, at, joint))
            way.append(jump)
            pegs, joint = pegs ^ jump.flips, self.joints(jump)[0]
        return pegs, way

    def _arrivals(self, pegs: int, depth: int, joint: int | None) -> Iterator[tuple[int, Jump]]:
        """The jumps that lead to a position, with the moves that end before what follows it."""
        level = self.levels[depth - 1]
        for jump, line, target in self.problem.masks:
            if pegs & line == target:
                near, far = self.joints(jump)
                if not level:
                    before = [moves for moves, _ in self._arrivals(pegs ^ line, depth - 1, near)]
                else:
                    found = level.find(pegs ^ line)
                    before = [found[0] - (found[1] >> near & 1)] if found else []
                if before:
                    yield min(before) + (far != joint), jump

    def joints(self, jump: Jump) -> tuple[int, int]:
        """The holes at which a jump joins the one before it in this search, and the one after."""
        return (jump.target, jump.origin) if self.backward else (jump.origin, jump.target)


def join(near: Front, far: Front, far_depth: int) -> list[Jump] | None:
    """The best solution through the top level of one front and a level of the other."""
    problem = near.problem
    near.sharpen()
    bridge = near.stepper.bridge(near.top, far.levels[far_depth])
    if not bridge:
        return None
    _, parent, child = bridge
    jump = problem.jump_between(parent, child)
    near_joint, far_joint = near.joints(jump)
    near_end, near_way = near.way_to(parent, near.depth, near_joint)
    far_end, far_way = far.way_to(problem.board.full ^ child, far_depth, far_joint)
    line = [*reversed(near_way), jump, *far_way]
    if near.backward:
        return problem.fitted(far_end, line[::-1], problem.board.full ^ near_end)
    return problem.fitted(near_end, line, problem.board.full ^ far_end)


def _advance_both(*fronts: Front) -> None:
    """The steps are the same with one core or two, so the answer is too."""
    from lattjo_cli.parallel.pools import Pool, ThreadPool

    budget = fronts[0].problem.space.budget
    pool, is_stopped = ThreadPool(2) if budget.threads > 1 else Pool(), budget.is_stopped
    try:
        list(pool.map(lambda front: front.advance(prune=False), fronts))
    finally:
        # After Ctrl-C or a limit, the other thread must not go on to the end of its level.
        budget.is_stopped = lambda: True
        pool.close()
        budget.is_stopped = is_stopped


def meet(first: Front, second: Front, widest: float) -> bool:
    """Advance the narrower of two fronts, while that is no wider than `widest`.

    Returns whether the search is complete: only one jump parts them, or one has died out.
    """
    while (
        first.top.size and second.top.size and first.depth + 1 + second.depth < first.problem.jumps
    ):
        narrower, wider = sorted((first, second), key=lambda front: front.top.size)
        if narrower.top.size > widest:
            return False
        has_room = first.depth + 2 + second.depth < first.problem.jumps
        is_even = _WORTH_A_THREAD < wider.top.size < _NEARLY_EVEN * narrower.top.size
        if has_room and is_even and wider.top.kind == FEWEST:
            narrower.sharpen(wider)
            wider.sharpen(narrower)
            _advance_both(narrower, wider)
        else:
            narrower.sharpen(wider)
            narrower.advance(prune=False)
    return True


def conclude(first: Front, second: Front) -> list[Jump] | None:
    """The best solution of a search that is complete."""
    if not (first.top.size and second.top.size):
        return None
    near, far = sorted((first, second), key=lambda front: front.top.size)
    return join(near, far, far.depth)
