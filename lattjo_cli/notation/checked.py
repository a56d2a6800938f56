"""What reading gives: records with their verdicts, from the referee or from the codec."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, cast

from lattjo_cli.core.game import AnyGame, Outcome
from lattjo_cli.notation.diagnostics import Diagnostic, Place
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.results import UNFINISHED
from lattjo_cli.notation.score import Score, score_of
from lattjo_cli.notation.writer import write_record, written_tags


class RecordFields(NamedTuple):
    """What will be asked of good records. The codec works out no more."""

    text: bool = False
    """`written`, `written_tags` or `record`."""
    notes: bool = True
    """Without it, comments, marks and variations are dropped."""
    position: bool = False
    main_line: bool = False


@cache
def lineup_tags(players: int) -> tuple[str, ...]:
    return "Seed", "Seating", *(f"Player{seat}" for seat in range(1, players + 1))


class GoodRecord(Protocol):
    """A valid record, as jobs see it. The codec's work out only `record` in Python."""

    valid: bool
    game: AnyGame
    start: Any
    line: int
    place: Place
    plies: int
    result: str
    finished: bool
    """Whether the board has decided."""
    turn: int
    """The seat to move at the end."""
    position: str
    lineup: tuple[str | None, ...]
    """The values of the `lineup_tags`."""
    score: Score
    marks: Sequence[tuple[int, str]]
    """These are what `Line.faults` gives, even where notes are dropped."""
    main_line: bytes
    """Each ply as it is written alone. A space parts moves, and `+` the plies of one move."""
    written: str
    written_tags: Mapping[str, str]
    record: Record
    problems: Sequence[Diagnostic]

    def tag(self, name: str) -> str | None: ...


class CheckedRecord:
    """A record and the referee's verdict. A bad one holds its moves up to the fault.

    A valid one is a GoodRecord.
    """

    # Making a dataclass would add a millisecond to every start.
    def __init__(
        self,
        place: Place,
        problems: list[Diagnostic],
        game_name: str | None = None,
        record: Record | None = None,
        plies: int = 0,
        end: Any = None,
        outcome: Outcome | None = None,
    ) -> None:
        """`record` is None if the game, its rules or its start could not be worked out."""
        self.place, self.problems, self.game_name, self.record = place, problems, game_name, record
        self.plies, self.end, self.outcome = plies, end, outcome
        self._dropped_marks: Sequence[tuple[int, str]] = ()

    def drop_notes(self) -> None:
        if self.record and self.record.line.notes:
            self._dropped_marks, self.record.line.notes = self.marks, {}

    @property
    def marks(self) -> Sequence[tuple[int, str]]:
        return self._dropped_marks or self._read.line.faults()

    @property
    def errors(self) -> list[Diagnostic]:
        return [problem for problem in self.problems if problem.severity == "error"]

    @property
    def warnings(self) -> list[Diagnostic]:
        return [problem for problem in self.problems if problem.severity == "warning"]

    @property
    def valid(self) -> bool:
        return not (self.problems and self.errors)

    @property
    def result(self) -> str:
        return self.record.result if self.record else UNFINISHED

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    @property
    def _read(self) -> Record:
        assert self.record, "its game is not known"
        return self.record

    @property
    def game(self) -> AnyGame:
        return self._read.game

    @property
    def start(self) -> Any:
        return self._read.start

    @property
    def position(self) -> str:
        return self.game.format_position(self.end)

    @property
    def turn(self) -> int:
        return self.game.turn(self.end)

    def tag(self, name: str) -> str | None:
        return self._read.tags.get(name)

    @property
    def lineup(self) -> tuple[str | None, ...]:
        return tuple(map(self.tag, lineup_tags(self.game.players)))

    @property
    def score(self) -> Score:
        return score_of(self.game, self.start, self._read.plies())

    @property
    def main_line(self) -> bytes:
        spelled = self.game.format_move
        moves = (
            "+".join(spelled(before, move) for before, move, _ in step.plies)
            for step in self._read.steps()
        )
        return " ".join(moves).encode()

    @property
    def written(self) -> str:
        return write_record(self._read)

    @property
    def written_tags(self) -> Mapping[str, str]:
        return written_tags(self._read)


class Trailer(NamedTuple):
    """What stands after the last record."""

    comments: list[str]
    problems: list[Diagnostic]


Checked = CheckedRecord | GoodRecord


def as_good(item: Checked) -> GoodRecord | None:
    return cast(GoodRecord, item) if item.valid else None


def in_full(item: Checked) -> CheckedRecord:
    """It adds the last state and the outcome, by playing a record from the codec through."""
    if isinstance(item, CheckedRecord):
        return item
    record = item.record
    record.line.states = [record.start, *(ply.after for ply in record.plies())]
    end = record.end()
    outcome = record.game.outcome(end)
    return CheckedRecord(
        item.place, [*item.problems], record.game.name, record, item.plies, end, outcome
    )
