"""Joins a mill to a capture that notes have parted it from, and takes jumps out of brackets."""

import re
from collections.abc import Iterator

from lattjo_cli.notation.raw import Words, is_move, is_number

_CAPTURE = re.compile(r"(?:x[a-z]\d){1,2}")


def mended(words: Words) -> Words:
    texts = words.texts
    if "(" in texts[:3] and _has_only_bracketed_jumps(texts):
        return words.rewritten(
            (text, at) for at, text in enumerate(texts) if text not in ("(", ")")
        )
    if " x" in " ".join(texts):
        return words.rewritten(_with_captures_joined(texts))
    return words


def _has_only_bracketed_jumps(texts: list[str]) -> bool:
    """In `(46-44) (65-45)` there is no move for a variation to replace."""
    depth = 0
    for text in texts:
        depth += (text == "(") - (text == ")")
        if depth not in (0, 1) or (is_move(text) and not (depth and re.search(r"[-*]| ", text))):
            return False
    return not depth


def _with_captures_joined(texts: list[str]) -> Iterator[tuple[str, int]]:
    """`b2! xf6` is `b2xf6!`, and a variation `(xb4)` after it is `(b2xb4)`."""
    joined: list[tuple[str, int]] = []
    last_moves: list[int | None] = [None]
    for index, text in enumerate(texts):
        if text == "(":
            last_moves.append(None)
        elif text == ")" and len(last_moves) > 1:
            last_moves.pop()
        elif _CAPTURE.fullmatch(text) and (at := last_moves[-1]) is not None:
            joined[at] = joined[at][0] + text, joined[at][1]
            if is_number(joined[-1][0]):
                joined.pop()
            continue
        elif is_move(text):
            replaced = last_moves[-2] if len(last_moves) > 1 else None
            if _CAPTURE.fullmatch(text) and replaced is not None:
                text = joined[replaced][0].rsplit("x", 1)[0] + text
            last_moves[-1] = len(joined)
        joined.append((text, index))
    yield from joined
