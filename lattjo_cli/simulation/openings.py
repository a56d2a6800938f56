"""The openings of a match, from a file of records or of positions."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.errors import LattjoError, OptionError, PositionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import OptionWarning, Wording
from lattjo_cli.core.points import holds_position, unquoted_position
from lattjo_cli.notation.raw import LARGEST_RECORD
from lattjo_cli.simulation.plan import Opening
from lattjo_cli.storage.input import display_name, read_lines


class _BadOpeningError(Exception):
    """Takes the line and the cause."""


class Book(NamedTuple):
    openings: tuple[Opening, ...] = ()
    warnings: tuple[OptionWarning, ...] = ()
    """Only the first is kept, as the lines of a file are much alike."""


_Found = Iterator[tuple[int, Opening, list[Wording]]]
"""Each opening comes with its line, and with the warnings about its position."""


def read_openings(path: str, game: AnyGame, start: Any, plies: int | None) -> Book:
    """The file holds records, of which the first `plies` count, or one position a line."""
    lines, head = read_lines(path, LARGEST_RECORD), [""]
    for line in lines:
        head.append(line)
        if holds_position(line):
            break
    whole = chain(head[1:], lines)
    is_positions = _is_position(unquoted_position(head[-1]), game)
    found = (
        _from_positions(whole, game) if is_positions else _from_records(whole, game, start, plies)
    )
    openings: list[Opening] = []
    warnings: list[OptionWarning] = []
    try:
        for number, opening, causes in found:
            if game.outcome(opening.play(game, start)[1]):
                advice = "" if is_positions else "; --opening-plies cuts records short"
                raise _BadOpeningError(number, f"the game is over after this opening{advice}")
            openings.append(opening)
            if causes and not warnings:
                cause = f"{display_name(path)}:{number}: {causes[0]}"
                warnings.append(OptionWarning("openings", cause, ()))
    except _BadOpeningError as error:
        raise OptionError("{}:{}: {}".format(display_name(path), *error.args), "openings") from None
    if not openings:
        raise OptionError(f"{display_name(path)} holds no opening", "openings")
    return Book(tuple(openings), tuple(warnings))


def _is_position(line: str, game: AnyGame) -> bool:
    """A mistyped position counts too, as it has a slash where a record has a move."""
    if re.fullmatch(r"\W*\d+(?:, ?\d+){1,2}\W*", line) and game.hole_numbers():
        # A jump between numbered holes.
        return False
    with suppress(PositionError):
        game.parse_position(line)
        return True
    return bool(re.match(r"\s*[a-zA-Z*@-][\w,*@]*/", line))


def _from_positions(lines: Iterable[str], game: AnyGame) -> _Found:
    entry = registry.find(game.name)
    for number, line in enumerate(map(unquoted_position, lines), 1):
        if holds_position(line):
            try:
                opening = Opening(game.format_position(game.parse_position(line)))
            except LattjoError as error:
                raise _BadOpeningError(number, f"bad position for {game.title}: {error}") from None
            found = registry.warnings_of(entry, game.changed_options, line, only_inferred=True)
            yield number, opening, [each.message for each in found if each.option == "position"]


def _from_records(lines: Iterable[str], game: AnyGame, start: Any, plies: int | None) -> _Found:
    from lattjo_cli.notation.checked import CheckedRecord
    from lattjo_cli.notation.detect.setups import Hints
    from lattjo_cli.notation.reader import read_records

    # The defaults too, or a dialect's own rules would stand in for them.
    for checked in read_records(lines, Hints(game.name, game.options)):
        if not isinstance(checked, CheckedRecord):
            continue
        record = checked.record
        if not (checked.valid and record):
            raise _BadOpeningError(checked.errors[0].place.line, checked.errors[0].message)
        if (record.game.name, record.game.options) != (game.name, game.options):
            cause = f"this is a record of {record.game.title}, and the match is of {game.title}"
            raise _BadOpeningError(checked.place.line, cause)
        tokens = [game.format_move(ply.before, ply.move) for ply in record.plies()][:plies]
        position = None if record.start == start else game.format_position(record.start)
        causes: list[Wording] = [it.message for it in checked.warnings if it.code == "history"]
        yield checked.place.line, Opening(position, tuple(tokens)), causes
