"""Tells a title or a note from moves, without knowing the game."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from lattjo_cli.notation.lenient.tokens import Kind, Token
from lattjo_cli.notation.lenient.vocabulary import could_be_move, is_clearly_a_move, is_spoken
from lattjo_cli.notation.raw import is_move, is_number

_JUDGEMENT = r"(?i)(?:los[et]s?|wins|won|draws|fails|works|is|was)\b"
_DIRECTED = r"(?i)(?:(?:[a-z]?[\d,]++ ){1,2}(?:up|down|left|right|north|south|east|west) )++"


def _judges(words: Sequence[str]) -> bool:
    """These words judge a move, as in `C4 loses`."""
    return len(words) > 1 and bool(re.match(_JUDGEMENT, words[1]))


def _count_moves(words: Sequence[str]) -> int:
    """In a sentence, `63` and `in` are no moves, unless it begins with them."""
    if len(words) > 3 and re.fullmatch(_DIRECTED, " ".join(words) + " "):
        return len(words)
    leading = len(list(takewhile(could_be_move, words)))
    rest = words[leading:]
    is_sentence = not leading or sum(map(is_spoken, rest)) + words[0].isalpha() > 1
    is_sentence = is_sentence or _judges(words)
    return leading + sum(map(is_clearly_a_move if is_sentence else could_be_move, rest))


def _words_of(tokens: Sequence[Token]) -> list[str]:
    return [token.text for token in tokens if token.kind is Kind.WORD]


def is_prose_line(tokens: Sequence[Token]) -> bool:
    """Whether a line is mostly words, has no tag, and begins with no numbered move."""
    kinds, words = [token.kind for token in tokens], _words_of(tokens)
    if not words:
        is_rule = len(kinds) > 2 and all(token.text == "*" for token in tokens)
        return is_rule or (kinds == [Kind.COMMENT] and bool(tokens[0].value))
    if Kind.TAG in kinds or Kind.BAD_TAG in kinds:
        return False
    if kinds[0] is Kind.NUMBER:
        return (
            len(words) > 1
            and not re.search(r"\d", "".join(words))
            and 2 * sum(map(is_spoken, words)) > len(words)
        )
    numbers = [
        number.text
        for number, word in pairwise(tokens)
        if number.kind is Kind.NUMBER and is_clearly_a_move(word.text)
    ]
    moves = _count_moves(words)
    if numbers:
        return "1." not in numbers and is_spoken(words[0]) and 2 * moves < len(words)
    return 2 * moves < len(words) + (_judges(words) or (len(words[0]) > 2 and is_spoken(words[0])))


def is_note(tokens: Sequence[Token]) -> bool:
    """Whether prose is plainly meant as such, and is no mistyped move."""
    words = _words_of(tokens)
    return any(map(is_spoken, words)) and (len(tokens) > 1 or not words[0].islower())


def is_heading(texts: Sequence[str], above_tag: bool) -> bool:
    """Whether words that stand right above a record are its heading, and no record of their own."""
    words = [text for text in texts if is_move(text)]
    if not words:
        return True
    moves = _count_moves(words)
    if any(map(is_number, texts)):
        return above_tag and (2 * moves < len(words) or not could_be_move(words[0]))
    return 2 * moves <= len(words) or (len(words) < 3 and not is_clearly_a_move(words[0]))
