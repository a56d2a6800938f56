"""Answers questions about the positions along good records' main lines.

A record from the codec must have been read with its `main_line`.
"""

import threading
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.compiled import load_kernel
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.playouts import Playouts
from lattjo_cli.notation.checked import GoodRecord
from lattjo_cli.notation.lenient.vocabulary import with_dashes
from lattjo_cli.notation.raw import is_move

Visits = Sequence[tuple[Any, Any]]
"""Each time that one of some positions stands: which, and the next move, or None at the end."""

_LONGEST_HEAD = 4000
"""In a longer game, a codec may give up on legal moves."""


class Head(NamedTuple):
    """The legal moves with which some words begin."""

    words: int
    plies: int
    number: int
    """That of the next move."""
    tokens: list[tuple[Any, ...]]
    state: Any


class Tracer:
    """It works by the readable rules, for the games that have no codec."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def finder(self, states: Sequence[Any]) -> Callable[[GoodRecord], Visits]:
        """The states have no history."""
        wanted, bare = frozenset(states), self.game.without_history

        def visits(record: GoodRecord) -> Visits:
            played = record.record
            plies = chain((ply[:2] for ply in played.plies()), [(played.end(), None)])
            return [(bare(state), move) for state, move in plies if bare(state) in wanted]

        return visits

    def head(self, start: Any, words: list[str]) -> Head | None:
        """Where a replay can take the words up, to save time."""
        return None

    def plies_before_fault(self, start: Any, words: list[str]) -> int | None:
        """This is an upper bound, if it is quickly known that a later word is no legal move."""
        return None

    def tokens(self, record: GoodRecord, plies: int) -> list[str]:
        first = islice(record.record.plies(), plies)
        return [self.game.format_move(ply.before, ply.move) for ply in first]

    def identity(self, record: GoodRecord, plies: int, symmetric: bool) -> bytes:
        """The same for games of these rules that begin alike for so many plies."""
        game, start, first = self.game, record.start, list(islice(record.record.plies(), plies))
        if symmetric and len(list(game.symmetries(start))) > 1:
            return repr(self._least_image([start, *(ply.after for ply in first)])).encode()
        return repr(
            [game.format_position(start), *(game.move_key(it.move) for it in first)]
        ).encode()

    def _least_image(self, states: list[Any]) -> list[str]:
        """The positions of the image that sorts first. A few plies leave only one running."""
        game, positions = self.game, list[str]()
        running = list(range(len(list(game.symmetries(states[0])))))
        for state in states:
            images = list(islice(game.symmetries(game.without_history(state)), running[-1] + 1))
            spelled = {at: game.format_position(images[at]) for at in running}
            positions.append(min(spelled.values()))
            running = [at for at in running if spelled[at] == positions[-1]]
        return positions


class CodecTracer(Tracer):
    def __init__(self, playouts: Playouts) -> None:
        super().__init__(playouts.game)
        images = playouts.point_images()
        self._has_pieces, self.codec = images is not None, playouts.new_codec()
        self.kernel = load_kernel("lattjo_cli.notation.kernels.tracer", "reading at speed").Tracer(
            self.codec, [array("H", each).tobytes() for each in images or ()]
        )
        self._remembers = playouts.remembers
        self._moves_of, self._judges = lru_cache(1 << 14)(playouts.moves_of), playouts.judges

    def head(self, start: Any, words: list[str]) -> Head | None:
        """A position has no history, and a note needs the state before its move."""
        if len(words) > _LONGEST_HEAD or self._remembers:
            return None
        taken, plies, number, written = self.kernel.head(start, words, True)
        if not plies or taken == len(words) or not is_move(words[taken]):
            return None
        state = self.game.parse_position(self.kernel.position_after(start, words[:taken]))
        return Head(taken, plies, number, [*map(self._moves_of, written.decode().split())], state)

    def plies_before_fault(self, start: Any, words: list[str]) -> int | None:
        taken, plies, *_ = self.kernel.head(start, words, False)
        word = words[taken] if taken < len(words) <= _LONGEST_HEAD else ""
        is_plain = word and is_move(word) and word.isascii() and with_dashes(word) == word
        # A run of jumps may be legal up to its last.
        return plies + word.count("-") if plies and is_plain and self._judges(word) else None

    def finder(self, states: Sequence[Any]) -> Callable[[GoodRecord], Visits]:
        keys, find = b"".join(map(self.kernel.key_of, states)), self.kernel.visits

        def visits(record: GoodRecord) -> Visits:
            found = find(record.start, record.main_line, keys)
            return found and [
                (states[at], self._moves_of(token)[0] if token else None) for at, token in found
            ]

        return visits

    def tokens(self, record: GoodRecord, plies: int) -> list[str]:
        return (
            record.main_line.decode()
            .replace("+", " ")
            .split(" ", plies)[: min(plies, record.plies)]
        )

    def identity(self, record: GoodRecord, plies: int, symmetric: bool) -> bytes:
        start, line = record.start, record.main_line
        if self._has_pieces:
            return bytes(self.kernel.identity(start, line, plies, symmetric))
        first = line if plies >= record.plies else b" ".join(line.split(b" ", plies)[:plies])
        return bytes(self.kernel.key_of(start) + first)


def tracer_for(game: AnyGame) -> Tracer:
    return _tracer(game, threading.get_ident())


@lru_cache(maxsize=256)
def _tracer(game: AnyGame, thread: int) -> Tracer:
    playouts = registry.playouts_for(game)
    return CodecTracer(playouts) if playouts else Tracer(game)
