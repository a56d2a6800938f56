"""Plays and tallies a run of games. Each game's kernel fills in `begin` and `advance`."""

import cython
from cython.cimports.lattjo_cli.core.kernels.generator import below, seeded
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset

Lots = cython.struct(
    seed=uint64_t,
    by_lot=cython.bint,
    rotates=cython.bint,
    may_begin=cython.int[8],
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
class PlayoutKernel:
    def begin(self):
        """Set up the start, with `turn`, and `over` and `winner` if it is over already."""

    def advance(self, until):
        """Play on until the game is over or has `until` plies."""

    def reset(self, generator):
        memset(cython.address(self.course), 0, cython.sizeof(Course))
        self.course.generator = generator
        self.course.winner = self.course.leader = -1
        self.begin()

    def greedy_move(self, generator: uint64_t) -> tuple[int, int]:
        """The code of greedy's move at the start, and the generator's state after choosing it."""
        self.reset(generator)
        self.course.greedy[self.course.turn] = True
        self.advance(1)
        return self.log[0], self.course.generator

    def run(self, plan, first: uint64_t, count: int64_t, poll, on_game=None) -> dict:
        """The tally of `count` games. `on_game` is given each game's number and move codes."""
        lots = cython.declare(Lots)
        seated = cython.declare(cython.int[8])
        greedy = cython.declare(cython.bint[8])
        seat_wins = cython.declare(int64_t[8], [0] * 8)
        entrant_wins = cython.declare(int64_t[8], [0] * 8)
        began = cython.declare(int64_t[8], [0] * 8)
        events = cython.declare(int64_t[2], [0] * 2)
        pairs = cython.declare(int64_t[5], [0] * 5)
        remains = cython.declare(int64_t[65], [0] * 65)
        short_lengths = cython.declare(int64_t[2048])
        seat: cython.int
        index: uint64_t
        length: int64_t
        seed: uint64_t = plan.seed
        limit: int64_t = plan.max_plies or 2**62
        logging: cython.bint = on_game is not None
        unpolled: int64_t = 0
        halves: cython.int = 0
        unfinished: int64_t = 0
        lead_changes: int64_t = 0
        course = cython.declare(cython.pointer(Course), cython.address(self.course))
        lengths, codes = {}, []

        memset(short_lengths, 0, cython.sizeof(short_lengths))
        lots.seed, lots.choices = plan.seating.seed, len(plan.seating.may_begin)
        lots.by_lot, lots.rotates = plan.seating.order == "lots", plan.seating.order == "rotate"
        for seat in range(lots.choices):
            lots.may_begin[seat] = plan.seating.may_begin[seat]
        for seat in range(self.players):
            greedy[seat] = plan.bots[seat].name == "greedy"

        with cython.nogil:
            for index in range(first, first + count):
                seat_entrants(cython.address(lots), index, self.players, seated)
                self.reset(seeded(seed, index))
                for seat in range(self.players):
                    course.greedy[seat] = greedy[seated[seat]]
                while True:
                    length = course.plies
                    if not course.over:
                        self.advance(min(limit, length + SLICE))
                    unpolled += course.plies - length + 1
                    if logging or unpolled > self.plies_per_poll:
                        unpolled = 0
                        with cython.gil:
                            poll()
                            if logging:
                                codes += [code for code in self.log[: course.plies - length]]  # noqa: C416
                    if course.over or course.plies == limit:
                        break

                if course.winner >= 0:
                    seat_wins[course.winner] += 1
                    entrant_wins[seated[course.winner]] += 1
                halves += 1 if course.winner < 0 else 2 * (seated[course.winner] == 0)
                pairs[halves] += index & 1
                halves *= not index & 1
                began[seated[0]] += 1
                unfinished += not course.over
                lead_changes += course.lead_changes
                events[0] += course.events[0]
                events[1] += course.events[1]
                remains[course.remains] += 1
                if course.plies < 2048:
                    short_lengths[course.plies] += 1
                else:
                    with cython.gil:
                        lengths[course.plies] = lengths.get(course.plies, 0) + 1
                if logging:
                    with cython.gil:
                        on_game(index, codes)
                        codes = []

        for length in range(2048):
            if short_lengths[length]:
                lengths[length] = short_lengths[length]
        return {
            "seat_wins": list(seat_wins)[: self.players],
            "entrant_wins": list(entrant_wins)[: self.players],
            "began": list(began),
            "pairs": list(pairs),
            "unfinished": unfinished,
            "lengths": lengths,
            "events": list(events),
            "lead_changes": lead_changes,
            "remains": {pegs: games for pegs, games in enumerate(remains) if games},
        }
