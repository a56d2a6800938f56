"""What a bot thought of its move, as the comments `[%eval 0.35,12]` and `[%emt 0:00:01.250]`."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from lattjo_cli.notation.record import Comment, Record

PROVED = 100.0
"""These are the log-odds of a win whose distance is not known."""
_EVAL = re.compile(r"\[%eval\s+(?:#([+-]?\d{1,9})|([+-]?\d{0,9}\.?\d{1,20}))(?:,(\d{1,9}))?\s*\]")
_EMT = re.compile(r"\[%emt\s+(\d{1,6}):(\d\d):(\d\d(?:\.\d{1,9})?)\s*\]")


class Evaluation(NamedTuple):
    log_odds: float
    """They are those of the share of the point, and stand where chess has pawns."""
    mate: int = 0
    """The game ends in so many of the winner's moves. It is negative for a loss."""
    depth: int | None = None

    @classmethod
    def of_score(cls, score: float, depth: int | None = None) -> "Evaluation":
        return cls(2 * math.atanh(max(min(score, 0.9999), -0.9999)), 0, depth)

    @classmethod
    def of_mate(cls, moves: int, depth: int | None = None) -> "Evaluation":
        return cls(PROVED if moves > 0 else -PROVED, moves, depth)

    @property
    def score(self) -> float:
        """It runs from -1 to 1."""
        return math.tanh(self.log_odds / 2)

    def for_opponent(self) -> "Evaluation":
        return Evaluation(-self.log_odds, -self.mate, self.depth)

    def __str__(self) -> str:
        return f"#{self.mate}" if self.mate else f"{self.log_odds:z.2f}"


def comment_of(evaluation: Evaluation | None, seconds: float) -> Comment:
    minutes, thousandths = divmod(round(1000 * seconds), 60_000)
    spent = f"[%emt {minutes // 60}:{minutes % 60:02}:{thousandths / 1000:06.3f}]"
    if not evaluation:
        return Comment(spent)
    depth = f",{evaluation.depth}" if evaluation.depth else ""
    return Comment(f"[%eval {evaluation}{depth}] {spent}")


def _evaluation(found: re.Match[str]) -> Evaluation:
    depth = int(found[3]) if found[3] else None
    if found[1]:
        return Evaluation.of_mate(int(found[1]), depth)
    return Evaluation(float(found[2]), 0, depth)


def evaluations_in(record: Record) -> Iterator[tuple[int, Evaluation]]:
    """These are the ones for seat 1, each with the number of plies before it."""
    plies = 0
    for step in record.steps():
        plies += len(step.plies)
        texts = " ".join(note.text for note in step.notes if isinstance(note, Comment))
        is_first_seats = record.game.players == 2 or record.game.turn(step.before) == 1
        # `#0` doesn't say who has won.
        if is_first_seats and (found := _EVAL.search(texts)) and int(found[1] or 1):
            yield plies, _evaluation(found)


def for_reading(comment: str) -> str:
    """The two commands are shortened, as in `0.35/12 1.25 s`."""

    def short_eval(found: re.Match[str]) -> str:
        evaluation = _evaluation(found)
        return f"{evaluation}/{evaluation.depth}" if evaluation.depth else str(evaluation)

    def short_time(found: re.Match[str]) -> str:
        return f"{3600 * int(found[1]) + 60 * int(found[2]) + float(found[3]):g} s"

    return _EMT.sub(short_time, _EVAL.sub(short_eval, comment))
