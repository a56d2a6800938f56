"""Morris games between `random` and `greedy`, and perft."""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import bit, popcount, rarely, scrambled
from cython.cimports.lattjo_cli.core.kernels.generator import below
from cython.cimports.lattjo_cli.core.kernels.playouts import (
    SLICE,
    PlayoutKernel,
    Shortlist,
    note_leader,
    shortlists,
)
from cython.cimports.lattjo_cli.games.morris.kernels.lines import closers, neighbours
from cython.cimports.lattjo_cli.games.morris.kernels.moves import (
    MOST_MOVES,
    Board,
    Rules,
    after,
    board_key,
    board_of,
    empty_points,
    has_lost,
    has_won,
    is_drawn_full,
    is_placement,
    list_moves,
    mill_threats,
    passed,
    quiet_limit_at,
    random_move,
    rules_of,
    taken_by,
)
from cython.cimports.libc.stdint import int64_t, uint32_t, uint64_t
from cython.cimports.libc.stdlib import abort, free, realloc
from cython.cimports.libc.string import memset


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def keep_greedy(
    rules: cython.pointer(Rules), board: Board, moves: cython.pointer(uint64_t), count: cython.int
) -> cython.int:
    """Keep the moves that close a mill; failing that, those that block one; failing that, all."""
    index: cython.int
    kept: Shortlist = Shortlist(0, 0)
    threats: uint32_t = mill_threats(rules, passed(board))
    for index in range(count):
        flips: uint32_t = cython.cast(uint32_t, moves[index])
        target: uint32_t = flips & ~board.own
        merit: cython.int = (target & threats) != 0
        if target & closers(rules.lines, board.own & ~flips):
            merit = 2 + popcount(taken_by(moves[index]))
        if shortlists(cython.address(kept), merit):
            moves[kept.count - 1] = moves[index]
    return kept.count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def count_sequences(rules: cython.pointer(Rules), board: Board, depth: cython.int) -> uint64_t:
    moves = cython.declare(uint64_t[MOST_MOVES])
    index: cython.int
    total: uint64_t = 0
    if has_lost(rules, board) or has_won(board):
        return 0
    count: cython.int = list_moves(rules, board, moves)
    if depth == 1:
        return count
    for index in range(count):
        total += count_sequences(rules, after(rules, board, moves[index]), depth - 1)
    return total


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def may_be_blocked(rules: cython.pointer(Rules), board: Board) -> cython.bint:
    return not neighbours(rules.lines, board.own) & empty_points(rules, board) or board.own_barred


@cython.final
@cython.cclass
class Kernel(PlayoutKernel):
    rules: Rules
    start: Board
    first_turn: cython.int
    first_quiet: int64_t
    # Under `repetition`: the start's own history, then the boards of this game.
    history: cython.pointer(uint64_t)
    room: int64_t
    inherited: int64_t
    # From here on is what changes in a game.
    board: Board
    quiet: int64_t
    lead: cython.int  # White's pieces less Black's
    is_lead_noted: cython.bint
    # Each board of the history sets one bit by its hash, so a new board is rarely looked for.
    seen: uint64_t[16]
    oldest: int64_t
    newest: int64_t

    def __init__(self, game):
        self.players, self.rules, self.plies_per_poll = 2, rules_of(game.rules), 1 << 16
        self.position = cython.address(self.board)
        end = cython.cast(cython.p_char, cython.address(self.newest) + 1)
        self.position_size = end - cython.cast(cython.p_char, self.position)

    def __dealloc__(self):
        free(self.history)

    def set_start(self, state):
        self.start = board_of(cython.address(self.rules), state)
        self.first_turn, self.first_quiet = state.turn - 1, state.quiet
        self.newest = 0
        for run in state.history:
            for key in run:
                self.remember(key)
        self.inherited = self.newest

    def perft(self, depth: cython.int) -> int:
        """Ignores the rules that draw a game by its history."""
        return count_sequences(cython.address(self.rules), self.start, depth)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def remember(self, key: uint64_t) -> cython.void:
        if self.newest == self.room:
            self.room = 2 * self.room + 1024
            self.history = cython.cast(
                cython.pointer(uint64_t), realloc(self.history, 8 * self.room)
            )
            if not self.history:
                abort()
        self.history[self.newest] = key
        self.newest += 1
        self.seen[scrambled(key) >> 60] |= bit(scrambled(key) & 63)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self) -> cython.void:
        self.board, self.playout.turn, self.quiet = self.start, self.first_turn, self.first_quiet
        self.oldest = self.newest = 0
        if self.rules.repetition:
            memset(self.seen, 0, cython.sizeof(self.seen))
        while self.newest < self.inherited:
            self.remember(self.history[self.newest])
        self.lead = popcount(self.start.own) + self.start.own_hand
        self.lead -= popcount(self.start.enemy) + self.start.enemy_hand
        self.lead, self.is_lead_noted = self.lead * (1 - 2 * self.first_turn), False
        self.judge(self.board, self.first_turn)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def judge(self, board: Board, turn: cython.int) -> cython.void:
        if has_lost(cython.address(self.rules), board):
            self.playout.over = True
            if not is_drawn_full(cython.address(self.rules), board):
                self.playout.winner = 1 - turn
        elif has_won(board):
            self.playout.over, self.playout.winner = True, turn
        elif 0 < quiet_limit_at(cython.address(self.rules), board) <= self.quiet:
            self.playout.over = True
        elif self.rules.repetition:
            self.playout.over = self.times_stood(board_key(board, turn)) >= self.rules.repetition

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def times_stood(self, key: uint64_t) -> cython.int:
        index: int64_t
        times: cython.int = 1
        if not self.seen[scrambled(key) >> 60] & bit(scrambled(key) & 63):
            return times
        for index in range(self.oldest, self.newest):
            times += self.history[index] == key
        return times

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def count_towards_draw(self, board: Board, turn: cython.int, move: uint64_t) -> cython.void:
        if is_placement(board, move) or taken_by(move):
            if self.oldest != self.newest:
                memset(self.seen, 0, cython.sizeof(self.seen))
            self.quiet, self.oldest = 0, self.newest
        else:
            if self.rules.repetition and (self.quiet or self.rules.counts_all):
                self.remember(board_key(board, turn))
            self.quiet += 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, until: int64_t) -> cython.void:
        rules: cython.pointer(Rules) = cython.address(self.rules)
        board: Board = self.board
        turn: cython.int = self.playout.turn
        can_draw: cython.bint = rules.repetition or rules.quiet_limit or rules.endgame_limit
        generator: uint64_t = self.playout.generator
        plies: int64_t = self.playout.plies
        while plies < until and not self.playout.over:
            move: uint64_t
            if self.playout.greedy[turn] or rules.takes_two:
                self.playout.generator = generator
                move = self.choose_from_list(board, self.playout.greedy[turn])
                generator = self.playout.generator
            else:
                move = random_move(rules, board, cython.address(generator))
            self.log[plies & (SLICE - 1)] = move
            plies += 1
            if can_draw:
                self.count_towards_draw(board, turn, move)
            board, turn = after(rules, board, move), 1 - turn
            if rarely(taken_by(move) != 0):
                self.playout.events[0] += popcount(taken_by(move))
                self.lead += popcount(taken_by(move)) * (2 * turn - 1)
                self.is_lead_noted = False
                self.judge(board, turn)
            elif can_draw or rarely(may_be_blocked(rules, board)):
                self.judge(board, turn)
            if rarely(not (self.is_lead_noted | turn)):
                note_leader(cython.address(self.playout), (self.lead < 0) - (self.lead == 0))
                self.is_lead_noted = True
        self.playout.generator, self.playout.plies = generator, plies
        self.board, self.playout.turn = board, turn

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def leader(self) -> cython.int:
        return (self.lead < 0) - (self.lead == 0)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def make(self, code: uint64_t) -> cython.void:
        turn: cython.int = 1 - self.playout.turn
        taken: cython.int = popcount(taken_by(code))
        self.count_towards_draw(self.board, self.playout.turn, code)
        self.board, self.playout.turn = after(cython.address(self.rules), self.board, code), turn
        self.playout.plies += 1
        self.playout.events[0] += taken
        self.lead += taken * (2 * turn - 1)
        if not turn:
            note_leader(cython.address(self.playout), (self.lead < 0) - (self.lead == 0))
        self.judge(self.board, turn)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose_from_list(self, board: Board, is_greedy: cython.bint) -> uint64_t:
        moves = cython.declare(uint64_t[MOST_MOVES])
        count: cython.int = list_moves(cython.address(self.rules), board, moves)
        if is_greedy:
            count = keep_greedy(cython.address(self.rules), board, moves, count)
        return moves[below(cython.address(self.playout.generator), count)]
