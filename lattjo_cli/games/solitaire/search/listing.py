"""Lists solutions, no two of which are the same jumps in another order."""

import heapq
from collections.abc import Callable

from lattjo_cli.core.errors import OutOfBudget
from lattjo_cli.games.solitaire.board import Jump
from lattjo_cli.games.solitaire.rules import Solitaire
from lattjo_cli.games.solitaire.search.ladder import Decision
from lattjo_cli.search.budget import Budget

Line = tuple[Jump, ...]
_Endings = dict[int, Line]
"""The key says how often each jump is made, packed into one number."""

_BITS_A_JUMP = 6
_FEW_JUMPS = 10
"""So near the finish, trying them all is quicker than asking the solver."""
_BYTES_A_LINE, _BYTES_A_POSITION = 400, 200


class Lister:
    def __init__(
        self, game: Solitaire, most: int, decide: Callable[[int], Decision], budget: Budget
    ) -> None:
        self._game, self._most, self._decide, self._budget = game, most, decide, budget
        self._jumps = [
            (jump, jump.flips ^ 1 << jump.target, jump.flips, 1 << _BITS_A_JUMP * at)
            for at, jump in enumerate(game.board.jumps)
        ]
        self._last = (game.goal or 1).bit_count()
        self._known: dict[int, _Endings] = {}
        self._size = 0
        self.cut_short = ""
        """The limit that has ended the search, if one has."""

    def solutions(self, pegs: int) -> list[Line]:
        """Fewer than `most` only if there are no more, or it is cut short."""
        found: _Endings = {}
        try:
            self._vary(pegs, found)
        except OutOfBudget as limit:
            self.cut_short = str(limit)
        if len(found) < self._most and not self.cut_short:
            found = self._endings(pegs) | found
        return list(found.values())[: self._most]

    def count(self, pegs: int) -> int:
        """It counts no further than `most`. Raises OutOfBudget."""
        found = self._endings(pegs)
        if self.cut_short:
            raise OutOfBudget(self.cut_short)
        return len(found)

    def _vary(self, start: int, found: _Endings) -> None:
        """Leave known solutions by jumps that they don't make later. It finds many, but not all."""
        weights = {jump: weight for jump, _, _, weight in self._jumps}
        waiting: list[tuple[int, int, Line]] = [(0, start, ())]
        seen = set()
        while waiting and len(found) < self._most and not self.cut_short:
            _, pegs, head = heapq.heappop(waiting)
            rest = self._decide(pegs)
            if not isinstance(rest, tuple):
                continue
            line, made = (*head, *rest), sum(map(weights.__getitem__, head))
            found.setdefault(sum(map(weights.__getitem__, line)), line)
            for done in range(len(head), len(line)):
                if len(line) - done <= _FEW_JUMPS:
                    for jumps, ending in self._endings(pegs).items():
                        found.setdefault(made + jumps, (*line[:done], *ending))
                    break
                for jump, jumping, flips, weight in self._jumps:
                    is_legal = pegs & flips == jumping
                    if is_legal and jump not in line[done:] and made + weight not in seen:
                        seen.add(made + weight)
                        heapq.heappush(waiting, (-done, pegs ^ flips, (*line[:done], jump)))
                pegs, made = pegs ^ line[done].flips, made + weights[line[done]]
            self._budget.afford(_BYTES_A_LINE * len(seen))
            self._budget.poll()

    def _endings(self, pegs: int) -> _Endings:
        left = pegs.bit_count() - self._last
        if left <= 0:
            return {0: ()} if self._game.is_won(pegs) else {}
        if pegs in self._known:
            return self._known[pegs]
        found: _Endings = {}
        try:
            for jump, _, flips, weight in self._worth_trying(pegs, left):
                for jumps, line in self._endings(pegs ^ flips).items():
                    if len(found) < self._most:
                        found.setdefault(jumps + weight, (jump, *line))
                if len(found) == self._most or self.cut_short:
                    break
            self._size += _BYTES_A_POSITION + _BYTES_A_LINE * len(found)
            self._budget.afford(self._size)
            self._budget.poll()
        except OutOfBudget as limit:
            self.cut_short = str(limit)
        self._known[pegs] = found
        return found

    def _worth_trying(self, pegs: int, left: int) -> list[tuple[Jump, int, int, int]]:
        """A known solution's first, so that others are looked for where few pegs are left."""
        legal = [each for each in self._jumps if pegs & each[2] == each[1]]
        if left <= _FEW_JUMPS:
            return legal
        decision = self._decide(pegs)
        if not isinstance(decision, tuple):
            return []
        return sorted(legal, key=lambda it: it[0] != decision[0])
