"""Holes numbered in reading order, as in Dudeney's books and on most puzzle pages."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lattjo_cli.core.errors import IllegalMoveError, UnreadableMoveError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.dialects import Respelling
from lattjo_cli.notation.raw import Words

_CHAIN = re.compile(r"[0-9]{1,3}(?:-[0-9]{1,3})++")
_PHRASE = re.compile(r"from ([0-9]{1,3}) over ([0-9]{1,3}) to ([0-9]{1,3})")


@lru_cache(maxsize=16)
def _hole_names(game: AnyGame) -> list[str]:
    return list(game.hole_numbers())


def _is_between(first: str, middle: str, last: str) -> bool:
    letters = ord(first[0]) + ord(last[0]) == 2 * ord(middle[0])
    return letters and int(first[1:]) + int(last[1:]) == 2 * int(middle[1:])


class NumberedHoles(Respelling):
    scores_are_moves = True

    def __init__(self, first: int) -> None:
        self.name = f"holes{first}"
        self._first = first

    def canonical_token(self, game: AnyGame, word: str) -> str:
        if _CHAIN.fullmatch(word):
            return "-".join(self._name(game, number) for number in word.split("-"))
        phrase = _PHRASE.fullmatch(word)
        if not phrase:
            raise UnreadableMoveError(f"is not a move; {self.name} moves look like 19-17")
        origin, over, target = (self._name(game, number) for number in phrase.groups())
        if not _is_between(origin, over, target):
            raise IllegalMoveError(f"{phrase[2]} is not between {phrase[1]} and {phrase[3]}")
        return f"{origin}-{target}"

    def _name(self, game: AnyGame, number: str) -> str:
        names = _hole_names(game)
        if not 0 <= int(number) - self._first < len(names):
            last = len(names) - 1 + self._first
            raise UnreadableMoveError(f"holes are numbered {self._first} to {last}, not {number}")
        return names[int(number) - self._first]

    def regroup(self, words: Words) -> Words:
        return words.rewritten(_ungrouped(words.texts)) if "(" in words.texts else words


def _ungrouped(texts: list[str]) -> Iterator[tuple[str, int]]:
    """`(29-17, 17-19)` is the one move `29-17-19`. A bracket with no partner is left in."""
    group: list[tuple[str, int]] = []
    for index, text in enumerate(texts):
        if text == "(":
            yield from group
            group = [(text, index)]
        elif not group:
            yield text, index
        elif text == ")":
            yield from group[1:]
            group = []
        else:
            last, origin = group[-1]
            head, _, tail = text.partition("-")
            if _CHAIN.fullmatch(text) and last.endswith(f"-{head}") and last[0].isdigit():
                group[-1] = f"{last}-{tail}", origin
            else:
                group.append((text, index))
    yield from group


FROM_ONE = NumberedHoles(1)
FROM_ZERO = NumberedHoles(0)
