"""A tournament's pairings and standings, the same for `tournament` and `stats`."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lattjo_cli.analysis.ratings import Pairing, Trial, are_connected, fit_ratings
from lattjo_cli.analysis.statistics import rounded
from lattjo_cli.analysis.tally import MOST_ENTRANTS, Ending, Tally

_DRAWN, _UNFINISHED = 2, 3
"""These follow the two seats' wins, as in `possible_results`."""


def standings_of(names: Sequence[str], tally: Tally) -> dict[str, Any]:
    """Nothing unless the games tie all their players together."""
    results: dict[Pairing, Counter[int]] = defaultdict(Counter)
    met = sorted({each for _, *games in tally.meetings for game in games for each in game[1:]})
    places, trials = {entrant: at for at, entrant in enumerate(met)}, Counter[Trial]()
    for (is_no_trial, *games), times in tally.meetings.items():
        first, second = sorted(places[each] for each in games[0][1:])
        for game in games:
            results[first, second][as_seen_by(met[first], *game)] += times
        if not is_no_trial:
            endings = ((result + 1 if result < _DRAWN else 0, *seated) for result, *seated in games)
            trials[trial_of(endings, places)] += times
    for shared, times in tally.rounds.items():
        if trial := trial_of(shared, places):
            trials[trial] += times
    pairings = {each[0] for trial in trials for each in trial}
    if len(met) > MOST_ENTRANTS or not are_connected(len(met), pairings):
        return {}
    return ranking([names[it] for it in met], results, trials, [tally.forfeits[it] for it in met])


def ranking(
    listed: Sequence[str],
    results: Mapping[Pairing, Counter[int]],
    trials: Counter[Trial] | None,
    forfeits: Sequence[int],
) -> dict[str, Any]:
    """Games must connect the players. With no trials, they are ranked by points alone."""
    results, standings = dict(sorted(results.items())), list[dict[str, Any]]()
    ratings = fit_ratings(len(listed), trials) if trials else [None] * len(listed)
    for at, rating in enumerate(ratings):
        own = [(pair[0] == at, counts) for pair, counts in results.items() if at in pair]
        games_played = sum(counts.total() for _, counts in own)
        points = sum(_points(c) if is_first else c.total() - _points(c) for is_first, c in own)
        standings.append(
            {
                "name": listed[at],
                "games": games_played,
                "points": points,
                "score": rounded(points / games_played),
                "elo": rating and _tenths(rating.elo),
                "ci95": rating and [_tenths(rating.elo + it * rating.margin) for it in (-1, 1)],
                "forfeits": forfeits[at],
            }
        )
    return {
        "standings": sorted(standings, key=lambda each: -each["elo" if trials else "points"]),
        "pairings": [_pairing([listed[a], listed[b]], each) for (a, b), each in results.items()],
    }


def trial_of(endings: Iterable[Ending], places: Mapping[int, int]) -> Trial:
    points: dict[Pairing, list[float]] = defaultdict(list)
    for winner, *seated in endings:
        if len(places.keys() & seated) == 2:
            first, second = sorted(seated)
            won = seated[winner - 1] == first if winner else 0.5
            points[places[first], places[second]].append(won)
    return tuple((key, len(each), sum(each)) for key, each in sorted(points.items()))


def as_seen_by(player: int, result: int, *seated: int) -> int:
    return 1 - result if result < _DRAWN and seated[0] != player else result


def _points(results: Counter[int]) -> float:
    return results[0] + (results[_DRAWN] + results[_UNFINISHED]) / 2


def _tenths(elo: float) -> float:
    return round(elo, 1) + 0.0


def _pairing(names: list[str], results: Counter[int]) -> dict[str, Any]:
    return {
        "players": names,
        "games": results.total(),
        "wins": [results[0], results[1]],
        "draws": results[_DRAWN],
        "unfinished": results[_UNFINISHED],
        "score": rounded(_points(results) / results.total()),
    }
