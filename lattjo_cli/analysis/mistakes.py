"""Finds the moves that threw a game away, and writes them into its record."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.solver import DRAW, LOSS, WIN, Analysis
from lattjo_cli.notation.record import Comment, Line, Mark, Ply, Record

_VALUE_WORDS = {WIN: "wins", DRAW: "draws", LOSS: "loses"}
_LONGEST_BETTER_LINE = 64


class Mistake(NamedTuple):
    ply: int
    """Counted from 0."""
    mark: str
    remark: str
    better: tuple[Any, ...]


class Review:
    """A record's mistakes, and the plies that could not be judged."""

    def __init__(self, record: Record, analyse: Callable[[Any], Analysis]) -> None:
        self._game, self._analyse = record.game, analyse
        self.unjudged: list[tuple[int, str]] = []
        """Each ply, from 1, and why."""
        self.lost_from_start = ""
        """Why a puzzle could never have been won, if it could not."""
        self.mistakes = list(self._find(record))

    def _find(self, record: Record) -> Iterator[Mistake]:
        game = self._game
        after = self._analyse(record.start) if record.line.tokens else None
        for index, ply in enumerate(record.plies()):
            before = after
            assert before
            if game.players == 1 and before.value == LOSS:
                self.lost_from_start = "" if index else before.reason
                return
            after = self._analyse(ply.after)
            if game.by_chance(ply.before) or before.value == LOSS:
                continue
            kept = _for_mover(game, ply, after.value)
            if before.value is not None and kept is not None:
                if kept < before.value and before.line:
                    best = game.format_move(ply.before, before.line[0])
                    remark = f"{_VALUE_WORDS[kept]}; {best} {_VALUE_WORDS[before.value]}"
                    yield Mistake(index, "??", remark, before.line)
            elif kept != WIN:
                self.unjudged.append((index + 1, (after if kept is None else before).reason))


def _for_mover(game: AnyGame, ply: Ply, figure: Any) -> Any:
    """A value or a score after a ply, as the player who made it sees it."""
    if figure is None or game.turn(ply.after) == game.turn(ply.before):
        return figure
    return -figure if game.players == 2 else None


def add_mistake(record: Record, mistake: Mistake) -> None:
    line = record.line
    count = _token_of_its_own(line, mistake.ply)
    notes = line.notes.setdefault(count, [])
    if Mark(mistake.mark) not in notes:
        notes.insert(0, Mark(mistake.mark))
    if Comment(mistake.remark) not in notes:
        better = record.game.group_moves(mistake.better[:_LONGEST_BETTER_LINE])
        notes += [Comment(mistake.remark), Line(better)]


def _token_of_its_own(line: Line, ply: int) -> int:
    """Part a ply from the rest of its run. Returns the number of tokens up to and with it."""
    at = 0
    while ply >= len(line.tokens[at]):
        ply -= len(line.tokens[at])
        at += 1
    run = line.tokens[at]
    parts = [part for part in (run[:ply], run[ply : ply + 1], run[ply + 1 :]) if part]
    line.tokens[at : at + 1] = parts
    moved = Line()
    for count, notes in line.notes.items():
        for note in notes:
            # A variation on the run starts where the run did, so it stays with the first part.
            stays = count <= at or (count == at + 1 and isinstance(note, Line))
            moved.notes.setdefault(count if stays else count + len(parts) - 1, []).append(note)
    line.notes = moved.notes
    return at + 1 + bool(ply)
