"""A record cut from the stream, before any game has been tried on it."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from itertools import islice

from lattjo_cli.notation.diagnostics import Diagnostic, Place

LARGEST_RECORD = 16 << 20
DEEPEST_VARIATION = 100
_NOTE_HEADS = "{()!?$"


def is_number(word: str) -> bool:
    return word[-1] == "." and word[0] not in _NOTE_HEADS


def is_move(word: str) -> bool:
    return word[-1] != "." and word[0] not in _NOTE_HEADS


Tag = tuple[str, str, tuple[int, int, str]]
"""Its name, its value, and the fields of its Place."""


class Words:
    """All that stands among the moves, each word a string that shows its kind.

    A number ends in a dot. A comment is `{` and its text. A mark begins with `!`, `?` or `$`.
    Brackets stand alone. The rest are moves. An object for each would halve the speed of reading.
    """

    def __init__(self) -> None:
        self.texts: list[str] = []
        self.plain = True
        """Whether they are known to be in lower case, with no colon."""
        self._starts: list[int] = []
        self._places: list[tuple[int, int, str]] = []

    def add(self, text: str, place: Place) -> None:
        self.plain = False
        self._starts.append(len(self.texts))
        self._places.append(place)
        self.texts.append(text)

    def add_line(self, texts: list[str], number: int, source: str) -> None:
        """Add the first words of a line that spaces alone part. Columns are found on demand."""
        self._starts.append(len(self.texts))
        self._places.append((number, 0, source))
        self.texts += texts

    def place(self, index: int) -> Place:
        entry = bisect_right(self._starts, index) - 1
        place = Place(*self._places[entry])
        if place.column:
            return place
        words = islice(re.finditer(r"\S+", place.source), index - self._starts[entry], None)
        return place._replace(column=next(words).start() + 1)

    def rewritten(self, words: Iterable[tuple[str, int]]) -> "Words":
        """Other words, each standing in the place of the one whose index is given."""
        return _Rewritten(self, list(words))


class _Rewritten(Words):
    def __init__(self, original: Words, words: list[tuple[str, int]]) -> None:
        self.texts = [text for text, _ in words]
        self.plain = False
        self._original = original
        self._origins = [origin for _, origin in words]

    def place(self, index: int) -> Place:
        return self._original.place(self._origins[index])


class RawRecord:
    def __init__(self) -> None:
        self.place: Place | None = None
        """Where its first tag, number, move or result stands. None if it has none of them."""
        self.tags: list[Tag] = []
        self.words = Words()
        self.first_move = ""
        self.size = 0
        self.result: tuple[str, Place] | None = None
        self.problems: list[Diagnostic] = []
