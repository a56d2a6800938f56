"""How much stronger one of two players is, from pairs of games with the seats swapped.

A pair gives the first player 0 to 4 half points. Both the interval and the sequential test rest on
the empirical likelihood of a mean score, which assumes nothing of how often games are drawn, and
holds up when every pair ends alike.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

from lattjo_cli.analysis.statistics import Z_95, rounded

Pairs = Sequence[int]
"""How many pairs gave 0, 1, 2, 3 and 4 half points."""

_SPRT_BOUND = math.log(0.95 / 0.05)


def _crossing(is_below: Callable[[float], bool], low: float, high: float) -> float:
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if is_below(middle) else (low, middle)
    return (low + high) / 2


def _misfit(pairs: Pairs, score: float) -> float:
    """The log-likelihood falls by this much if the true mean score must be this one."""
    gaps = [(count, halves / 4 - score) for halves, count in enumerate(pairs) if count]
    tilt = _crossing(
        lambda each: sum(count * gap / (1 + each * gap) for count, gap in gaps) > 0,
        -(1 - 1e-12) / (1 - score),
        (1 - 1e-12) / score,
    )
    return sum(count * math.log1p(tilt * gap) for count, gap in gaps)


def _elo(score: float) -> float | None:
    return round(400 * math.log10(score / (1 - score)), 2) + 0.0 if 0 < score < 1 else None


def elo_summary(pairs: Pairs) -> dict[str, Any]:
    """None stands for an infinite figure."""
    score = sum(halves * count for halves, count in enumerate(pairs)) / (4 * sum(pairs))
    most = Z_95 * Z_95 / 2
    low = _crossing(lambda each: _misfit(pairs, each) > most, 0, score) if score > 0 else 0
    high = _crossing(lambda each: _misfit(pairs, each) < most, score, 1) if score < 1 else 1
    return {
        "difference": _elo(score),
        "ci95": [_elo(low), _elo(high)],
        "score": rounded(score),
        "pairs": sum(pairs),
        "pentanomial": list(pairs),
    }


def sprt_summary(pairs: Pairs, bounds: tuple[float, float]) -> dict[str, Any]:
    """Wald's test of the two Elo differences, with a 5% chance of each error."""
    weak, strong = (_misfit(pairs, 1 / (1 + 10 ** (-each / 400))) for each in bounds)
    ratio = weak - strong
    return {
        "elo0": bounds[0],
        "elo1": bounds[1],
        "llr": round(ratio, 3) + 0.0,
        "bound": round(_SPRT_BOUND, 3),
        "accepted": "elo1" if ratio >= _SPRT_BOUND else "elo0" if ratio <= -_SPRT_BOUND else None,
    }
