"""Result tokens: one score a seat, a draw, or `*`."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from lattjo_cli.core.game import AnyGame, Outcome

UNFINISHED = "*"
DRAW = "1/2-1/2"
RESIGNS = "resigns"
"""What a record may claim in place of a result: the seat to move has lost."""
SHAPE = re.compile(r"\*|(?:1/2|[01])(?:-(?:1/2|[01]))+")
_Ending = Literal[
    "resignation", "agreement", "forfeit", "time", "adjudication", "ply limit", "other"
]
_TERMINATIONS: dict[_Ending, str] = {
    "resignation": "{} resigned",
    "agreement": "draw agreed",
    "forfeit": "forfeit: {}",
    "time": "{} ran out of time",
    "adjudication": "adjudication: {}",
    "ply limit": "ply limit",
    "other": "{}",
}


class Termination(NamedTuple):
    """Why a game has stopped before the board decided. Its text is that of the tag."""

    kind: _Ending
    detail: str = ""
    """Who lost, the fault that forfeited the game, what adjudicated it, or a person's own words."""

    @classmethod
    def of(cls, tag: str | None) -> "Termination | None":
        for kind, form in _TERMINATIONS.items() if tag else ():
            if found := re.fullmatch(form.format("(.*)"), tag or "", re.DOTALL):
                return cls(kind, *found.groups())
        return None

    def __str__(self) -> str:
        return _TERMINATIONS[self.kind].format(self.detail)


@cache
def win(seat: int, players: int) -> str:
    return "-".join("1" if each == seat else "0" for each in range(1, max(players, 2) + 1))


def result_of(outcome: Outcome, players: int) -> str:
    if outcome.winner:
        return win(outcome.winner, players)
    return "0-1" if players == 1 else DRAW


def board_result(game: AnyGame, state: Any) -> str | None:
    outcome = game.outcome(state)
    return result_of(outcome, game.players) if outcome else None


@cache
def possible_results(players: int) -> Sequence[str]:
    if players == 1:
        return ["1-0", "0-1", UNFINISHED]
    return [*(win(seat, players) for seat in range(1, players + 1)), DRAW, UNFINISHED]


@lru_cache(maxsize=64)
def winner_of(result: str, players: int) -> int | None:
    scores = result.split("-")[:players]
    return scores.index("1") + 1 if "1" in scores else None


def loss_off_the_board(seat: int, players: int) -> str:
    """A seat has resigned or forfeited. Unless two play, there is no winner to name."""
    return win(3 - seat, 2) if players == 2 else UNFINISHED
