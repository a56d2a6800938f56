"""Counts a problem's solutions exactly, by meeting in the middle."""

import math
from collections.abc import Iterator
from fractions import Fraction

from lattjo_cli.games.solitaire.search.fronts import COUNTED, Front
from lattjo_cli.games.solitaire.search.problem import Problem

_LARGEST_MODULUS = 2**63 - 1
_ORBIT_SIZES = 24
"""Every number of images that a position can have divides this."""


def count_solutions(problem: Problem) -> int:
    total = _count(problem, 0)
    if total is not None:
        return total
    # Half the count alone has passed 64 bits: count modulo several numbers, and combine.
    most = sum(map(len, problem.board.lines)) ** problem.jumps
    total, product = 0, 1
    for modulus in _coprime_moduli():
        remainder = _count(problem, modulus) or 0
        total += product * ((remainder - total) * pow(product, -1, modulus) % modulus)
        product *= modulus
        if product > most:
            break
    return total


def _coprime_moduli() -> Iterator[int]:
    product = _ORBIT_SIZES
    for candidate in range(_LARGEST_MODULUS, 0, -2):
        if math.gcd(candidate, product) == 1:
            product *= candidate
            yield candidate


def _count(problem: Problem, modulus: int) -> int | None:
    """It gives None if there is no modulus, and a count has overflowed."""
    near = Front(problem, False, COUNTED, modulus)
    far = Front(problem, True, COUNTED, modulus)
    # If the finish is the start with pegs and holes swapped, both searches are the same one.
    is_mirrored = problem.ends(backward=True) == problem.ends(backward=False)
    while near.depth + 1 + far.depth < problem.jumps:
        problem.space.budget.progress("counting", near.depth + far.depth, problem.jumps)
        if is_mirrored and far.depth < near.depth:
            far.levels = list(near.levels)
        else:
            (near if is_mirrored or near.top.size <= far.top.size else far).advance()
    if not modulus and (near.top.overflowed or far.top.overflowed):
        return None
    near, far = sorted((near, far), key=lambda front: front.top.size)
    near.sharpen()
    # A far count is for all of a position's images, and a jump leads to just one of them.
    by_images = near.stepper.count_across(near.top, far.top).items()
    if modulus:
        return int(sum(total * pow(images, -1, modulus) for images, total in by_images) % modulus)
    return int(sum(Fraction(total, images) for images, total in by_images))
