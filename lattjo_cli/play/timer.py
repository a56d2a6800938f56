"""The clock of the people at a board. A record's tags keep it as it stood at the last move."""

import re
import time
from collections.abc import Mapping

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.messages import Message

_NUMBER = r"\d{1,6}(?:\.\d{1,6})?"
_MOST_MINUTES, _MOST_INCREMENT = 600, 600
_WRONG = Message("a clock is minutes for the game plus seconds for each move, as in 5+3")


class Timer:
    def __init__(self, left: list[float], increment: float) -> None:
        self._left, self._increment = left, increment
        self.running: int | None = None
        """The seat whose time runs."""
        self._since = 0.0

    @staticmethod
    def tags_for(typed: str, players: int) -> dict[str, str]:
        found = re.fullmatch(
            rf"({_NUMBER})(?:\+({_NUMBER}))?", typed.replace(",", ".").replace(" ", "")
        )
        minutes, increment = map(float, found.groups("0")) if found else (0, 0)
        if not (1 <= 60 * minutes <= 60 * _MOST_MINUTES and increment <= _MOST_INCREMENT):
            raise LattjoError(_WRONG)
        control = {"TimeControl": f"{60 * minutes:g}+{increment:g}"}
        return control | Timer([60 * minutes] * players, increment).tags

    @classmethod
    def of(cls, tags: Mapping[str, str], players: int) -> "Timer | None":
        control = re.fullmatch(rf"{_NUMBER}\+({_NUMBER})", tags.get("TimeControl", ""))
        left = tags.get("TimeLeft", "").split()
        if control and len(left) == players and all(re.fullmatch(_NUMBER, it) for it in left):
            return cls([*map(float, left)], float(control[1]))
        return None

    @property
    def left(self) -> list[float]:
        spent = time.perf_counter() - self._since
        return [max(it - spent * (at == self.running), 0) for at, it in enumerate(self._left, 1)]

    @property
    def tags(self) -> dict[str, str]:
        return {"TimeLeft": " ".join(f"{it:.1f}" for it in self.left)}

    def run(self, seat: int | None) -> None:
        self._left, self.running, self._since = self.left, seat, time.perf_counter()

    def press(self) -> None:
        """The seat whose time runs has moved."""
        if seat := self.running:
            self.run(None)
            self._left[seat - 1] += self._increment
