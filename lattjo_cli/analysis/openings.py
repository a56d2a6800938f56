"""The first plies of games, and how those games ended."""

from collections import Counter
from collections.abc import Iterable
from heapq import nsmallest
from typing import Any

from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.checked import GoodRecord
from lattjo_cli.notation.results import DRAW, UNFINISHED, win
from lattjo_cli.notation.tracer import tracer_for

_Opening = tuple[list[str], dict[str, int], bytes]
"""Its tokens, games by their results, and the identity that it shares with its images."""


def outcomes(results: Counter[str], players: int) -> dict[str, Any]:
    return {
        "n": results.total(),
        "wins": [results[win(seat + 1, players)] for seat in range(players)],
        "draws": results[DRAW],
        "unfinished": results[UNFINISHED],
    }


class Openings:
    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self._openings: dict[bytes, _Opening] = {}
        """Each opening is kept under its identity."""

    def add(self, records: Iterable[GoodRecord], plies: int) -> None:
        tracer, openings = tracer_for(self._game), self._openings
        for record in (each for each in records if each.plies >= plies):
            if (key := tracer.identity(record, plies, False)) not in openings:
                openings[key] = (
                    tracer.tokens(record, plies),
                    {},
                    tracer.identity(record, plies, True),
                )
            results = openings[key][1]
            results[record.result] = results.get(record.result, 0) + 1

    def merge(self, later: "Openings") -> None:
        for key, opening in later._openings.items():
            _join(self._openings, key, opening)

    def commonest(self, most: int, symmetric: bool) -> list[dict[str, Any]]:
        """With `symmetric`, an opening's images are counted under the commonest of them."""
        merged = {} if symmetric else self._openings
        for tokens, results, image in (
            sorted(self._openings.values(), key=_rank) if symmetric else ()
        ):
            _join(merged, image, (tokens, dict(results), image))
        return [
            {"moves": tokens, **outcomes(Counter(results), self._game.players)}
            for tokens, results, _ in nsmallest(most, merged.values(), key=_rank)
        ]


def _join(openings: dict[bytes, _Opening], key: bytes, opening: _Opening) -> None:
    if (known := openings.setdefault(key, opening)) is not opening:
        for result, games in opening[1].items():
            known[1][result] = known[1].get(result, 0) + games


def _rank(opening: _Opening) -> tuple[int, list[str]]:
    return -sum(opening[1].values()), opening[0]
