"""Positions in which exactly one move wins, and it takes nothing."""

import random
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from lattjo_cli.core.errors import MissingTableError
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.games.morris.rules import Morris
from lattjo_cli.games.morris.search import Search
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.keys import keys_up_to
from lattjo_cli.games.morris.tables.lines import best_line
from lattjo_cli.games.morris.tables.probe import Probe, why_missing
from lattjo_cli.games.morris.tables.rule_sets import RuleSet, unsolved_rules
from lattjo_cli.games.morris.tables.sample import drawn_near, wanted_cells
from lattjo_cli.notation.record import Record
from lattjo_cli.search.puzzle import Puzzle
from lattjo_cli.search.solver import LOSS, WIN

_SHORTEST = 3
_BLOCKS, _TRIES, _CHECKED = 6, 2000, 60
"""One attempt reads so many blocks, draws so many positions, and checks so many of them."""
_SEARCHES = (30, 300, 3000)
_LONG = 9


class MorrisPuzzles:
    takes: ClassVar[Sequence[str]] = ("max_plies", "from_games")
    usual_size: ClassVar[int] = 9
    usual_rules: ClassVar[Mapping[str, object]] = {}

    def __init__(self, game: Morris, monitor: Monitor, size: int) -> None:
        if rules := unsolved_rules(game.rules):
            raise MissingTableError(f"puzzles need the tables, which don't hold under '{rules}'")
        self._game, self._monitor, self._search = game, monitor, Search(game)
        self._probe = Probe(RuleSet.of(game.rules))
        # The quickest win never repeats a position, but it may be too quiet.
        self._most = int(min(size, game.rules.limit_with(3)))
        self._lacks_tables = False

    def attempts(self, lots: random.Random) -> Iterator[Puzzle | None]:
        """The attempts never end. Each table and each length has the same chance of one."""
        every = keys_up_to(self._game.rules.pieces, self._probe.rule_set)
        keys = [key for key in every if not (key.mover_hand or key.other_hand)]
        files = list(filter(None, map(self._probe.file, keys)))
        if missing := next((key for key in keys[::-1] if not self._probe.file(key)), None):
            most = max(file.key.pieces for file in files)
            advice = f"'{missing.build_command}' builds the tables for more"
            self._monitor.note(f"the puzzles have up to {most} pieces a side; {advice}")
        while True:
            file = lots.choice(files)
            plies = lots.randrange(
                _SHORTEST, max(min(self._most, file.census.longest or 0), _SHORTEST) + 1, 2
            )
            wanted = wanted_cells(False, (WIN,), plies)
            drawn = drawn_near(file, lots.getrandbits(64), _BLOCKS, _TRIES, wanted)
            chosen = lots.sample(drawn, min(len(drawn), _CHECKED))
            states = (
                MorrisState(own, enemy, 0, 0, lots.choice((1, 2))) for own, enemy, _ in chosen
            )
            yield next(filter(None, map(self._puzzle, states)), None)

    def missed_in(self, record: Record) -> Iterator[tuple[int, Puzzle]] | None:
        """Each comes with the ply that missed it. None if the game is under other rules."""
        rules = record.game.rules
        fits = not unsolved_rules(rules) and RuleSet.of(rules) == self._probe.rule_set
        return self._missed_in(record) if fits else None

    def _missed_in(self, record: Record) -> Iterator[tuple[int, Puzzle]]:
        for number, (before, move, _) in enumerate(record.plies(), 1):
            if before.own_hand or max(record.game.standings(before)) > self._game.rules.pieces:
                continue
            if not (self._lacks_tables or self._probe.file(self._probe.key_of(before))):
                self._lacks_tables = True
                self._monitor.note(
                    f"some positions are passed over: {why_missing(self._probe.key_of(before))}"
                )
            puzzle = self._puzzle(self._game.without_history(before))
            if puzzle and puzzle.line[0] != move:
                yield number, puzzle

    def _puzzle(self, state: MorrisState) -> Puzzle | None:
        game, entry = self._game, self._probe.look_up(state)
        if not (entry and entry.value == WIN and _SHORTEST <= (entry.plies or 0) <= self._most):
            return None
        moves = game.legal_moves(state)
        entries = self._probe.after_moves(state, moves)
        winning = [
            move for move, it in zip(moves, entries, strict=True) if not it or it.value == LOSS
        ]
        if len(winning) > 1 or winning[0].taken or len(moves) == 1:
            return None
        line = best_line(game, self._probe, state)
        if len(line) != entry.plies:
            return None
        misses = sum(self._search.choices(state, nodes)[0][0] != line[0] for nodes in _SEARCHES)
        return Puzzle(
            state, line, min(1 + misses + (len(line) > _SHORTEST) + (len(line) >= _LONG), 5)
        )
