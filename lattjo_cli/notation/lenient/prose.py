"""Tells a title or other prose from moves, without knowing the game."""

import re
from collections.abc import Sequence
from itertools import pairwise

from lattjo_cli.notation.lenient.tokens import Kind, Token
from lattjo_cli.notation.raw import is_move, is_number

_POINT = r"[a-z]\d{1,3}"
_CLEARLY_A_MOVE = re.compile(
    rf"(?:\d+:)?(?:x?{_POINT}(?:[-x]{_POINT})*+[-x]?|\d{{1,3}}(?:[-x*]\d{{1,3}})++"
    r"|[a-px]-[a-px]|from .*|pass)|\d+:pole",
    re.IGNORECASE,
)
_PERHAPS_A_MOVE = re.compile(r"(?:\d+:)?(?:x?\d{1,3}x?|[a-px]{2})|x|\d+:", re.IGNORECASE)
"""A roll, a numbered point or two lettered holes; but also `Game 1`, or the word `of`."""


def could_be_move(word: str) -> bool:
    return bool(_CLEARLY_A_MOVE.fullmatch(word) or _PERHAPS_A_MOVE.fullmatch(word))


def _count_moves(words: Sequence[str]) -> int:
    if could_be_move(words[0]):
        return sum(map(could_be_move, words))
    return sum(bool(_CLEARLY_A_MOVE.fullmatch(word)) for word in words)


def is_prose_line(tokens: Sequence[Token]) -> bool:
    """Whether a line has no tag and no numbered move, and fewer than half its words are moves."""
    kinds = [token.kind for token in tokens]
    words = [token.text for token in tokens if token.kind is Kind.WORD]
    if not words:
        return len(kinds) > 2 and all(token.text == "*" for token in tokens)
    if Kind.TAG in kinds or Kind.BAD_TAG in kinds or kinds[0] is Kind.NUMBER:
        return False
    for number, word in pairwise(tokens):
        if number.kind is Kind.NUMBER and _CLEARLY_A_MOVE.fullmatch(word.text):
            return False
    return 2 * _count_moves(words) < len(words)


def is_heading(texts: Sequence[str], above_tag: bool) -> bool:
    """Whether words that stand right above a record are its heading, and no record of their own."""
    words = [text for text in texts if is_move(text)]
    if not words:
        return True
    moves = _count_moves(words)
    if any(map(is_number, texts)):
        return above_tag and (2 * moves < len(words) or not could_be_move(words[0]))
    return 2 * moves <= len(words) or (len(words) < 3 and not _CLEARLY_A_MOVE.fullmatch(words[0]))
