"""Positions that have one solution, but for the order of its jumps."""

import math
import random
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from typing import ClassVar

from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.games.solitaire.rules import Solitaire
from lattjo_cli.games.solitaire.search.listing import Line, Lister
from lattjo_cli.games.solitaire.solver import SolitaireSolver
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.puzzle import Puzzle
from lattjo_cli.storage.machine import default_memory


class SolitairePuzzles:
    takes: ClassVar[Sequence[str]] = ("pegs",)
    usual_size: ClassVar[int] = 10
    usual_rules: ClassVar[Mapping[str, object]] = {}

    def __init__(self, game: Solitaire, monitor: Monitor, size: int) -> None:
        fewest, most = (game.goal or 1).bit_count() + 1, len(game.board.cells) - 1
        if not fewest <= size <= most:
            raise OptionError(f"must be from {fewest} to {most} on this board, not {size}", "pegs")
        self._game, self._pegs, self._solver = game, size, SolitaireSolver(game)
        self._budget = Budget(default_memory())

    def attempts(self, lots: random.Random) -> Iterator[Puzzle | None]:
        """The attempts never end."""
        return (self._grown(lots) for _ in count())

    def missed_in(self, record: object) -> None: ...

    def _grown(self, lots: random.Random) -> Puzzle | None:
        """Backwards from the finish. What follows a position with one solution has only one too."""
        game, board = self._game, self._game.board
        lister = Lister(game, 2, partial(self._solver.decide, budget=self._budget), self._budget)
        pegs, line = game.goal or 1 << lots.randrange(len(board.cells)), Line()
        while pegs.bit_count() < self._pegs:
            back = [jump for jump in board.jumps if pegs & jump.flips == 1 << jump.target]
            lots.shuffle(back)
            jump = next((it for it in back if lister.count(pegs ^ it.flips) == 1), None)
            if not jump:
                return None
            pegs, line = pegs ^ jump.flips, (jump, *line)
        return Puzzle(board.pegs(pegs), line, self._difficulty(pegs, line, lister))

    def _difficulty(self, pegs: int, line: Line, lister: Lister) -> int:
        """It grows as the chance falls that jumps drawn by lot keep the win, along the solution."""
        chance = 1.0
        for made in line:
            jumps = self._game.legal_moves(pegs)
            chance *= sum(lister.count(pegs ^ jump.flips) > 0 for jump in jumps) / len(jumps)
            pegs ^= made.flips
        return min(1 + int(-math.log10(chance)), 5)
