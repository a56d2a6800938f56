"""Moves in words and in brackets, each of which becomes one word.

That is `4-1`, `b2xd3`, `from 4 over 2 to 1`, `from 4 over 2` or `point 21`. A pair or a list of
numbers in brackets is `5,3`, and may stand for a hole in any of those.
"""

import re
from functools import cache

_PAIR = r"[(\[]\s*+-?\d{1,2}\s*+,\s*+-?\d{1,2}\s*+[)\]]"
_HOLE = rf"(?P<hole>{_PAIR}|(?:[a-z]\d{{1,2}}(?:x[a-z]\d)*|\d{{1,3}})(?![\w:]|\.\d))"
_VERB = r"(?:mov|jump|hop+|leap|slid|fl[iy]|go)(?:es?|s|ed|ing)?"
_NOUN = r"the|empty|from|in|at|peg|pin|tee|marble|ball|piece|hole|position|space|spot|point|number"
_TAKE = r"(?:tak|remov|captur)(?:e[sdn]?|ing)"
_FIRST = (
    r"(?P<number>\d+:)?\s*+(?P<listed>(?<![^\s])(?:and\s+)?then\s+|^[-*•]\s+)?"
    rf"(?P<lead>(?:(?:(?!moves){_VERB}|{_NOUN}|take(?=\s+[a-z]{{3}}))\b[\s:#]*+){{0,5}}"
    rf"|(?P<placed>(?:place[sd]?|put)\s+(?:(?:to|on|at)\s+)?)){_HOLE}"
)
_STEP = (
    rf"[\s,]*+(?:and\s+)?(?:(?P<to>(?:{_VERB}\s+)?(?:to\s+land\s+(?:on|in|at)|(?:in|on)?to)"
    r"|land(?:s|ed|ing)?\s+(?:on|in|at)|=+>)"
    rf"|(?P<over>(?:{_VERB}\s+)?over|jump(?:s|ed|ing))|(?P<take>{_TAKE})|(?P<dash>-++>?|>(?!>)))"
    rf"[\s:#]*+(?:(?:{_NOUN})[\s#]++){{0,4}}{_HOLE}"
)
_ABOUT = rf"(?:(?:{_VERB}|{_TAKE}|{_NOUN}|over|is|was)\b[\s:#]*+){{0,5}}"
_ASIDE = (
    rf"[\s,]*+[(\[]\s*+(?=.{{0,30}}?(?:(?P<take>{_TAKE})|(?P<over>over|jump|hop)))"
    rf"(?![\d\s]*[)\]]){_ABOUT}{_HOLE}\s*+{_ABOUT}[)\]]"
)
"""It matches asides such as `(over 10)` and `[peg 10 is removed]`."""
_LABEL = r"(?:move|jump|step|turn)\s*+#?(\d{1,4})\s*+[:.)]|^\(?(\d{1,4})(?:\)|(?=[\t ]))"
_NUMBERS = r"\s*+\d{1,3}(?:[\s,]++\d{1,3})++\s*+"
_TUPLE = r"[(\[]\s*+\d{1,3}(?:\s*+,\s*+\d{1,3})++\s*+[)\]]"
_ONLY_TUPLES = rf"(?:{_TUPLE}|\d+[.)]|[\s,()\[\]])++(?:\*|[01]-[01])?\s*"
_TELLTALE = r"\b(?:(?:in|on)?to|over|mov|jump|plac|put|point|tak|remov|captur|peg|then)"
_TELLTALE += r"|[(\[]\s*-?\d+[\s,)]|=>|^[-*•]\s"


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, which an ordinary file never comes to."""
    return re.compile(source, re.IGNORECASE | re.ASCII)


def may_hold_phrase(text: str) -> bool:
    return bool(_pattern(_TELLTALE).search(text))


def with_square_tuples(text: str) -> str:
    """On a line of nothing else, `(4, 16)` is no variation, and a list round such is no matter."""
    if not (_pattern(_TUPLE).search(text) and _pattern(_ONLY_TUPLES).fullmatch(text)):
        return text
    return _pattern(rf"({_TUPLE})|(\d+\))|[()\[\]]").sub(
        lambda found: f"[{found[1][1:-1]}]" if found[1] else found[2] or " ", text
    )


def label_at(text: str, start: int) -> tuple[str, int] | None:
    """`Step 3:`, `(3)` or `3` before a phrase is that move's number. Returns it and its end."""
    label = _pattern(_LABEL).match(text, start)
    first = label and _pattern(_FIRST).match(text, label.end())
    if not (label and first):
        return None
    # A bare number may also be the hole that a jump is from, or an action of its own.
    if label[0].isdecimal() and (
        _pattern(_STEP).match(text, label.end())
        or not _move_from(first, text)
        or "point" in first["lead"].lower()
    ):
        return None
    return f"{int(label[1] or label[2])}.", label.end()


def phrase_at(text: str, start: int) -> tuple[str, int] | None:
    """The move that begins here, and where it ends."""
    first = _pattern(_FIRST).match(text, start)
    if first and (found := _move_from(first, text)):
        return (first["number"] or "") + found[0], found[1]
    listed = _pattern(rf"\[({_NUMBERS})\]").match(text, start)
    return (",".join(re.findall(r"\d+", listed[1])), listed.end()) if listed else None


def _move_from(first: re.Match[str], text: str) -> tuple[str, int] | None:
    route, over, taken, end = [_spelled(first["hole"])], "", [], first.end()
    is_worded = bool(first["lead"] or first["listed"]) or "," in route[0]
    while step := _pattern(_STEP).match(text, end) or _pattern(_ASIDE).match(text, end):
        hole, is_named = _spelled(step["hole"]), route[0][0].isalpha()
        if hole[0].isalpha() != is_named or ("," in hole) != ("," in route[0]):
            break
        if step["take"] and is_named:
            taken.append(hole)
        elif step["over"] or step["take"]:
            if over or len(route) > 2:
                break
            over = hole
        elif taken or (over and len(route) > 1):
            break
        else:
            route.append(hole)
        is_worded, end = is_worded or not step.groupdict().get("dash"), step.end()
    if over:
        return _jump(route, over), end
    if is_worded and (len(route) > 1 or taken or first["placed"]):
        return "x".join(["-".join(route), *taken]), end
    is_action = first["lead"].strip().lower() == "point" and route[0].isdecimal()
    return (f"point {route[0]}", end) if is_action else None


def _spelled(hole: str) -> str:
    return ",".join(re.findall(r"-?\w+", hole.lower()))


def _jump(route: list[str], over: str) -> str:
    """Named holes need no board to show what lies behind them."""
    if over[0].isalpha() and "x" not in route[0][1:] + over[1:]:
        target = hole_behind(route[0], over)
        if route[1:] in ([], [target]):
            return f"{route[0]}-{target}"
        return f"{route[0]}-{route[1]}x{over}"
    return " to ".join([f"from {route[0]} over {over}", *route[1:]])


def hole_behind(origin: str, over: str) -> str:
    """It goes by the holes' names, so the result may be on no board."""
    column, row = 2 * ord(over[0]) - ord(origin[0]), 2 * int(over[1:]) - int(origin[1:])
    return f"{chr(column)}{row}" if chr(column).islower() and row > 0 else "off"
