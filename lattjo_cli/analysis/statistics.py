"""Intervals, tests and descriptions of counts."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

Z_95 = 1.959963984540054
_MOST_BINS = 16
_DIGITS = 10
"""Figures are rounded, so that they print the same wherever they are worked out."""


def rounded(value: float) -> float:
    return float(f"{value:.{_DIGITS}g}")


def student_95(freedom: int) -> float:
    """What stands for `Z_95` where a spread is estimated. From 3 on it is Fisher's expansion."""
    if freedom < 3:
        return (math.tan(0.475 * math.pi), 0.95 / math.sqrt(0.04875))[freedom - 1]
    z = Z_95
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return math.fsum(term / freedom**power for power, term in enumerate(terms))


def widening(trials: int) -> float:
    """A variance must grow by this factor if it comes from the spread between so few trials."""
    if trials < 2:
        return math.inf
    return trials / (trials - 1) * (student_95(trials - 1) / Z_95) ** 2


def wilson(wins: float, games: float) -> tuple[float, float]:
    """The 95% Wilson score interval of a rate."""
    if not games:
        return 0.0, 1.0
    pull = Z_95 * Z_95
    centre = (wins + pull / 2) / (games + pull)
    reach = Z_95 * math.sqrt(wins * (games - wins) / games + pull / 4) / (games + pull)
    low = rounded(centre - reach) if wins else 0.0
    return low, rounded(centre + reach) if wins < games else 1.0


def evenness(wins: Sequence[int], design_effect: float = 1) -> float | None:
    """The chance of wins this uneven between equal seats, by Pearson's test; None if too few."""
    expected = sum(wins) / len(wins)
    if len(wins) < 2 or expected < 5 * max(design_effect, 1):
        return None
    statistic = sum((count - expected) ** 2 for count in wins) / expected
    return rounded(chi_square_tail(statistic and statistic / design_effect, len(wins) - 1))


def chi_square_tail(statistic: float, freedom: int) -> float:
    half = statistic / 2
    order, tail = (0.5, math.erfc(math.sqrt(half))) if freedom % 2 else (1.0, math.exp(-half))
    while order < freedom / 2:
        tail += half**order * math.exp(-half) / math.gamma(order + 1)
        order += 1
    return min(tail, 1.0)


def describe_lengths(lengths: Mapping[int, int]) -> dict[str, Any]:
    """The mean, the sample's standard deviation, and quantiles by nearest rank."""
    games = sum(lengths.values())
    total = sum(length * count for length, count in lengths.items())
    squares = sum(length * length * count for length, count in lengths.items())
    variance = (games * squares - total * total) / (games * (games - 1)) if games > 1 else 0
    ordered = sorted(lengths)
    ranks = list(accumulate(lengths[length] for length in ordered))
    wanted = (games + 1) // 2, games // 2 + 1, -(-95 * games // 100)
    below, above, p95 = (ordered[bisect_left(ranks, rank)] for rank in wanted)
    middle = below + above
    return {
        "mean": rounded(total / games),
        "sd": rounded(math.sqrt(variance)),
        "min": ordered[0],
        "median": middle / 2 if middle % 2 else middle // 2,
        "p95": p95,
        "max": ordered[-1],
    }


def histogram(lengths: Mapping[int, int]) -> list[dict[str, int]]:
    """Games by length, in bins of 1, 2 or 5 times a power of ten."""
    low, high = min(lengths), max(lengths)
    widths = (step * 10**power for power in range(19) for step in (1, 2, 5))
    width = next(each for each in widths if high // each - low // each < _MOST_BINS)
    games = dict.fromkeys(range(low // width, high // width + 1), 0)
    for length, count in lengths.items():
        games[length // width] += count
    return [
        {"from": at * width, "to": (at + 1) * width - 1, "games": count}
        for at, count in games.items()
    ]
