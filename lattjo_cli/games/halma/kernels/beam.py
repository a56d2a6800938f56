"""A beam search for one seat's way to its goal: breadth first, keeping the cheapest positions.

The other seats' pieces stand still.
"""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import scrambled
from cython.cimports.lattjo_cli.core.kernels.buffers import address_of
from cython.cimports.lattjo_cli.games.halma.kernels.moves import (
    HOLES,
    MOST_MOVES,
    MOST_PIECES,
    PASS,
    WORDS,
    Board,
    Holes,
    Rules,
    clear,
    count_shared,
    flip,
    has_won,
    holds,
    list_holes,
    list_moves,
    make,
    set_up_board,
    set_up_rules,
    toggle,
    unmake,
)
from cython.cimports.lattjo_cli.games.halma.kernels.network import (
    OUTPUTS,
    Network,
    Sums,
    set_up_network,
    sum_up,
    to_go_after,
)
from cython.cimports.lattjo_cli.search.kernels.meter import Meter, count_node
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcmp, memset

from lattjo_cli.search.memory import zeroed

COSTS = cython.declare(cython.const[cython.int], 1 << 16)
# A network's estimate may be a little below 0.
NO_MOVES_LEFT = cython.declare(cython.const[cython.int], 1 << 10)
Node = cython.struct(pieces=Holes, parent=uint32_t, move=uint16_t, cost=uint16_t)


def memory_needed(width: int, moves: int) -> int:
    return width * (3 * cython.sizeof(Node) + 4 * 8 + 8 * moves) + (1 << 20)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def are_equal(first: cython.pointer(Holes), second: cython.pointer(Holes)) -> cython.bint:
    return not memcmp(first, second, cython.sizeof(Holes))


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def hash_of(holes: cython.pointer(Holes)) -> uint64_t:
    words: cython.pointer(uint64_t) = holes.words
    return scrambled(scrambled(words[0]) ^ words[1]) ^ scrambled(scrambled(~words[2]) ^ words[3])


@cython.final
@cython.cclass
class Beam:
    rules: Rules
    board: Board
    seat: cython.int
    costs: cython.int[HOLES]
    # With a network, its estimate is a position's cost.
    weights: object
    network: Network
    # Each hole's image in the axis from camp to goal. A position and its image are one.
    mirror: uint8_t[HOLES]
    meter: Meter
    width: int64_t
    buffers: list
    level: cython.pointer(Node)
    size: int64_t
    # The next level, with room for twice the width, and a hash table of its places from 1.
    coming: cython.pointer(Node)
    count: int64_t
    places: cython.pointer(uint32_t)
    too_costly: cython.int
    counts: uint32_t[65536]
    is_complete = cython.declare(cython.bint, visibility="readonly")
    # While sifting, a position must be able to get its cost down to `mark` in `moves_to_mark`.
    marks: list
    mark: cython.int
    moves_to_mark: cython.int
    stride: cython.int
    least_cost = cython.declare(object, visibility="readonly")

    def __init__(self, game, seat, costs, mirror, weights):
        set_up_rules(cython.address(self.rules), game)
        self.seat, self.weights = seat - 1, weights
        for hole, cost in enumerate(costs):
            self.costs[hole], self.mirror[hole] = cost, mirror[hole]
        if weights:
            set_up_network(cython.address(self.network), weights)

    @cython.cfunc
    def keep(self, size) -> cython.p_void:
        buffer = zeroed(size)
        self.buffers.append(buffer)
        return address_of(buffer)

    def cross(self, state, most: cython.int, width, meter) -> list[int] | None:
        """The codes of at most `most` moves to the goal. `width` is a power of two.

        If `is_complete` afterwards, no position was dropped, so nothing shorter was missed.
        """
        self.marks, self.stride = [], 0
        return self.run(state, most, width, meter)

    def sift(self, state, marks: list, stride, width, meter) -> list[int] | None:
        """Keep only the positions that can meet each level's mark, and stop if they are too many.

        Costs must be rows, of which a step gains at most `stride`. A level includes the one before.
        """
        self.marks, self.stride, self.least_cost = marks, stride, None
        codes = self.run(state, len(marks), width, meter)
        return codes and [code for code in codes if code >> 8 != code & 255]

    @cython.cfunc
    def run(self, state, most: cython.int, width, meter):
        self.meter, self.width, self.buffers = meter, width, []
        try:
            self.level = cython.cast(cython.pointer(Node), self.keep(width * cython.sizeof(Node)))
            self.coming = cython.cast(
                cython.pointer(Node), self.keep(2 * width * cython.sizeof(Node))
            )
            self.places = cython.cast(cython.pointer(uint32_t), self.keep(4 * 8 * width))
            return self.search(state, most)
        finally:
            self.buffers = []

    @cython.cfunc
    def search(self, state, most: cython.int):
        holes = cython.declare(uint8_t[MOST_PIECES])
        index: int64_t
        made: cython.int
        set_up_board(cython.address(self.rules), cython.address(self.board), state)
        self.board.turn, self.size = self.seat, 1
        self.level[0].pieces, self.level[0].cost = self.board.pieces[self.seat], 0
        for index in range(list_holes(cython.address(self.level[0].pieces), holes)):
            self.level[0].cost += self.costs[holes[index]]
        self.is_complete, trail = True, []
        for made in range(1, most + 1):
            self.count, self.too_costly = 0, COSTS
            memset(self.places, 0, 4 * 8 * self.width)
            if self.stride:
                self.moves_to_mark, self.mark = (
                    self.marks[made - 1][0] - made,
                    self.marks[made - 1][1],
                )
            for index in range(self.size):
                if self.stride and not self.is_complete:
                    return None
                count_node(self.meter)
                self.set_out(cython.address(self.level[index].pieces))
                # The last move may have filled all of the goal that is not walled off.
                if trail and has_won(
                    cython.address(self.rules), cython.address(self.board), self.seat
                ):
                    return self.line_to(index, trail)
                if last := self.expand(index, HOLES if self.stride else most - made):
                    return [*self.line_to(index, trail), last]
            self.choose()
            trail.append(self.steps())
        self.least_cost = self.level[0].cost if self.size else None
        return None

    @cython.cfunc
    def steps(self):
        """It gives the parent and the move of each node of the level."""
        index: int64_t
        buffer = zeroed(8 * self.size + 8)
        steps = cython.cast(cython.pointer(uint64_t), address_of(buffer))
        for index in range(self.size):
            steps[index] = (
                cython.cast(uint64_t, self.level[index].parent) << 16 | self.level[index].move
            )
        return memoryview(buffer).cast("Q")

    @cython.cfunc
    def line_to(self, index, trail):
        line = []
        for steps in reversed(trail):
            index, move = divmod(steps[index], 1 << 16)
            line.insert(0, move)
        return line

    @cython.cfunc
    @cython.exceptval(check=False)
    def image_of(self, pieces: cython.pointer(Holes)) -> Holes:
        holes = cython.declare(uint8_t[MOST_PIECES])
        image = cython.declare(Holes)
        index: cython.int
        clear(cython.address(image))
        for index in range(list_holes(pieces, holes)):
            flip(cython.address(image), self.mirror[holes[index]])
        return image

    @cython.cfunc
    @cython.exceptval(check=False)
    def set_out(self, pieces: cython.pointer(Holes)) -> cython.void:
        holes = cython.declare(uint8_t[HOLES])
        changed: Holes = self.board.pieces[self.seat]
        index: cython.int
        for index in range(WORDS):
            changed.words[index] ^= pieces.words[index]
        for index in range(list_holes(cython.address(changed), holes)):
            toggle(cython.address(self.rules), cython.address(self.board), self.seat, holes[index])

    @cython.cfunc
    @cython.exceptval(-1, check=False)
    def expand(self, parent: int64_t, moves_left: cython.int) -> cython.int:
        """Add a node's children to the next level. Returns a move that ends the crossing, or 0."""
        moves = cython.declare(cython.int[MOST_MOVES])
        sums = cython.declare(Sums)
        to_go = cython.declare(int32_t[OUTPUTS])
        index: cython.int
        rules: cython.pointer(Rules) = cython.address(self.rules)
        board: cython.pointer(Board) = cython.address(self.board)
        network: cython.pointer(Network) = cython.address(self.network)
        node: cython.pointer(Node) = self.level + parent
        goal: cython.pointer(Holes) = cython.address(rules.goals[self.seat])
        far: cython.pointer(uint8_t) = rules.distances[self.seat]
        empty: cython.int = rules.pieces - count_shared(cython.address(board.occupied), goal)
        image: Holes = self.image_of(cython.address(node.pieces))
        if network.players:
            sum_up(network, board, self.seat, cython.address(sums))
        count: cython.int = list_moves(rules, board, moves)
        count = count if moves[0] != PASS else 0
        if self.stride:
            count = self.keep_hopeful(node, moves, count)
        for index in range(count):
            origin: cython.int = moves[index] >> 8
            target: cython.int = moves[index] & 255
            still_empty: cython.int = empty + holds(goal, origin) - holds(goal, target)
            if not still_empty:
                make(rules, board, moves[index])
                is_won: cython.bint = has_won(rules, board, self.seat)
                unmake(rules, board, moves[index])
                if is_won:
                    return moves[index]
            if still_empty > moves_left:
                continue
            cost: cython.int = node.cost - self.costs[origin] + self.costs[target]
            if network.players:
                # Once positions have been dropped, a move backwards is not worth its rating.
                if far[target] > far[origin] and not self.is_complete:
                    continue
                count_node(self.meter)
                to_go_after(network, cython.address(sums), self.seat, moves[index], to_go)
                cost = min(max(NO_MOVES_LEFT + to_go[0], 0), COSTS - 1)
            if cost < self.too_costly:
                child: cython.pointer(Node) = self.coming + self.count
                child.pieces, child.parent = node.pieces, parent
                child.move, child.cost = moves[index], cost
                twin: Holes = image
                flip(cython.address(child.pieces), origin)
                flip(cython.address(child.pieces), target)
                flip(cython.address(twin), self.mirror[origin])
                flip(cython.address(twin), self.mirror[target])
                self.admit(cython.address(twin))
                if self.count == 2 * self.width:
                    self.thin_out()
        return 0

    @cython.cfunc
    @cython.exceptval(check=False)
    def keep_hopeful(
        self, node: cython.pointer(Node), moves: cython.p_int, count: cython.int
    ) -> cython.int:
        """At best, each further move takes the last piece to a stride before the first."""
        holes = cython.declare(uint8_t[MOST_PIECES])
        rows = cython.declare(cython.int[HOLES])
        index: cython.int
        at: cython.int
        kept: cython.int = 0
        pieces: cython.int = list_holes(cython.address(node.pieces), holes)
        for index in range(pieces):
            at = index
            while at and rows[at - 1] > self.costs[holes[index]]:
                rows[at] = rows[at - 1]
                at -= 1
            rows[at] = self.costs[holes[index]]
        # So many of the first pieces are left where they stand, and the others go before them.
        staying: cython.int = max(pieces - self.moves_to_mark, 0)
        moved: cython.int = pieces - staying
        advance: cython.int = self.stride * moved * (2 * self.moves_to_mark - moved + 1) // 2
        of_staying: cython.int = 0
        for index in range(staying):
            of_staying += rows[index]
        rows[pieces] = HOLES
        # A move from a hole to the same hole lets a position wait for a level.
        moves[count] = holes[0] << 8 | holes[0]
        for index in range(count + 1):
            left: cython.int = self.costs[moves[index] >> 8]
            entered: cython.int = self.costs[moves[index] & 255]
            least: cython.int = moved * min(rows[0], entered) - advance
            if staying:
                was_staying: cython.bint = left <= rows[staying - 1]
                least += of_staying - (left if was_staying else rows[staying - 1])
                least += min(entered, rows[staying] if was_staying else rows[staying - 1])
            moves[kept] = moves[index]
            kept += least <= self.mark
        return kept

    @cython.cfunc
    @cython.inline
    @cython.exceptval(check=False)
    def admit(self, twin: cython.pointer(Holes)) -> cython.void:
        """Count the node that stands at the end of the next level, unless it is there already."""
        pieces: cython.pointer(Holes) = cython.address(self.coming[self.count].pieces)
        mask: uint64_t = 8 * self.width - 1
        slot: uint64_t = hash_of(pieces) + hash_of(twin) & mask
        while self.places[slot]:
            other: cython.pointer(Holes) = cython.address(self.coming[self.places[slot] - 1].pieces)
            if are_equal(other, pieces) or are_equal(other, twin):
                return
            slot = slot + 1 & mask
        self.count += 1
        self.places[slot] = self.count

    @cython.cfunc
    @cython.exceptval(check=False)
    def count_costs(self) -> cython.int:
        """Count the next level's nodes of each cost. Counts begin at the cost that is returned."""
        index: int64_t
        least: cython.int = COSTS - 1
        most: cython.int = 0
        for index in range(self.count):
            least, most = min(least, self.coming[index].cost), max(most, self.coming[index].cost)
        memset(self.counts + least, 0, 4 * max(most + 1 - least, 0))
        for index in range(self.count):
            self.counts[self.coming[index].cost] += 1
        return least

    @cython.cfunc
    @cython.exceptval(check=False)
    def choose(self) -> cython.void:
        """Make the cheapest of the next level's nodes the level, in order of cost."""
        index: int64_t
        cost: cython.int = self.count_costs()
        place: uint32_t = 0
        while place < self.count:
            self.counts[cost], place = place, place + self.counts[cost]
            cost += 1
        for index in range(self.count):
            place = self.counts[self.coming[index].cost]
            self.counts[self.coming[index].cost] += 1
            if place < self.width:
                self.level[place] = self.coming[index]
        self.size = min(self.count, self.width)
        self.is_complete &= self.count <= self.width

    @cython.cfunc
    @cython.exceptval(check=False)
    def thin_out(self) -> cython.void:
        """Drop the costlier half of the next level, and admit nothing so costly again."""
        index: int64_t
        room: int64_t = self.width
        count: int64_t = self.count
        self.too_costly = self.count_costs()
        while self.counts[self.too_costly] < room:
            room -= self.counts[self.too_costly]
            self.too_costly += 1
        self.count, self.is_complete = 0, False
        memset(self.places, 0, 4 * 8 * self.width)
        for index in range(count):
            cost: cython.int = self.coming[index].cost
            room -= cost == self.too_costly
            if cost < self.too_costly or (cost == self.too_costly and room >= 0):
                self.coming[self.count] = self.coming[index]
                twin: Holes = self.image_of(cython.address(self.coming[self.count].pieces))
                self.admit(cython.address(twin))
