"""Tests that a record passes or fails."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import lru_cache
from hashlib import blake2b
from typing import Any, cast

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.options.rules_tag import format_rules
from lattjo_cli.notation.checked import CheckedRecord, GoodRecord
from lattjo_cli.notation.diagnostics import Place
from lattjo_cli.notation.dialects import CANONICAL
from lattjo_cli.notation.header import own_spelling
from lattjo_cli.notation.raw import Words
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.tracer import tracer_for

Filter = Callable[[GoodRecord], bool]
Misfits = dict[str, bool]
"""It says of each condition that was tried whether it has yet to suit any record's game."""


@lru_cache(maxsize=1024)
def _matches(value: str, pattern: str) -> bool:
    """Case doesn't matter, and `*` and `?` are wildcards."""
    return fnmatchcase(value.casefold(), pattern.casefold().replace("[", "[[]"))


def with_tag(name: str, pattern: str | None) -> Filter:
    wanted = own_spelling(name).lower()

    def test(record: GoodRecord) -> bool:
        values = (value for key, value in record.written_tags.items() if key.lower() == wanted)
        if wanted == "result" and pattern == "*":
            return record.result == "*"
        return any(pattern is None or _matches(value, pattern) for value in values)

    return test


def reaching(position: str, symmetric: bool, misfits: Misfits) -> Filter:
    """Records in whose main line a position stands. It need not suit every record's game."""

    @lru_cache(maxsize=64)
    def finder(game: AnyGame) -> Callable[[GoodRecord], object]:
        try:
            state = game.parse_position(position)
        except LattjoError:
            misfits.setdefault("position", True)
            return lambda _: False
        misfits["position"] = False
        return tracer_for(game).finder(list(game.symmetries(state)) if symmetric else [state])

    return lambda record: bool(finder(record.game)(record))


def opening_with(words: Words, symmetric: bool, misfits: Misfits) -> Filter:
    """Records that begin with some moves or, if `symmetric`, with an image of them."""
    from lattjo_cli.notation.replay import Replay

    @lru_cache(maxsize=64)
    def test_for(game: AnyGame, start: Any) -> Filter:
        replay = Replay(game, CANONICAL, start, words)
        misfits["opening"] = misfits.get("opening", True) and not replay.valid
        if not replay.valid:
            return lambda _: False
        opening = CheckedRecord(
            Place(1, 1, ""), [], game.name, Record(game, start, replay.line), replay.plies
        )
        identity, plies = tracer_for(game).identity, replay.plies
        wanted = identity(cast(GoodRecord, opening), plies, symmetric)
        return lambda record: identity(record, plies, symmetric) == wanted

    return lambda record: test_for(record.game, record.start)(record)


@lru_cache(maxsize=64)
def _rules_of(game: AnyGame) -> bytes:
    return repr((game.name, format_rules(game.changed_options))).encode()


def identity(record: GoodRecord, symmetric: bool) -> bytes:
    """The same for equal games. Tags, annotations and the way moves are spelled don't count."""
    played = tracer_for(record.game).identity(record, record.plies, symmetric)
    return blake2b(_rules_of(record.game) + played, digest_size=16).digest()
