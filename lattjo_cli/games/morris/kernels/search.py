"""Iterative-deepening alpha-beta with a transposition table.

Moves are reduced but never left out, and keys are whole boards, so a score that says the game
ends is a proof. Any other score is an estimate.
"""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import (
    lowest,
    popcount,
    prefetch,
    rarely,
    scrambled,
)
from cython.cimports.lattjo_cli.core.kernels.buffers import address_of
from cython.cimports.lattjo_cli.games.morris.kernels.evaluation import Evaluation
from cython.cimports.lattjo_cli.games.morris.kernels.moves import (
    MOST_MOVES,
    Board,
    Rules,
    after,
    board_of,
    has_bar,
    has_lost,
    is_drawn_full,
    is_placement,
    list_moves,
    packed,
    quiet_limit_at,
    rules_of,
    taken_by,
)
from cython.cimports.lattjo_cli.games.morris.kernels.network import SHIFT, log_odds
from cython.cimports.lattjo_cli.search.kernels.meter import Meter, count_node
from cython.cimports.libc.stdint import int8_t, int16_t, int64_t, uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset

from lattjo_cli.core.errors import OutOfBudget
from lattjo_cli.games.morris.rules import boards_stood
from lattjo_cli.search.memory import zeroed

WON = cython.declare(cython.int, 30000)
DECIDED = cython.declare(cython.int, 20000)
DEEPEST = cython.declare(cython.int, 100)
LOWER = cython.declare(cython.int, 1)
UPPER = cython.declare(cython.int, 2)
# An estimate is in 256ths of the log-odds. Pieces count a little for themselves as well, since an
# opponent who errs turns them into a win.
PIECE = cython.declare(cython.int, 16)
# A move is searched a ply less for each so much by which it seems to fall short.
SHORTFALL = cython.declare(cython.int, 160)
TRIED = cython.declare(cython.int, -(1 << 30))

Slot = cython.struct(
    key=uint64_t, estimate=int16_t, score=int16_t, move=int16_t, depth=int8_t, bounds=uint8_t
)


@cython.final
@cython.cclass
class Searcher:
    rules: Rules
    evaluation: Evaluation
    meter: Meter
    buffer: object
    slots: cython.pointer(Slot)
    bits: cython.int
    # The top byte of a key numbers the search, which spares clearing the table for each.
    stamp: uint64_t
    path: uint64_t[128]
    earlier: set
    may_be_earlier: uint8_t[4096]
    successes: cython.int[1024]
    best_move: cython.int
    best_score: cython.int

    def __init__(self, rules, evaluation):
        self.rules, self.evaluation = rules_of(rules), evaluation

    def run(self, state, earlier, budget, on_depth=None) -> dict:
        """The position must have a move. `on_depth` is given the findings after each depth."""
        board: Board = board_of(cython.address(self.rules), state)
        finished: cython.int = 0
        self.begin(budget)
        stood = [*boards_stood(state), *earlier]
        self.remember([packed(board_of(cython.address(self.rules), each)) for each in stood])
        self.best_move, self.best_score = 0, self.estimate(board, self.slot_of(board))
        deepest = min(budget.depth or DEEPEST, DEEPEST)
        try:
            while finished < deepest and abs(self.best_score) < DECIDED:
                self.search(board, finished + 1, -WON, WON, 0, state.quiet)
                finished += 1
                if on_depth and abs(self.best_score) < DECIDED:
                    on_depth(self.findings(board, finished))
        except OutOfBudget:
            pass
        return self.findings(board, finished)

    @cython.cfunc
    def findings(self, board: Board, finished: cython.int) -> dict:
        score = self.best_score
        return {
            "line": self.best_line(board, finished),
            "log_odds": score / (1 << SHIFT),
            "ends_within": WON - abs(score) if abs(score) > DECIDED else None,
            "depth": finished,
            "nodes": self.meter.nodes,
        }

    def estimate_of(self, state) -> float:
        return log_odds(
            cython.address(self.evaluation.network), board_of(cython.address(self.rules), state)
        ) / (1 << SHIFT)

    def evaluated(self) -> list[int]:
        """The packed boards that the last search has left in its table, for `fit_morris`."""
        index: int64_t
        boards = []
        for index in range(1 << self.bits):
            if self.slots[index].key >> 56 == self.stamp >> 56:
                boards.append(self.slots[index].key ^ self.stamp)
        return boards

    @cython.cfunc
    def begin(self, budget):
        nodes = 3e6 * budget.seconds if budget.seconds else 4 ** min(budget.depth or 20, 20)
        nodes = min(budget.nodes or nodes, 1 << 22, budget.memory // 32)
        bits = int(max(nodes, 512)).bit_length()
        self.stamp += cython.cast(uint64_t, 1) << 56
        if bits != self.bits or not self.stamp:
            self.bits, self.stamp = bits, cython.cast(uint64_t, 1) << 56
            self.buffer = zeroed(cython.sizeof(Slot) << self.bits)
            self.slots = cython.cast(cython.pointer(Slot), address_of(self.buffer))
        self.meter = Meter(budget, 1 << 11)
        memset(self.successes, 0, cython.sizeof(self.successes))

    @cython.cfunc
    def remember(self, keys):
        self.earlier = set(keys)
        memset(self.may_be_earlier, 0, 4096)
        for key in keys:
            self.may_be_earlier[scrambled(key) >> 52] = True

    @cython.cfunc
    def best_line(self, board: Board, length: cython.int):
        moves = cython.declare(uint64_t[MOST_MOVES])
        index: cython.int = self.best_move
        line = []
        while index >= 0 and len(line) < max(length, 1):
            list_moves(cython.address(self.rules), board, moves)
            line.append(moves[index])
            board = after(cython.address(self.rules), board, moves[index])
            slot: cython.pointer(Slot) = self.slot_of(board)
            index = slot.move if self.holds(slot, board) else -1
        return line

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def slot_of(self, board: Board) -> cython.pointer(Slot):
        return self.slots + (scrambled(packed(board)) >> 64 - self.bits)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def holds(self, slot: cython.pointer(Slot), board: Board) -> cython.bint:
        """Whether the slot's move and score are this board's."""
        return slot.key == packed(board) | self.stamp and not has_bar(board)

    @cython.cfunc
    @cython.exceptval(check=False)
    def estimate(self, board: Board, slot: cython.pointer(Slot)) -> cython.int:
        key: uint64_t = packed(board) | self.stamp
        if slot.key == key:
            return slot.estimate
        lead: cython.int = popcount(board.own) + board.own_hand
        lead -= popcount(board.enemy) + board.enemy_hand
        estimate: cython.int = log_odds(cython.address(self.evaluation.network), board)
        estimate = max(min(estimate + PIECE * lead, DECIDED // 2), -DECIDED // 2)
        if slot.depth < 2 or slot.key >> 56 != key >> 56:
            slot[0] = Slot(key, estimate, 0, -1, 0, 0)
        return estimate

    @cython.cfunc
    @cython.inline
    @cython.exceptval(-1, check=False)
    def is_drawn(self, board: Board, ply: cython.int, quiet: cython.int) -> cython.int:
        """A position that comes again counts as drawn at once: no shortest win needs it."""
        before: cython.int
        key: uint64_t = self.path[ply]
        if 0 < quiet_limit_at(cython.address(self.rules), board) <= quiet:
            return True
        for before in range(ply - 4, max(ply - quiet, 0) - 1, -2):
            if self.path[before] == key:
                return True
        return rarely(self.may_be_earlier[scrambled(key) >> 52]) and key in self.earlier

    @cython.cfunc
    @cython.exceptval(-32768, check=False)
    def search(
        self,
        board: Board,
        depth: cython.int,
        alpha: cython.int,
        beta: cython.int,
        ply: cython.int,
        quiet: cython.int,
    ) -> cython.int:
        count_node(self.meter)
        if has_lost(cython.address(self.rules), board):
            return 0 if is_drawn_full(cython.address(self.rules), board) else ply - WON
        self.path[ply] = packed(board)
        if ply and self.is_drawn(board, ply, quiet):
            return 0
        slot: cython.pointer(Slot) = self.slot_of(board)
        if depth <= 0 or ply > DEEPEST:
            return self.estimate(board, slot)
        if ply and self.holds(slot, board) and slot.depth >= depth:
            score: cython.int = further(slot.score, ply)
            sides: cython.int = LOWER * (score >= beta) | UPPER * (score <= alpha)
            if slot.bounds & sides and self.ends_in_time(board, slot.score, quiet):
                return score
        return self.try_moves(board, depth, alpha, beta, ply, quiet)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def ends_in_time(self, board: Board, score: cython.int, quiet: cython.int) -> cython.bint:
        """A win that was found by another way may come too late for the limit by this one."""
        limit: cython.int = quiet_limit_at(cython.address(self.rules), board)
        return not limit or abs(score) < DECIDED or quiet + WON - abs(score) <= limit

    @cython.cfunc
    @cython.exceptval(-32768, check=False)
    def try_moves(
        self,
        board: Board,
        depth: cython.int,
        alpha: cython.int,
        beta: cython.int,
        ply: cython.int,
        quiet: cython.int,
    ) -> cython.int:
        moves = cython.declare(uint64_t[MOST_MOVES])
        promise = cython.declare(cython.int[MOST_MOVES])
        tried: cython.int
        index: cython.int
        key: uint64_t = self.path[ply] | self.stamp
        slot: cython.pointer(Slot) = self.slot_of(board)
        estimate: cython.int = self.estimate(board, slot)
        first: cython.int = slot.move if self.holds(slot, board) else -1
        count: cython.int = list_moves(cython.address(self.rules), board, moves)
        best: cython.int = -WON
        bounds: cython.int = UPPER
        if not ply and depth > 1:
            first = self.best_move
        best_move: cython.int = first
        for tried in range(count):
            # The table's move often settles it, and the others are then never rated.
            if tried == (first >= 0):
                self.rate_moves(board, moves, count, depth, first, promise)
            index = first if first >= 0 and not tried else pick_best(promise, count)
            following: Board = after(cython.address(self.rules), board, moves[index])
            later: cython.int = quiet + 1
            if is_placement(board, moves[index]) or taken_by(moves[index]):
                later = 0
            left: cython.int = depth - 1 + (depth == 1 and taken_by(moves[index]) != 0)
            score: cython.int = beta
            if tried:
                less: cython.int = self.reduction(following, alpha) if depth > 1 else 0
                score = -self.search(following, left - less, -alpha - 1, -alpha, ply + 1, later)
                if score > alpha and less:
                    score = -self.search(following, left, -alpha - 1, -alpha, ply + 1, later)
            if not tried or alpha < score < beta:
                score = -self.search(following, left, -beta, -alpha, ply + 1, later)
            best = max(best, score)
            if score > alpha:
                alpha, best_move, bounds = score, index, LOWER | UPPER
                if not ply and (score > -DECIDED or count == 1):
                    self.best_move, self.best_score = index, score
                if score >= beta:
                    bounds = LOWER
                    self.note_success(moves[index], depth)
                    break
        if not ply:
            self.best_move, self.best_score = best_move, best
        gives_way: cython.bint = slot.depth <= depth + 2 or slot.key >> 56 != key >> 56
        if (gives_way or slot.key == key) and not has_bar(board):
            slot[0] = Slot(key, estimate, further(best, -ply), best_move, depth, bounds)
        return best

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def note_success(self, move: uint64_t, depth: cython.int) -> cython.void:
        successes: cython.p_int = self.successes + move_class(move)
        successes[0] = min(successes[0] + depth * depth, 1 << 27)

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def reduction(self, following: Board, alpha: cython.int) -> cython.int:
        if abs(alpha) > DECIDED:
            return 1
        shortfall: cython.int = max(alpha + self.estimate(following, self.slot_of(following)), 0)
        return 1 + min(shortfall // SHORTFALL, 4)

    @cython.cfunc
    @cython.exceptval(check=False)
    def rate_moves(
        self,
        board: Board,
        moves: cython.pointer(uint64_t),
        count: cython.int,
        depth: cython.int,
        first: cython.int,
        promise: cython.p_int,
    ) -> cython.void:
        """Moves are rated by estimates. Next to the leaves that costs too much, so cuts serve."""
        index: cython.int
        for index in range(count):
            prefetch(self.slot_of(after(cython.address(self.rules), board, moves[index])))
        for index in range(count):
            following: Board = after(cython.address(self.rules), board, moves[index])
            if index == first:
                promise[index] = TRIED
            elif depth == 1:
                is_capture: cython.int = taken_by(moves[index]) != 0
                promise[index] = is_capture << 28 | self.successes[move_class(moves[index])]
            elif has_lost(cython.address(self.rules), following):
                promise[index] = 0 if is_drawn_full(cython.address(self.rules), following) else WON
            else:
                promise[index] = -self.estimate(following, self.slot_of(following))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def move_class(move: uint64_t) -> cython.int:
    flips: uint32_t = cython.cast(uint32_t, move)
    return 32 * lowest(flips) + lowest(flips & flips - 1 | 1 << 24)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def further(score: cython.int, plies: cython.int) -> cython.int:
    """The score as it is seen from so many plies before."""
    return score - plies if score > DECIDED else score + plies if score < -DECIDED else score


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def pick_best(promise: cython.p_int, count: cython.int) -> cython.int:
    index: cython.int
    best: cython.int = 0
    for index in range(1, count):
        best = index if promise[index] > promise[best] else best
    promise[best] = TRIED
    return best
