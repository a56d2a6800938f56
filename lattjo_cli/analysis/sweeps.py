"""The figures by which one row of a sweep is chosen over another."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

from lattjo_cli.analysis.leads import at_half_time
from lattjo_cli.analysis.statistics import Z_95, rounded
from lattjo_cli.analysis.summary import Summary

SORT_KEYS = (
    *("gap", "rounds", "lead_changes", "leader_wins"),
    *("plies", "n", "draws", "unfinished", "elo"),
)


def for_choosing(summary: Summary) -> dict[str, Any]:
    seats = summary["seats"]
    gap, ci95 = _largest_gap(seats) if len(seats) > 1 else (None, None)
    rounds = rounded(summary["plies"]["mean"] / len(seats))
    return {"rounds": rounds, "gap": gap, "gap_ci95": ci95}


def _largest_gap(seats: Sequence[Mapping[str, Any]]) -> tuple[float, list[float]]:
    """Any two seats might have been the extremes, so the interval holds for all pairs at once."""
    from statistics import NormalDist

    pairs = list(combinations(seats, 2))
    spread = NormalDist().inv_cdf(1 - 0.025 / len(pairs))
    gaps = [(abs(one["rate"] - two["rate"]), spread * _error(one, two)) for one, two in pairs]
    low, high = max(gap - reach for gap, reach in gaps), max(gap + reach for gap, reach in gaps)
    return rounded(max(gaps)[0]), [rounded(max(low, 0)), rounded(min(high, 1))]


def _error(one: Mapping[str, Any], two: Mapping[str, Any]) -> float:
    """This is the error of a difference. It allows for rounds, and for one's win being a loss."""
    first, second = ((each["ci95"][1] - each["ci95"][0]) / (2 * Z_95) for each in (one, two))
    neither = (1 - one["rate"]) * (1 - two["rate"])
    rivalry = math.sqrt(one["rate"] * two["rate"] / neither) if neither else 1
    return math.sqrt(first**2 + second**2 + 2 * first * second * rivalry)


def in_order(summaries: Sequence[Summary], key: str) -> list[Summary]:
    """Least first, or with a `-` before the key, greatest. Rows that lack it come last."""
    name = key.removeprefix("-")
    values = [(_figure(each, name), each) for each in summaries]
    known = [each for each in values if each[0] is not None]
    known.sort(key=lambda each: _comparable(each[0]), reverse=key != name)
    return [each for _, each in known] + [each for value, each in values if value is None]


def _comparable(value: object) -> tuple[int, Any]:
    if isinstance(value, list):
        return 2, list(map(_comparable, value))
    return (0, value) if isinstance(value, int | float) else (1, str(value))


def _figure(summary: Summary, name: str) -> Any:
    figures = {f"seat{each['seat']}": each["rate"] for each in summary["seats"]}
    figures |= {"plies": summary["plies"]["mean"], "elo": (summary["elo"] or {}).get("difference")}
    figures["leader_wins"] = (at_half_time(summary) or {}).get("rate")
    figures |= summary.get("sweep", {})
    return (summary | summary["rules"] | summary["events"] | figures).get(name)
