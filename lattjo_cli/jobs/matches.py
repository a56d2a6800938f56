"""The options that make a simulation a match: openings from a file, and a sequential test."""

from contextlib import suppress
from itertools import chain
from typing import Any

from lattjo_cli.core.errors import LattjoError, OptionError, PositionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.values import Schema, Switch, Value, scalar_text
from lattjo_cli.core.wording import quoted
from lattjo_cli.simulation.plan import Opening
from lattjo_cli.storage.input import display_name, read_lines

_USUAL_BOUNDS = 0.0, 10.0
_LARGEST_BOUND = 2000


class SprtValue(Value):
    """Two Elo differences, or just a yes."""

    metavar = "[ELO0,ELO1]"
    when_bare = "true"

    def parse(self, raw: object) -> tuple[float, float] | None:
        with suppress(OptionError):
            return _USUAL_BOUNDS if Switch().parse(raw) else None
        items = raw if isinstance(raw, list | tuple) else scalar_text(raw).strip("[] ").split(",")
        with suppress(ValueError):
            low, high = (float(scalar_text(each)) for each in items)
            if -_LARGEST_BOUND <= low < high <= _LARGEST_BOUND:
                return low, high
        raise OptionError(f"{quoted(raw)} is not two Elo differences, the lower first, as in 0,10")

    def schema(self) -> Schema:
        two = {"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2}
        return {"anyOf": [two, {"type": ["string", "boolean"]}]}


def read_openings(path: str, game: AnyGame, start: Any, plies: int | None) -> tuple[Opening, ...]:
    """The file holds records, of which the first `plies` count, or one position a line."""
    from lattjo_cli.notation.raw import LARGEST_RECORD

    lines, head = read_lines(path, LARGEST_RECORD, lambda: None), []
    for line in lines:
        head.append(line)
        if _is_content(line):
            break
    try:
        game.parse_position(head[-1] if head else "")
    except PositionError:
        found = _from_records(chain(head, lines), game, start, plies)
    else:
        found = _from_positions(chain(head, lines), game)
    openings = []
    for number, opening, fault in found:
        if not fault and game.outcome(opening.play(game, start)[1]):
            fault = (
                "the game is over at the end of this opening; --opening-plies cuts records short"
            )
        if fault:
            raise OptionError(f"{display_name(path)}:{number}: {fault}", "openings")
        openings.append(opening)
    if not openings:
        raise OptionError(f"{display_name(path)} holds no opening", "openings")
    return tuple(openings)


def _is_content(line: str) -> bool:
    return line.strip()[:1] not in ("", "#")


def _from_positions(lines: Any, game: AnyGame) -> Any:
    for number, line in enumerate(lines, 1):
        if _is_content(line):
            try:
                yield number, Opening(game.format_position(game.parse_position(line))), None
            except LattjoError as error:
                yield number, None, f"bad position: {error}"


def _from_records(lines: Any, game: AnyGame, start: Any, plies: int | None) -> Any:
    from lattjo_cli.notation.reader import CheckedRecord, read_records
    from lattjo_cli.notation.setups import Hints

    for checked in read_records(lines, Hints(game.name, dict(game.changed_options))):
        if not isinstance(checked, CheckedRecord):
            continue
        record = checked.record
        if not (checked.valid and record):
            yield checked.errors[0].place.line, None, checked.errors[0].message
        elif (record.game.name, record.game.options) != (game.name, game.options):
            cause = f"this is a record of {record.game.title}, and the match is of {game.title}"
            yield checked.place.line, None, cause
        else:
            tokens = [game.format_move(ply.before, ply.move) for ply in record.plies()][:plies]
            position = None if record.start == start else game.format_position(record.start)
            yield checked.place.line, Opening(position, tuple(tokens)), None
