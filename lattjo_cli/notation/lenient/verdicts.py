"""Results in words or other signs: `draw`, `black win`, `Schwarz gibt auf`, `1:0`."""

import re
from typing import NamedTuple
from unicodedata import normalize

from lattjo_cli.notation import glossary as words
from lattjo_cli.notation.lenient.prose import is_prose_line
from lattjo_cli.notation.lenient.tokens import Kind, Token
from lattjo_cli.notation.results import DRAW, RESIGNS, SHAPE, win
from lattjo_cli.notation.typography import plain_result, plain_type, tidy

_LONGEST_VERDICT = 12
_TELLTALE = re.compile(rf"(?i){words.STEMS}|[01½25]\s*:\s*[01½]|\([01]-[01]\)|½|1/2")
_HALF = r"(?:1/2|½|0\.5)"
_VERDICT = (
    rf"(?i)(?:(?:{words.RESULT})\s*[:=]?\s*)?(?:(?:"
    rf"(?P<colour>(?P<white>{words.WHITE})|{words.BLACK})\s+(?:(?:{words.HAS})\s+)?"
    rf"(?:(?P<wins>{words.WINS})|{words.LOSES}|(?P<gives_up>{words.RESIGNS}))"
    rf"|(?P<draw>{words.DRAW})|(?P<resigns>{words.RESIGNS}))"
    r"(?P<how>\s+(?:by|on)(?:\s+[a-z]+){1,3})?[\s,.:!-]*+)?"
    rf"(?P<score>\(?(?:[01]|{_HALF})(?:\s*[-:]\s*(?:[01]|{_HALF}))+\)?|½|1/2)?[\s.]*"
)


class WordedResult(NamedTuple):
    result: str
    says_more: bool
    """Than its result, so that the words are worth keeping."""


def worded_result(text: str) -> WordedResult | None:
    """It also gives None if the words and the score disagree."""
    found = re.fullmatch(_VERDICT, " ".join(normalize("NFC", text).split()))
    if not found:
        return None
    score = plain_result((found["score"] or "").strip("()").replace(":", "-"))
    score = DRAW if score == "1/2" else score
    if found["colour"]:
        said = win(1 if bool(found["white"]) == bool(found["wins"]) else 2, 2)
    else:
        said = DRAW if found["draw"] else score or RESIGNS * bool(found["resigns"])
    if score not in ("", said) or not (said == RESIGNS or SHAPE.fullmatch(said)):
        return None
    return WordedResult(said, any(found.group("how", "gives_up", "resigns")))


def with_worded_result(tokens: list[Token], line: str, follows_moves: bool) -> list[Token]:
    """A line's tokens, with a verdict that ends it as a result. Above any move, it is a title."""
    if not _TELLTALE.search(line):
        return tokens
    end = len(tokens)
    while end and tokens[end - 1].kind is Kind.COMMENT:
        end -= 1
    text = plain_type(line)[: tokens[end].column - 1 if end < len(tokens) else None]
    for at in range(max(end - _LONGEST_VERDICT, 0), end):
        column, before = tokens[at].column, tokens[:at]
        typed = tidy(text[column - 1 :])
        if tokens[at].kind in (Kind.WORD, Kind.OPEN) and (verdict := worded_result(typed)):
            kinds = {token.kind for token in before}
            if Kind.RESULT in kinds or is_prose_line(before):
                break
            if not (Kind.WORD in kinds or (follows_moves and Kind.TAG not in kinds)):
                break
            words = [Token(Kind.COMMENT, typed, column)] * verdict.says_more
            result = Token(Kind.RESULT, verdict.result, column, typed)
            return [*before, *words, result, *tokens[end:]]
    return tokens
