"""Decides whether a win in the tables stands under the rules that draw.

The winner never needs to come back to a board. So of the history only those boards matter that
would draw by standing once more, and a win with so many quiet plies is one with fewer too.
"""

import cython
from cython.cimports.cpython.bytes import PyBytes_FromStringAndSize
from cython.cimports.lattjo_cli.core.kernels.bits import popcount
from cython.cimports.lattjo_cli.games.morris.kernels.lookup import Lookup
from cython.cimports.lattjo_cli.games.morris.kernels.moves import (
    MOST_MOVES,
    Board,
    Rules,
    after,
    board_of,
    is_placement,
    list_moves,
    packed,
    quiet_limit_at,
    rules_of,
    taken_by,
)
from cython.cimports.libc.stdint import int64_t, uint64_t

LONGEST_WIN = cython.declare(cython.int, 255)  # A distance is stored in a byte.
NEVER = cython.declare(cython.int, 1 << 30)
DEEPEST = cython.declare(cython.int, 300)
# The winner tries only placements, or also the quickest moves, or all that win by the tables.
PLACEMENTS = cython.declare(cython.int, 0)
QUICKEST = cython.declare(cython.int, 1)
ALL = cython.declare(cython.int, 2)

Node = cython.struct(board=Board, turn=cython.int, quiet=cython.int, distance=cython.int)


class UndecidedError(Exception):
    """The work has run out, or a table is missing."""


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def key_of(node: Node) -> uint64_t:
    return packed(node.board) << 1 | node.turn & 1


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def stage_of(board: Board) -> cython.int:
    """Each placement and each capture lessens it."""
    return popcount(board.own | board.enemy) + 2 * (board.own_hand + board.enemy_hand)


@cython.final
@cython.cclass
class Prover:
    """It keeps what it has proved for as long as the same boards are barred."""

    rules: Rules
    lookup: Lookup
    poll: object
    hurries: cython.bint
    winner: cython.int
    tries: cython.int
    work: int64_t
    barred: set
    nearest_barred: cython.int
    stage: cython.int
    # By key: the most quiet plies with which it is won, and the move; the fewest that failed.
    won: dict
    failed: dict
    is_quickest = cython.declare(cython.bint, visibility="readonly")
    saving = cython.declare(uint64_t, visibility="readonly")

    def __init__(self, rules, lookup, poll, hurries):
        """If it `hurries`, it first tries to prove the tables' own distance."""
        self.rules, self.lookup, self.poll, self.hurries = rules_of(rules), lookup, poll, hurries
        self.barred, self.won, self.failed = set(), {}, {}

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def distance_of(self, node: Node) -> cython.int:
        """The tables give the winner a win in so many plies."""
        self.work -= 1
        if not self.work & 4095:
            self.poll()
        cell: cython.int = self.lookup.cell_of(node.board)
        if cell < 0 or self.work < 0:
            raise UndecidedError
        if not cell or cell & 1 == (node.turn == self.winner):
            return NEVER
        if self.is_untimed(node.board):
            return LONGEST_WIN
        return cell - 1

    @cython.cfunc
    @cython.exceptval(check=False)
    def is_untimed(self, board: Board) -> cython.bint:
        return board.own_hand and not self.rules.mixed and popcount(board.own) + board.own_hand > 2

    @cython.cfunc
    def node_of(self, state) -> Node:
        node = cython.declare(Node)
        node.board = board_of(cython.address(self.rules), state)
        node.turn, node.quiet = state.turn, 0
        if quiet_limit_at(cython.address(self.rules), node.board):
            node.quiet = state.quiet
        node.distance = self.distance_of(node)
        return node

    @cython.cfunc
    @cython.exceptval(check=False)
    def child_of(self, node: Node, move: uint64_t) -> Node:
        """The child's distance is not yet filled in."""
        is_quiet: cython.bint = not (taken_by(move) or is_placement(node.board, move))
        node.board = after(cython.address(self.rules), node.board, move)
        node.turn, node.distance = 3 - node.turn, LONGEST_WIN
        is_counted: cython.bint = quiet_limit_at(cython.address(self.rules), node.board) > 0
        node.quiet = node.quiet + 1 if is_quiet and is_counted else 0
        return node

    @cython.cfunc
    @cython.exceptval(check=False)
    def is_safe(self, node: Node) -> cython.bint:
        """Whether the quickest win comes before every limit, and passes no barred board."""
        limit: cython.int = quiet_limit_at(cython.address(self.rules), node.board)
        # A capture on the way starts the count again, but may bring in the endgame's limit.
        if node.distance > min(
            limit - node.quiet if limit else NEVER - 1, self.rules.endgame_limit or NEVER - 1
        ):
            return False
        return node.distance <= self.nearest_barred or stage_of(node.board) < self.stage

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def is_known(self, node: Node) -> cython.int:
        # What it keeps has the other side's wins too.
        if node.distance == NEVER:
            return False
        if self.is_safe(node):
            return node.distance != self.nearest_barred or key_of(node) not in self.barred
        found = self.won.get(key_of(node))
        return found is not None and found[0] >= node.quiet

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def wins(self, node: Node, depth: cython.int) -> cython.int:
        if node.distance == NEVER:
            return False
        if self.is_known(node):
            return True
        key: object = key_of(node)
        if 0 < quiet_limit_at(cython.address(self.rules), node.board) <= node.quiet:
            return False
        if self.tries == PLACEMENTS and not self.is_untimed(node.board):
            return False
        if key in self.barred or self.failed.get(key, NEVER) <= node.quiet:
            return False
        if depth > DEEPEST:
            raise UndecidedError
        # While it is being searched it counts as failed, so no line comes back to it.
        self.failed[key] = node.quiet
        move: uint64_t = self.search(node, depth)
        if move:
            self.won[key] = node.quiet, move
            del self.failed[key]
        return move != 0

    @cython.cfunc
    @cython.exceptval(0, check=True)
    def search(self, node: Node, depth: cython.int) -> uint64_t:
        """The winner's move or the loser's slowest, if the win stands; or 0."""
        # The search goes too deep to keep these on a thread's stack.
        room: bytes = PyBytes_FromStringAndSize(cython.NULL, 12 * MOST_MOVES)
        moves = cython.cast(cython.pointer(uint64_t), cython.cast(cython.p_char, room))
        distances = cython.cast(cython.p_int, moves + MOST_MOVES)
        count: cython.int = list_moves(cython.address(self.rules), node.board, moves)
        attacks: cython.bint = node.turn == self.winner
        index: cython.int
        child: Node
        for index in range(count):
            child = self.child_of(node, moves[index])
            distances[index] = LONGEST_WIN
            # A cell with no distance is read only when the winner tries its move.
            if not self.is_untimed(child.board):
                distances[index] = child.distance = self.distance_of(child)
                if attacks and not self.hurries and self.is_known(child):
                    return moves[index]
        first: uint64_t = 0
        least: cython.int = NEVER
        for _ in range(count):
            # The winner's quickest first, the loser's slowest, and of equals a capture.
            best: cython.int = -1
            best_rank: int64_t = 0
            for index in range(count):
                rank: int64_t = distances[index] if attacks else -distances[index]
                rank = 2 * rank + (not taken_by(moves[index]))
                if distances[index] >= 0 and (best < 0 or rank < best_rank):
                    best, best_rank = index, rank
            child = self.child_of(node, moves[best])
            child.distance, distances[best] = distances[best], -1
            if not attacks:
                first = first or moves[best]
                if not self.wins(child, depth + 1):
                    self.saving = moves[best]
                    return 0
                continue
            least = min(least, child.distance)
            if child.distance > (LONGEST_WIN if self.tries == ALL else least):
                return 0
            if self.is_untimed(child.board):
                child.distance = self.distance_of(child)
            if self.wins(child, depth + 1):
                return moves[best]
        return first

    def stands(self, state, winner, barred, work) -> bool | None:
        """The game is not over, and the tables give it to `winner`. None means undecided.

        If it doesn't, and the loser is to move, `saving` is the code of a move that draws.
        """
        try:
            return self.decide(state, winner, barred, work)
        except UndecidedError:
            return None

    @cython.cfunc
    def decide(self, state, winner, barred, work):
        self.winner, self.work, self.is_quickest = winner, work, self.hurries
        root: Node = self.node_of(state)
        keys, self.nearest_barred, self.stage = set(), NEVER, stage_of(root.board)
        for each in barred:
            node: Node = self.node_of(each)
            if node.distance < NEVER:
                keys.add(key_of(node))
                self.nearest_barred = min(self.nearest_barred, node.distance)
        if keys != self.barred:
            self.barred, self.won = keys, {}
        self.tries = PLACEMENTS if self.is_untimed(root.board) else QUICKEST
        while True:
            self.failed, known = {}, dict(self.won) if self.tries == ALL else None
            if self.wins(root, 0):
                return True
            # A failure may rest on a board that was then still being searched, and has since won.
            if self.won == known:
                return False
            self.tries = min(self.tries + 1, ALL)
            self.is_quickest &= self.tries < ALL

    def move_of(self, state) -> int:
        """The code of the next move of the win that has just stood."""
        self.work = NEVER
        node: Node = self.node_of(state)
        quickest: uint64_t = self.lookup.best_of(node.board)
        if self.is_safe(node):
            return quickest
        child: Node = self.child_of(node, quickest)
        child.distance = self.distance_of(child)
        is_progress = self.is_safe(child) or stage_of(child.board) < stage_of(node.board)
        if quickest and is_progress and self.is_known(child):
            return quickest
        return self.won[key_of(node)][1]
