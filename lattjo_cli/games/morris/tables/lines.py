"""Best moves and best lines, by the tables."""

from collections.abc import Iterator
from itertools import islice

from lattjo_cli.games.morris.moves import MorrisMove
from lattjo_cli.games.morris.playouts import decode_move
from lattjo_cli.games.morris.rules import Morris, boards_stood
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.probe import Probe, TableValue
from lattjo_cli.search.solver import DRAW, LONGEST_DRAWN_LINE, LOSS


def _keeping(
    game: Morris, probe: Probe, state: MorrisState, entry: TableValue
) -> Iterator[tuple[MorrisMove, TableValue]]:
    """The moves that keep the value and, where it is known, the distance. Captures come first."""
    moves = game.legal_moves(state)
    entries = zip(moves, probe.after_moves(state, moves), strict=True) if moves else ()
    for move, after in sorted(entries, key=lambda each: not each[0].taken):
        if not after or after.value != -entry.value:
            continue
        if entry.plies is None or after.plies == entry.plies - 1:
            yield move, after


def value_keeping_moves(
    game: Morris, probe: Probe, state: MorrisState, entry: TableValue
) -> list[MorrisMove]:
    return [move for move, _ in _keeping(game, probe, state, entry)]


def _saving(game: Morris, state: MorrisState, entry: TableValue) -> list[MorrisMove]:
    """The moves by which a lost side draws at once, under a rule that the tables don't know."""
    if entry.value != LOSS or not game.rules.drawing_rules:
        return []
    barred = boards_stood(state, at_least=game.rules.repetition - 1)
    if state.quiet + 1 < game.rules.limit_with(3) and not any(barred):
        return []
    ends = ((move, game.outcome(game.play(state, move))) for move in game.legal_moves(state))
    return [move for move, outcome in ends if outcome and not outcome.winner]


def best_moves(
    game: Morris, probe: Probe, state: MorrisState, entry: TableValue
) -> list[MorrisMove]:
    def haste(move: MorrisMove, after: TableValue) -> tuple[float, bool]:
        return after.value * (after.plies if after.plies is not None else 1000), bool(move.taken)

    rated = {move: haste(move, after) for move, after in _keeping(game, probe, state, entry)}
    best = max(rated.values(), default=None)
    return _saving(game, state, entry) or [move for move in rated if rated[move] == best]


def best_play(game: Morris, probe: Probe, state: MorrisState) -> Iterator[MorrisMove]:
    """The line goes to the end of a decided game, and otherwise until a position comes again."""
    seen: set[tuple[int, ...]] = set()
    may_draw = game.rules.drawing_rules
    while state[:5] not in seen and (entry := probe.look_up(state)) and entry.plies != 0:
        if may_draw and game.outcome(state):
            return
        if entry.value == DRAW and len(seen) == LONGEST_DRAWN_LINE:
            return
        seen.add(state[:5])
        if may_draw and (saving := _saving(game, state, entry)):
            move = saving[0]
        elif code := probe.lookup.best_move(state):
            move = decode_move(game, state, code)
        else:
            return
        yield move
        state = game.play(state, move)


def best_line(
    game: Morris, probe: Probe, state: MorrisState, most: int | None = None
) -> tuple[MorrisMove, ...]:
    return tuple(islice(best_play(game, probe, state), most))
