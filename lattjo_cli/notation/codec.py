"""Tells the scanner how to read records with given tags, and makes records of its texts."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from typing import Any

from lattjo_cli.core import registry
from lattjo_cli.core.compiled import is_compiled, load_kernel
from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.checked import RecordFields, lineup_tags
from lattjo_cli.notation.detect.setups import Hints, Setup, SetupFinder
from lattjo_cli.notation.diagnostics import Place
from lattjo_cli.notation.dialects import CANONICAL, Dialect
from lattjo_cli.notation.header import Header
from lattjo_cli.notation.record import Comment, Line, Mark, Record
from lattjo_cli.notation.writer import write_tags, written_tags

_RESULT_SLOT = "\x02"
_NOWHERE = Place(1, 1, "")
_TAG = r'(?m)^\[(\w+) "(.*)"\]$'
_NOTE = r"(\{[^}]*\}|\$\d+|[!?]{1,2}|[()])"


def slot(number: int) -> str:
    """Stands in a template for a value, as `kernels/text.pxd` has it."""
    return f"\x01{number:02}"


def template_of(game: AnyGame, start: Any, tags: dict[str, str]) -> str:
    """A record's tags as they are written, with a slot for the result."""
    return write_tags(written_tags(Record(game, start, Line(), _RESULT_SLOT, tags)))


def scanner_for(hints: Hints, fields: RecordFields, is_title: Callable[[bytes, bool], bool]) -> Any:
    """It gives None if there is no codec."""
    return _scanner_kernel().Scanner(_Setups(hints), is_title, fields) if is_compiled() else None


def count_lines(data: bytes, stop: int) -> int:
    """With `bytes.count`, this is half of all that can't be shared among cores."""
    return (
        _scanner_kernel().count_lines(data, stop) if is_compiled() else data.count(b"\n", 0, stop)
    )


@cache
def _scanner_kernel() -> Any:
    return load_kernel("lattjo_cli.notation.kernels.scanner", "reading at speed")


class _Setups:
    def __init__(self, hints: Hints) -> None:
        self._candidates, self._chosen = SetupFinder(hints).candidates, hints.dialect
        self._codec_of = lru_cache(maxsize=64)(_new_codec)

    def __call__(self, tags: list[tuple[str, str]], scores: int) -> "list[CodecSetup]":
        """All that the referee would try; or none, if a codec lacks for one of them."""
        header = Header([(name, value, _NOWHERE) for name, value in tags])
        found = self._candidates(header, scores, _NOWHERE)
        setups = [] if found.warnings else found.setups
        codecs = [self._codec_of(setup.game) for setup in setups]
        points = self._points(setups, found.tags.dialect)
        if len(header.tags) < len(tags) or not all(codecs) or points is None:
            return []
        return [
            CodecSetup(setup.game, setup.start, header, points, *codec)
            for setup, codec in zip(setups, codecs, strict=True)
            if codec
        ]

    def _points(self, setups: list[Setup], claimed: Dialect | None) -> Sequence[str] | None:
        """These are the points of the dialect that the user names, or else that the tags show."""
        if self._chosen in (None, CANONICAL.name):
            return claimed.numbered_points if claimed and not self._chosen else ()
        entries = {setup.entry for setup in setups}
        if len(entries) == 1 and self._chosen in (entry := entries.pop()).dialects:
            return entry.dialect(str(self._chosen)).numbered_points
        return None


def _new_codec(game: AnyGame) -> tuple[Any, Callable[[str], tuple[Any, ...]]] | None:
    playouts = registry.playouts_for(game)
    if not playouts:
        return None
    return (playouts.new_codec(), lru_cache(maxsize=1 << 14)(playouts.moves_of))


class CodecSetup:
    """One game and start, for the records that have certain tags."""

    def __init__(
        self,
        game: AnyGame,
        start: Any,
        header: Header,
        numbered_points: Sequence[str],
        codec: Any,
        moves_of: Callable[[str], tuple[Any, ...]],
    ) -> None:
        self.game, self.start, self.codec, self._moves_of = game, start, codec, moves_of
        self.is_doubtful = header.seats_named > game.players
        self.numbered_points = numbered_points
        self.is_puzzle = bool(game.countdown)
        self.tag_numbers = {name: number for number, name in enumerate(header.tags)}
        slots = {name: slot(number) for name, number in self.tag_numbers.items()}
        self.template = template_of(game, start, slots)
        self.lineup_numbers = tuple(
            self.tag_numbers.get(each, -1) for each in lineup_tags(game.players)
        )

    @staticmethod
    def written_tags(written: str) -> dict[str, str]:
        return dict(re.findall(_TAG, written.partition("\n\n")[0]))

    def record(self, accepted: Any) -> Record:
        line = spelled_line(accepted.written, self._moves_of)
        return Record(self.game, self.start, line, accepted.result, accepted.tags)


def spelled_line(written: str, moves_of: Callable[[str], tuple[Any, ...]]) -> Line:
    """The moves and notes of a record that the codec has written."""
    moves, lines = written.partition("\n\n")[2].rsplit(None, 1)[0], [Line()]
    for at, part in enumerate(re.split(_NOTE, moves)):
        if at % 2 == 0:
            lines[-1].tokens += [moves_of(word) for word in part.split() if word[-1] != "."]
        elif part == "(":
            lines[-1].add_note(variation := Line())
            lines.append(variation)
        elif part == ")":
            lines.pop()
        else:
            is_comment = part[0] == "{"
            lines[-1].add_note(Comment(part[1:-1].replace("\n", " ")) if is_comment else Mark(part))
    return lines[0]
