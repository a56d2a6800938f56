"""A game as it is recorded: its tags, its moves, and what is said about them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import islice
from typing import Any, NamedTuple

from lattjo_cli.core.game import AnyGame
from lattjo_cli.notation.results import UNFINISHED, Termination, board_result

SEAL = "[%auto {:04x}]"
_ANY_SEAL = r"\[%auto [0-9a-f]{4}\]"
_FAULTS = {"?": "?", "$2": "?", "??": "??", "$4": "??"}


class Comment(NamedTuple):
    text: str

    @property
    def is_seal(self) -> bool:
        """`annotate` ends each of its guesses with a checksum, which is not for people to read."""
        return bool(re.fullmatch(_ANY_SEAL, self.text))


class Mark(NamedTuple):
    """`!`, `?`, `!!`, `??`, `!?`, `?!` or `$n`."""

    symbol: str

    @property
    def suffix(self) -> str:
        """The mark as it follows a move."""
        return f" {self.symbol}" if self.symbol[0] == "$" else self.symbol


@dataclass(slots=True)
class Line:
    """The main line, or a variation."""

    tokens: list[tuple[Any, ...]] = field(default_factory=list)
    """The plies of each move as written. Only in solitaire does a token hold several."""
    notes: dict[int, list["Comment | Mark | Line"]] = field(default_factory=dict)
    """Comments, marks and variations, by the number of tokens before them."""
    states: Sequence[Any] = field(default=(), compare=False, repr=False)
    """A replay may leave all the line's states here. Drop them on changing the plies."""

    @property
    def moves(self) -> list[Any]:
        return [move for token in self.tokens for move in token]

    @property
    def opening_comments(self) -> tuple[Comment, ...]:
        return tuple(note for note in self.notes.get(0, ()) if isinstance(note, Comment))

    def faults(self) -> list[tuple[int, str]]:
        """Each `?` and `??`, however it is spelled, with the number of plies up to it."""
        return [
            (sum(map(len, self.tokens[:count])), _FAULTS[note.symbol])
            for count, notes in sorted(self.notes.items())
            for note in notes
            if count and isinstance(note, Mark) and note.symbol in _FAULTS
        ]

    def add_note(self, note: "Comment | Mark | Line") -> None:
        self.notes.setdefault(len(self.tokens), []).append(note)


class Ply(NamedTuple):
    before: Any
    move: Any
    after: Any


class Step(NamedTuple):
    """One move of a line, as it is written."""

    before: Any
    """The move's variations begin in this state too."""
    token: tuple[Any, ...]
    plies: Sequence[Ply]
    after: Any
    notes: Sequence[Comment | Mark | Line]


def walk(game: AnyGame, state: Any, line: Line) -> Iterator[Step]:
    """Each move of a line that begins in this state."""
    is_known, known = line.states and line.states[0] is state, islice(line.states, 1, None)
    for count, token in enumerate(line.tokens, 1):
        before, plies = state, []
        for move in token:
            after = next(known) if is_known else game.play(state, move)
            # This takes half the time of the class's own constructor.
            plies.append(tuple.__new__(Ply, (state, move, state := after)))
        yield tuple.__new__(Step, (before, token, plies, state, line.notes.get(count, ())))


@dataclass(slots=True)
class Record:
    """The tags `Game`, `Rules`, `Position` and `Result` are written from the other fields."""

    game: AnyGame
    start: Any
    line: Line
    result: str = UNFINISHED
    tags: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of_moves(
        cls, game: AnyGame, start: Any, moves: Iterable[Any], tags: dict[str, str] | None = None
    ) -> "Record":
        """The record of legal plies, with the result that the board shows after them."""
        record = cls(game, start, Line(game.group_moves(moves)), tags=tags or {})
        record.result = board_result(game, record.end()) or UNFINISHED
        return record

    def plies(self) -> Iterator[Ply]:
        """Each ply of the main line."""
        states = self.line.states
        if states and states[0] is self.start:
            return map(Ply, states, self.line.moves, states[1:])
        return (ply for step in self.steps() for ply in step.plies)

    def steps(self) -> Iterator[Step]:
        return walk(self.game, self.start, self.line)

    def end(self) -> Any:
        states = self.line.states
        if states and states[0] is self.start:
            return states[-1]
        return played(self.game, self.start, self.line.moves)

    def _repr_svg_(self) -> str:
        from lattjo_cli.render.notebook import record_svg

        return record_svg(self)

    @property
    def seed(self) -> int | None:
        return seed_in(self.tags.get("Seed"))

    @property
    def termination(self) -> Termination | None:
        return Termination.of(self.tags.get("Termination"))

    def player(self, seat: int) -> str:
        return player_name(self.game, seat, self.tags.get(f"Player{seat}"))


def seed_in(tag: str | None) -> int | None:
    return int(tag) if tag and tag.isdecimal() and len(tag) < 21 else None


def player_name(game: AnyGame, seat: int, tag: str | None) -> str:
    name = (tag or "").strip()
    return name if name not in ("", "?") else game.seat_name(seat)


def played(game: AnyGame, state: Any, moves: Iterable[Any]) -> Any:
    return reduce(game.play, moves, state)
