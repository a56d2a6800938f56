"""The short cut for lines as they are written, which need none of the lenient layer."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lattjo_cli.notation.diagnostics import Place
from lattjo_cli.notation.raw import LARGEST_RECORD, RawRecord
from lattjo_cli.notation.results import SHAPE

_TAG = re.compile(r'\[([A-Z][A-Za-z0-9]{0,99}) "([ !#-\[\]-~]*+)"\]')
_MOVE_OR_LATER_NUMBER = re.compile(
    r"[a-w][0-9]++(?:[-x][a-z][0-9]++)*+|[0-9]++:(?:pole|[a-z][0-9]++x?)|(?:[2-9]|[1-9][0-9]{1,8})\."
)
_LONGEST_LINE = 1000
_MOST_WORDS_KNOWN = 20_000
_known_words: set[str] = set()

Numbered = tuple[int, str]


@lru_cache(maxsize=256)
def _tag(line: str) -> tuple[str, ...] | None:
    match = _TAG.fullmatch(line)
    return (match[1].lower(), *match.groups()) if match else None


def _are_plain(words: list[str]) -> bool:
    """Most words recur, and a set is many times quicker than the pattern."""
    if not _known_words.issuperset(words):
        new = [word for word in words if word not in _known_words]
        if not all(map(_MOVE_OR_LATER_NUMBER.fullmatch, new)):
            return False
        if len(_known_words) > _MOST_WORDS_KNOWN:
            _known_words.clear()
        _known_words.update(new)
    return True


def read_plain(record: RawRecord, first: Numbered, rest: Iterator[Numbered]) -> Numbered | None:
    """Fill an empty record from plain lines, up to its result. Returns the first other line."""
    names: set[str] = set()
    size = record.size
    numbered: Numbered | None = first
    line: str
    while numbered:
        number, line = numbered
        if len(line) > _LONGEST_LINE or size + len(line) > LARGEST_RECORD:
            break
        if line:
            is_taken = (
                not record.first_move and _add_tag(record, number, line, names)
                if line[0] == "["
                else add_moves(record, number, line)
            )
            if not is_taken:
                break
            record.place = record.place or Place(number, 1, line)
        size += len(line) + 1
        numbered = None if record.result else next(rest, None)
    record.size = size
    return numbered


def _add_tag(record: RawRecord, number: int, line: str, names: set[str]) -> bool:
    tag = _tag(line)
    if not tag or tag[0] in names:
        return False
    names.add(tag[0])
    record.tags.append((tag[1], tag[2], (number, 1, line)))
    return True


def add_moves(record: RawRecord, number: int, line: str) -> bool:
    """Add a line of moves if it is plain, with its result if it has one."""
    texts: list[str] = line.split(" ")
    is_result = texts[-1] not in _known_words and SHAPE.fullmatch(texts[-1])
    result = texts.pop() if is_result else ""
    if record.first_move:
        if not _are_plain(texts):
            return False
    elif len(texts) > 1 and texts[0] == "1." and texts[1][-1:] != "." and _are_plain(texts[1:]):
        record.first_move = texts[1]
    else:
        return False
    if ":" in line:
        record.words.plain = False
    if result:
        record.result = result, Place(number, len(line) - len(result) + 1, line)
    record.words.add_line(texts, number, line)
    return True
