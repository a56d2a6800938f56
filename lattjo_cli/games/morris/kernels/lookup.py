"""Finds positions' cells in the tables' files, and keeps the blocks that it has read."""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import popcount
from cython.cimports.lattjo_cli.games.morris.kernels.moves import (
    MOST_MOVES,
    Board,
    Rules,
    after,
    board_of,
    list_moves,
    packed,
    rules_of,
    taken_by,
)
from cython.cimports.libc.stdint import int64_t, uint64_t

MISSING = cython.declare(cython.int, -1)
KEPT_BLOCKS = cython.declare(cython.int, 1024)


@cython.cclass
class Lookup:
    """Cells are as `grid.pxd` has them. One whose table is not there is -1."""

    def __init__(self, rules, open_table):
        """`open_table` takes the four counts of a key, and gives a `TableFile` or None."""
        self.rules, self.open_table = rules_of(rules), open_table
        self.files, self.blocks, self.older_blocks = {}, {}, {}
        self.name = -1

    def turn_to(self, counts, board):
        if counts not in self.files:
            file = self.open_table(
                popcount(board.own), popcount(board.enemy), board.own_hand, board.enemy_hand
            )
            if file is None:
                return False
            self.files[counts] = file, file.shape
        self.file, self.shape = self.files[counts]
        self.counts = counts
        return True

    def cell_of(self, board):
        if popcount(board.own) + board.own_hand < 3:
            return 1
        counts: uint64_t = (
            popcount(board.own) << 13 | popcount(board.enemy) << 8 | packed(board) >> 48
        )
        if counts != self.counts and not self.turn_to(counts, board):
            return MISSING
        place: int64_t = self.shape.place_of(board.own, board.enemy)
        number: int64_t = place // self.shape.block_cells
        name: int64_t = number << 18 | counts
        if name != self.name:
            block = self.blocks.get(name)
            if block is None:
                if len(self.blocks) == KEPT_BLOCKS:
                    self.older_blocks, self.blocks = self.blocks, {}
                block = self.blocks[name] = self.older_blocks.get(name) or self.file.block(number)
            self.name, self.block = name, block
        return self.shape.cell_in(self.block, place)

    def best_of(self, board):
        moves = cython.declare(uint64_t[MOST_MOVES])
        rules: cython.pointer(Rules) = cython.address(self.rules)
        cell: cython.int = self.cell_of(board)
        count: cython.int = list_moves(rules, board, moves) if cell >= 0 else 0
        is_timed: cython.bint = rules.mixed or not board.own_hand
        best: uint64_t = 0
        best_merit: cython.int = -256
        index: cython.int
        for index in range(2 * count):
            move: uint64_t = moves[index % count]
            if (taken_by(move) != 0) != (index < count):
                continue
            found: cython.int = self.cell_of(after(rules, board, move))
            if is_timed or not cell:
                if found == max(cell - 1, 0):
                    return move
            elif found > 0 and (found ^ cell) & 1:
                # Only the last placement leads to distances.
                if board.enemy_hand:
                    return move
                merit: cython.int = found if cell & 1 else -found
                if merit > best_merit:
                    best, best_merit = move, merit
        return best

    def cell(self, state) -> int:
        return self.cell_of(board_of(cython.address(self.rules), state))

    def cells_after(self, state) -> list[int]:
        """It gives the cell after each move, in the engine's order."""
        moves = cython.declare(uint64_t[MOST_MOVES])
        board: Board = board_of(cython.address(self.rules), state)
        index: cython.int
        cells = []
        for index in range(list_moves(cython.address(self.rules), board, moves)):
            cells.append(self.cell_of(after(cython.address(self.rules), board, moves[index])))
        return cells

    def best_move(self, state) -> int:
        """The code of the first move that keeps value and distance, captures first; or 0."""
        return self.best_of(board_of(cython.address(self.rules), state))
