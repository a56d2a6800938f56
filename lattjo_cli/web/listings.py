"""Lists of records: those of one file, and the games that are saved in a folder."""

import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import tee

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.messages import Listing, Message, Wording, named
from lattjo_cli.core.wording import folded
from lattjo_cli.notation.checked import CheckedRecord
from lattjo_cli.notation.detect.setups import Hints
from lattjo_cli.notation.raw import LARGEST_RECORD
from lattjo_cli.notation.record import Line, Record
from lattjo_cli.notation.results import UNFINISHED
from lattjo_cli.notation.writer import write_moves
from lattjo_cli.reading.record_list import RecordList
from lattjo_cli.render.faults import fault_words
from lattjo_cli.render.positions import verdict_of
from lattjo_cli.render.titles import names_in, title_of
from lattjo_cli.storage.input import read_blocks
from lattjo_cli.web.request import View
from lattjo_cli.web.views import UnreadableError

SAVED = re.compile(r".+?(?P<analysis>-analysis)?-\d{8}-\d{6}(?:-\d+)?\.txt")
_MOVES_SHOWN = 6


class Collection(RecordList):
    """It keeps its text, which a person may want to mend."""

    def __init__(self, blocks: Iterable[bytes], hints: Hints) -> None:
        """Raises UnreadableError unless some record has a board to show."""
        blocks, kept = tee(blocks)
        super().__init__(blocks, hints)
        self.text = b"".join(kept)
        records = (self.checked(at).record for at in range(len(self.items)))
        if not (first := next(filter(None, records), None)):
            problems = [it for each in (*self.items, self.trailer) for it in each.problems]
            cause = fault_words(problems[0]) if problems else Message("there is no record in it")
            raise UnreadableError(cause, problems)
        self.first = first

    def rows(self, search: str, most: int) -> View:
        """Each word of the search must be in a record's players, date or result."""
        words = [folded(word) if word[0].isalpha() else word for word in search.split()]
        found = [
            row
            for row in map(self._row, range(len(self.items)))
            for text in [" ".join(map(str, [row["title"], row["date"], row["result"]]))]
            if all(word in (folded(text) if word[:1].isalpha() else text) for word in words)
        ]
        return {"rows": found[:most], "found": len(found)}

    def _row(self, index: int) -> View:
        item = self.items[index]
        if isinstance(item, CheckedRecord) and not item.record:
            return {"number": index + 1, "title": Message("unreadable"), "date": "", "result": ""}
        names = " – ".join(filter(None, item.lineup[2:]))
        result = item.result if item.valid else Message("has a fault")
        title, date = names or title_of(item.game), item.tag("Date") or ""
        return {"number": index + 1, "title": title, "date": date.strip("?."), "result": result}


def saved_files(folder: str) -> Mapping[str, int]:
    """Each one's path and time, the latest first. They may come from `lattjo play` too."""
    with suppress(OSError), os.scandir(folder) as entries:
        saved = (it for it in entries if SAVED.fullmatch(it.name) and it.is_file())
        return dict(
            sorted(((it.path, it.stat().st_mtime_ns) for it in saved), key=lambda it: -it[1])
        )
    return {}


@lru_cache(maxsize=4096)
def saved_row(name: str, path: str, time: int) -> View | None:
    try:
        record = Collection(read_blocks(path, LARGEST_RECORD), Hints()).first
    except LattjoError:
        return None
    names, found = names_in(record), SAVED.fullmatch(os.path.basename(path))
    plies = Message("{n} ply", "{n:,} plies", n=len(record.line.moves))
    is_analysis = found and found["analysis"]
    state = Message("analysis") if is_analysis else named(verdict_of(record), names)
    return {
        "id": name,
        "title": _title(record, names),
        "state": Message("{state}, {plies}", state=state, plies=plies),
        "is_over": not is_analysis and bool(record.result != UNFINISHED or record.termination),
        "moves": _beginning(record),
        "when": time / 1e9,
    }


def _title(record: Record, names: list[Wording]) -> Wording:
    title = title_of(record.game)
    seats = range(1, record.game.players + 1)
    if all(record.player(seat) == record.game.seat_name(seat) for seat in seats):
        return title
    return Message("{game}: {players}", game=title, players=Listing(names))


def _beginning(record: Record) -> str:
    """Its first moves, or else its position, tell one analysis from another."""
    tokens, game = record.line.tokens, record.game
    moves = write_moves(game, record.start, Line(tokens[:_MOVES_SHOWN]))
    return moves + " …" * (len(tokens) > _MOVES_SHOWN) or game.format_position(record.start)[:60]
