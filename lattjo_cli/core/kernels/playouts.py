"""Plays and tallies a run of games. Each game's kernel fills in `begin`, `advance` and `make`."""

import cython
from cython.cimports.lattjo_cli.core.kernels.generator import below, seeded
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset

Lots = cython.struct(
    seed=uint64_t,
    by_lot=cython.bint,
    rotates=cython.bint,
    may_begin=cython.int[MOST_SEATS],
    choices=cython.int,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def seat_entrants(
    lots: cython.pointer(Lots), index: uint64_t, players: cython.int, seated: cython.p_int
) -> cython.void:
    """The twin of `Seating.of_game`."""
    seat: cython.int
    other: cython.int
    shift: cython.int = index % players if lots.rotates else 0
    for seat in range(players):
        seated[seat] = seat + shift - (players if seat + shift >= players else 0)
    if lots.by_lot:
        generator: uint64_t = seeded(lots.seed, index)
        other = lots.may_begin[below(cython.address(generator), lots.choices)]
        seated[0], seated[other] = seated[other], seated[0]
        for seat in range(1, players - 1):
            other = seat + below(cython.address(generator), players - seat)
            seated[seat], seated[other] = seated[other], seated[seat]


@cython.cclass
class GameLog:
    """It is told the moves of each game that is played."""

    def add(self, codes, count):
        pass

    def end_game(self, index, seated):
        pass


@cython.cclass
class PlayoutKernel:
    def begin(self):
        """Set up the start, with `turn`, and `over` and `winner` if it is over already."""

    def advance(self, until):
        """Play on until the game is over or has `until` plies."""

    def make(self, code):
        """Play one legal move that was chosen elsewhere."""

    def leader(self):
        """This is the seat that leads alone just now, or -1."""
        return -1

    def begin_batch(self, seed, first, count, limit):
        pass

    def advance_batch(self):
        """Play on for a few milliseconds. Returns whether all its games have ended."""
        return True

    def reset(self, generator):
        memset(cython.address(self.playout), 0, cython.sizeof(Playout))
        self.playout.generator = generator
        self.playout.winner = self.playout.leader = -1
        self.begin()

    def greedy_move(self, generator: uint64_t) -> tuple[int, int]:
        """The code of greedy's move at the start, and the generator's state after choosing it."""
        self.reset(generator)
        self.playout.greedy[self.playout.turn] = True
        self.advance(1)
        return self.log[0], self.playout.generator

    def run(self, plan, first: uint64_t, count: int64_t, poll, log: GameLog | None = None) -> dict:
        """The tally of `count` games."""
        lots = cython.declare(Lots)
        seated = cython.declare(cython.int[MOST_SEATS])
        greedy = cython.declare(cython.bint[MOST_SEATS])
        seat_wins = cython.declare(int64_t[MOST_SEATS])
        entrant_wins = cython.declare(int64_t[MOST_SEATS])
        began = cython.declare(int64_t[MOST_SEATS])
        events = cython.declare(int64_t[2], [0] * 2)
        pairs = cython.declare(int64_t[9], [0] * 9)
        remains = cython.declare(int64_t[129], [0] * 129)
        short_lengths = cython.declare(int64_t[2048])
        seat: cython.int
        index: uint64_t
        length: int64_t
        seed: uint64_t = plan.seed
        limit: int64_t = plan.max_plies or 2**62
        logging: cython.bint = log is not None
        in_batches: cython.bint = self.batch != cython.NULL and not logging
        unpolled: int64_t = 0
        last_winner: cython.int = 0
        unfinished: int64_t = 0
        lead_changes: int64_t = 0
        playout = cython.declare(cython.pointer(Playout), cython.address(self.playout))
        lengths = {}

        memset(short_lengths, 0, cython.sizeof(short_lengths))
        for seat in range(MOST_SEATS):
            seat_wins[seat] = entrant_wins[seat] = began[seat] = 0
        lots.seed, lots.choices = plan.seating.seed, len(plan.seating.may_begin)
        lots.by_lot, lots.rotates = plan.seating.order == "lots", plan.seating.order == "rotate"
        for seat in range(lots.choices):
            lots.may_begin[seat] = plan.seating.may_begin[seat]
        for seat in range(self.players):
            greedy[seat] = plan.bots[seat].name == "greedy"

        with cython.nogil:
            for index in range(first, first + count):
                seat_entrants(cython.address(lots), index, self.players, seated)
                if in_batches:
                    if (index - first) % BATCH == 0:
                        left: int64_t = first + count - index
                        self.begin_batch(seed, index, min(left, BATCH), limit)
                        while not self.advance_batch():
                            with cython.gil:
                                poll()
                    playout = self.batch + (index - first) % BATCH
                else:
                    self.reset(seeded(seed, index))
                    for seat in range(self.players):
                        playout.greedy[seat] = greedy[seated[seat]]
                while not in_batches:
                    length = playout.plies
                    if not playout.over:
                        self.advance(min(limit, length + SLICE))
                    unpolled += playout.plies - length + 1
                    if logging:
                        log.add(self.log, playout.plies - length)
                    if unpolled > self.plies_per_poll:
                        unpolled = 0
                        with cython.gil:
                            poll()
                    if playout.over or playout.plies == limit:
                        break

                if playout.winner >= 0:
                    seat_wins[playout.winner] += 1
                    entrant_wins[seated[playout.winner]] += 1
                if self.players == 2 and index & 1:
                    pairs[3 * last_winner + playout.winner + 1] += 1
                last_winner = playout.winner + 1
                began[seated[0]] += 1
                unfinished += not playout.over
                lead_changes += playout.lead_changes
                events[0] += playout.events[0]
                events[1] += playout.events[1]
                remains[playout.remains] += 1
                if playout.plies < 2048:
                    short_lengths[playout.plies] += 1
                else:
                    with cython.gil:
                        lengths[playout.plies] = lengths.get(playout.plies, 0) + 1
                if logging:
                    log.end_game(index, seated)

        for length in range(2048):
            if short_lengths[length]:
                lengths[length] = short_lengths[length]
        return {
            "in_batches": in_batches,
            "seat_wins": list(seat_wins)[: self.players],
            "entrant_wins": list(entrant_wins)[: self.players],
            "began": list(began),
            # By the winners of an even game and the next, with 0 for nobody.
            "pairs": {divmod(both, 3): games for both, games in enumerate(pairs) if games},
            "unfinished": unfinished,
            "lengths": lengths,
            "events": list(events),
            "lead_changes": lead_changes,
            "remains": {pegs: games for pegs, games in enumerate(remains) if games},
        }
