"""Ratings of many players, fitted to all their games at once.

The model is Bradley and Terry's, with a draw as half a point. Firth's correction, which adds about
one drawn game for each player, keeps a clean sweep finite. The intervals are a sandwich estimate
over openings, so they assume nothing about draws or about what a shared opening does.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from lattjo_cli.analysis.statistics import Z_95, widening

Pairing = tuple[int, int]
Trial = tuple[tuple[Pairing, int, float], ...]
"""Games that belong together: each pairing's number of them, and its first player's points."""
Matrix = list[list[float]]

_ELO = 400 / math.log(10)
_LONGEST_STEP = 1.0
_MOST_STEPS = 200
_SUPPOSED_SPREAD = 2
"""Few trials may agree by luck alone, so each added game counts as so many decisive ones."""


class Rating(NamedTuple):
    elo: float
    margin: float


class _Fit(NamedTuple):
    strengths: list[float]
    added: Mapping[Pairing, float]
    """Firth's games."""
    inverse: Matrix


def are_connected(players: int, pairings: Collection[Pairing]) -> bool:
    reached = {0}
    for _ in range(players):
        reached.update(*(pairing for pairing in pairings if not reached.isdisjoint(pairing)))
    return len(reached) == players


def fit_ratings(players: int, trials: Counter[Trial]) -> list[Rating]:
    """Their mean is 0. All must be connected by games."""
    fit, count = _fitted(players, trials), trials.total()
    rates = {key: _expected(fit.strengths, *key) for key in fit.added}
    ordered = sorted(trials.items())
    are_shared = any(len(trial) > 1 for trial in trials)
    # The fit itself uses up some of the spread.
    inflation = 1 if are_shared else (count + 1) / (count + 2 - players)
    ratings = []
    for strength, row in zip(fit.strengths, fit.inverse, strict=True):
        # A point too many in a pairing moves this player's strength by its lever.
        levers = {(first, second): row[first] - row[second] for first, second in rates}
        spread = sum(
            times * sum(levers[key] * (won - games * rates[key]) for key, games, won in trial) ** 2
            for trial, times in ordered
        )
        variance = inflation * spread + sum(
            levers[key] ** 2 * fit.added[key] * _supposed(rate) for key, rate in rates.items()
        )
        if are_shared:
            # No trial varies more than if all its games were decisive, and went the same way.
            swings = {key: abs(levers[key]) * math.sqrt(it * (1 - it)) for key, it in rates.items()}
            most = sum(
                times * sum(swings[key] * games for key, games, _ in trial) ** 2
                for trial, times in ordered
            )
            variance = min(variance * widening(count), max(most, variance))
        ratings.append(Rating(_ELO * strength, _ELO * Z_95 * math.sqrt(variance)))
    return ratings


def _supposed(rate: float) -> float:
    """The spread of an added game."""
    return (rate**2 + (1 - rate) ** 2) / 2 * (1 + (_SUPPOSED_SPREAD - 1) * 4 * rate * (1 - rate))


def _expected(strengths: list[float], first: int, second: int) -> float:
    return 1 / (1 + math.exp(strengths[second] - strengths[first]))


def _fitted(players: int, trials: Counter[Trial]) -> _Fit:
    """It fits the ratings by Newton's method."""
    games: Counter[Pairing] = Counter()
    points: dict[Pairing, float] = defaultdict(float)
    for trial, times in trials.items():
        for key, played, won in trial:
            games[key] += played * times
            points[key] += won * times
    pairings = sorted(games)
    strengths, added = [0.0] * players, dict.fromkeys(pairings, (players - 1) / len(pairings))
    for _ in range(_MOST_STEPS):
        rates = {key: _expected(strengths, *key) for key in pairings}
        weights = {
            key: (games[key] + added[key]) * rate * (1 - rate) for key, rate in rates.items()
        }
        inverse, surplus = _inverse_laplacian(players, weights), [0.0] * players
        for (a, b), rate in rates.items():
            added[a, b] = weights[a, b] * (inverse[a][a] + inverse[b][b] - 2 * inverse[a][b])
            excess = points[a, b] - games[a, b] * rate + added[a, b] * (0.5 - rate)
            surplus[a] += excess
            surplus[b] -= excess
        steps = [math.fsum(map(float.__mul__, row, surplus)) for row in inverse]
        longest = max(map(abs, steps))
        if longest < 1e-9:
            break
        scale = min(_LONGEST_STEP / longest, 1)
        strengths = [old + scale * step for old, step in zip(strengths, steps, strict=True)]
    return _Fit(strengths, added, inverse)


def _inverse_laplacian(size: int, weights: Mapping[Pairing, float]) -> Matrix:
    """Only differences are known, so a constant is added, which pins the mean."""
    rows = [[1.0] * size + [float(row == at) for at in range(size)] for row in range(size)]
    for (first, second), weight in weights.items():
        for one, other in (first, second), (second, first):
            rows[one][one] += weight
            rows[one][other] -= weight
    for at in range(size):
        # Outside these columns the pivot's row has only zeros.
        live = slice(at, size + at + 1)
        pivot = rows[at][live] = [each / rows[at][at] for each in rows[at][live]]
        for other, row in enumerate(rows):
            if other != at:
                factor = row[at]
                row[live] = [each - factor * by for each, by in zip(row[live], pivot, strict=True)]
    return [row[size:] for row in rows]
