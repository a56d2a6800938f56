"""One JSON object a record, for programs: `game`, `tags`, `moves`, `result` and `annotations`."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.wording import listing, quoted
from lattjo_cli.notation.diagnostics import LIMIT, Place, error, warning
from lattjo_cli.notation.lenient.tokens import TAG_NAME, Kind, scan
from lattjo_cli.notation.raw import DEEPEST_VARIATION, TOO_DEEP, RawRecord
from lattjo_cli.notation.record import Comment, Line, Mark, Record, walk
from lattjo_cli.notation.typography import plain_result, tidy
from lattjo_cli.notation.writer import written_tags

ONE_TO_A_LINE = "this looks like JSON, which is read only with each object on one line"
_KEYS = ("game", "tags", "moves", "result", "annotations")
_HALF_A_CHARACTER = re.compile(r"(?i)\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)")


class _MalformedError(Exception):
    pass


def write(record: Record) -> str:
    line = _line_as_data(record.game, record.start, record.line)
    return _json_line(record.game.name, written_tags(record), line, record.result)


def write_spelled(game: str, tags: Mapping[str, str], line: Line, result: str) -> str:
    """The tokens of this line are their own text."""
    return _json_line(game, tags, _spelled_as_data(line), result)


def _spelled_as_data(line: Line) -> dict[str, Any]:
    notes = [
        {"after": count, "variation": _spelled_as_data(note)}
        if isinstance(note, Line)
        else _annotation(count, note)
        for count, notes in line.notes.items()
        for note in notes
    ]
    return {"moves": [token for (token,) in line.tokens], "annotations": notes}


def _json_line(game: str, tags: Mapping[str, str], line: dict[str, Any], result: str) -> str:
    import json

    data = {"game": game, "tags": tags, "moves": line["moves"], "result": result}
    return json.dumps({**data, "annotations": line["annotations"]}) + "\n"


def _annotation(count: int, note: Comment | Mark | Line) -> dict[str, Any]:
    if isinstance(note, Comment):
        return {"after": count, "comment": note.text}
    assert isinstance(note, Mark)
    return {"after": count, "mark": note.symbol}


def _line_as_data(game: AnyGame, state: Any, line: Line) -> dict[str, Any]:
    def annotation(count: int, note: Comment | Mark | Line, before: Any) -> dict[str, Any]:
        if not isinstance(note, Line):
            return _annotation(count, note)
        return {"after": count, "variation": _line_as_data(game, before, note)}

    moves, annotations = [], [annotation(0, note, state) for note in line.notes.get(0, ())]
    for count, step in enumerate(walk(game, state, line), 1):
        moves.append(game.format_token(step.before, step.token))
        annotations += [annotation(count, note, step.before) for note in step.notes]
    return {"moves": moves, "annotations": annotations}


def looks_like_json(inside_braces: str) -> bool:
    return bool(re.match(rf'\s*"(?:{"|".join(_KEYS)})"\s*:', inside_braces))


def foreign(keys: list[str]) -> str:
    """The error for an object with these keys, which is no record."""
    named = [*map(quoted, keys[:6]), *["more"] * (len(keys) > 6)]
    whose = (
        ""
        if set(keys) <= set(_KEYS)
        else f"this is another program's JSON, with {listing(named)}; "
    )
    return f"{whose}a record in JSON needs 'moves', a list of tokens, and has one line"


def read(number: int, line: str) -> RawRecord | None:
    """The record on a line, or None if the line is not JSON: a comment begins with `{` too."""
    if not re.match(r'\s*\{\s*"\w+"\s*:', line):
        return None
    import json

    record = RawRecord()
    record.place = place = Place(number, 1, line)
    try:
        text = _HALF_A_CHARACTER.sub(_whole, line)
        _fill(record, json.loads(text, object_pairs_hook=_without_repeats), place)
    except json.JSONDecodeError as fault:
        if not looks_like_json(line.lstrip()[1:]):
            return None
        cause = f"this is not valid JSON: {fault.msg.removesuffix(' at').lower()}"
        record.problems.append(error("json", cause, place._replace(column=fault.colno)))
    except RecursionError:
        record.problems.append(error(LIMIT, TOO_DEEP, place))
    except (_MalformedError, ValueError) as fault:
        record.problems.append(error("json", str(fault), place))
    return record


def _whole(escape: re.Match[str]) -> str:
    """A lone surrogate can't be written in UTF-8."""
    return "\\ufffd" if escape[1] else escape[0]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            raise _MalformedError(f"the key {quoted(key)} is repeated")
        data[key] = value
    return data


def _field(data: Any, key: str, kind: type, what: str) -> Any:
    if not isinstance(data, dict):
        raise _MalformedError(f"expected an object with '{key}'")
    value = data.get(key)
    if value is not None and not isinstance(value, kind):
        raise _MalformedError(f"'{key}' must be {what}")
    return kind() if value is None else value


def _fill(record: RawRecord, data: dict[str, Any], place: Place) -> None:
    if "moves" not in data:
        raise _MalformedError(foreign(list(data)))
    for key in [key for key in data if key not in _KEYS]:
        record.problems.append(warning("json", f"the key {quoted(key)} is ignored", place))
    for name, value in _field(data, "tags", dict, "an object").items():
        if not re.fullmatch(TAG_NAME, name) or not isinstance(value, str | int | float):
            raise _MalformedError(f"the tag {quoted(name)} needs a one-word name and a text value")
        record.tags.append((name, re.sub(r"[\r\n]+", " ", str(value)), place))
    game = _field(data, "game", str, "text")
    if game and ("Game", game) not in [tag[:2] for tag in record.tags]:
        record.tags.insert(0, ("Game", game, place))
    column = max(place.source.find('"moves"'), 0)
    for word, is_move in _words(data, 0):
        if is_move:
            record.first_move = record.first_move or word
            column = max(place.source.find(f'"{word}"', column + 1, column + 400), column)
        record.words.add(word, place._replace(column=column + 2))
    if result := _field(data, "result", str, "text"):
        record.result = plain_result(result), place


def _words(line: Any, depth: int) -> Iterator[tuple[str, bool]]:
    if depth > DEEPEST_VARIATION:
        raise RecursionError
    moves = _field(line, "moves", list, "a list of tokens")
    notes: dict[int, list[Any]] = {}
    for note in _field(line, "annotations", list, "a list"):
        after = _field(note, "after", int, "a number of moves")
        if not 0 <= after <= len(moves):
            raise _MalformedError(f"an annotation comes after move {after} of {len(moves)}")
        notes.setdefault(after, []).append(note)
    for count in range(len(moves) + 1):
        for note in notes.get(count, ()):
            yield from _note_words(note, depth)
        for move in moves[count : count + 1]:
            yield _one_token(move, "move", Kind.WORD, Kind.RESULT), True


def _note_words(note: dict[str, Any], depth: int) -> Iterator[tuple[str, bool]]:
    if len(note.keys() - {"after"}) != 1 or note.keys() - {"after", "comment", "mark", "variation"}:
        raise _MalformedError("an annotation has 'after' and one of comment, mark and variation")
    if "comment" in note:
        yield "{" + tidy(_field(note, "comment", str, "text")), False
    elif "mark" in note:
        yield _one_token(note["mark"], "mark", Kind.MARK), False
    else:
        yield "(", False
        yield from _words(note["variation"], depth + 1)
        yield ")", False


def _one_token(value: object, what: str, *kinds: Kind) -> str:
    tokens = scan(str(value)) if isinstance(value, str | int) else []
    if len(tokens) != 1 or tokens[0].kind not in kinds:
        raise _MalformedError(f"{quoted(value)} is not one {what}")
    return tokens[0].text
