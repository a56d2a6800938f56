"""How long bots may think: so much a move, or so much for a game or for some moves of it."""

import math
import re
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.options.values import Schema, Value, scalar_text
from lattjo_cli.core.wording import quoted

LONGEST_TIME = 10**7
_MOVES_TO_GO = 40


class TimeControl(NamedTuple):
    seconds: float
    increment: float | None
    """It is None if `seconds` are for each move."""
    margin: float = 0
    """A bot may overstep by this much."""
    moves: int = 0
    """After so many moves, `seconds` are added again."""

    def __str__(self) -> str:
        """The form is that of PGN's `TimeControl`, where `1/2` is one move in two seconds."""
        if self.increment is None:
            return f"1/{self.seconds:g}"
        period = f"{self.moves}/" if self.moves else ""
        increment = "" if self.moves and not self.increment else f"+{self.increment:g}"
        return f"{period}{self.seconds:g}{increment}"


ClockSpec = tuple[float, float] | str
"""A sweep shows it as it is: seconds and an increment, or the text of a clock that renews."""


def control_of(raw: object, margin: float = 0) -> TimeControl:
    text = "+".join(map(str, raw)) if isinstance(raw, tuple) else scalar_text(raw)
    found = re.fullmatch(r"(?:\s*0*([1-9]\d{0,5})\s*/)?([^+]+)(?:\+(.+))?", text, re.ASCII)
    with suppress(ValueError):
        moves, seconds, increment = map(float, found.groups("0") if found else ())
        if 0 < seconds < LONGEST_TIME and 0 <= increment < LONGEST_TIME:
            if moves == 1:
                return TimeControl(seconds + increment, None, margin)
            return TimeControl(seconds, increment, margin, int(moves))
    raise OptionError(
        f"{quoted(raw)} is not seconds a game plus seconds a move, as in 10+0.1, "
        "nor moves in so many seconds, as in 40/60"
    )


class ClockValue(Value):
    metavar = "CLOCK"

    def parse(self, raw: object) -> ClockSpec:
        seconds, increment, _, moves = control_of(raw)
        return scalar_text(raw).strip() if moves or increment is None else (seconds, increment)

    def schema(self) -> Schema:
        return {"type": ["string", "number"]}


class Clock:
    """The times of one game. Overstepping is owed, so the margin is given only once a game."""

    def __init__(self, controls: Sequence[TimeControl]) -> None:
        """Each seat has its own control."""
        self.controls = controls
        self.left = [each.seconds for each in controls]
        self._moves_made = [0] * len(controls)
        self._seat, self._began = 0, 0.0

    @property
    def control(self) -> TimeControl:
        """This and the other properties are of the seat whose clock runs."""
        return self.controls[self._seat]

    def start(self, seat: int) -> None:
        self._seat, self._began = seat - 1, time.perf_counter()

    def restart(self) -> None:
        """For a move that is made in parts, each of which has a move's time."""
        if self.control.increment is None:
            self._began = time.perf_counter()

    @property
    def time_left(self) -> float:
        """It is below zero within the margin."""
        return self.left[self._seat] - (time.perf_counter() - self._began)

    @property
    def moves_to_go(self) -> int:
        """The time renews after so many moves, this one included. It is 0 if it never does."""
        moves = self.control.moves
        return moves and moves - self._moves_made[self._seat] % moves

    @property
    def patience(self) -> float:
        return self.time_left + self.control.margin

    @property
    def allotment(self) -> float:
        """It is wise to spend this much on this move."""
        left, increment = self.time_left, self.control.increment
        if increment is not None:
            moves = min((self.moves_to_go or math.inf) + 1, _MOVES_TO_GO)
            left = min(left / moves + 0.9 * increment, left / 2)
        return max(left, 1e-4)

    def stop(self) -> bool:
        """Whether the move came in time."""
        left, control = self.time_left, self.control
        if control.increment is not None:
            renewal = control.seconds * (self.moves_to_go == 1)
            self.left[self._seat] = left + control.increment + renewal
        self._moves_made[self._seat] += 1
        return left >= -control.margin

    @property
    def overstep(self) -> str:
        """What a bot did that ran out of time."""
        control = self.control
        limit = f"{control.seconds:g} s" if control.increment is None else f"its clock of {control}"
        return f"no move within {limit} and the margin of {control.margin:g} s"
