"""Races at full speed. A move's code is its roll."""

import cython
from cython.cimports.lattjo_cli.core.kernels.bits import rarely
from cython.cimports.lattjo_cli.core.kernels.generator import below
from cython.cimports.lattjo_cli.core.kernels.playouts import (
    SLICE,
    Course,
    PlayoutKernel,
    note_leader,
    sole_leader,
)
from cython.cimports.lattjo_cli.games.race.kernels.moves import (
    MOST_SPACES,
    Landing,
    Track,
    bumped_to,
    knocks_out,
    landing_of,
    set_up_track,
)
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t


@cython.final
@cython.cclass
class Kernel(PlayoutKernel):
    track: Track
    table: bytearray
    landings: cython.pointer(Landing)  # by space, then roll
    occupants: uint8_t[MOST_SPACES]  # the seat from 1, or 0
    start: cython.int[8]
    spaces: cython.int[8]
    first_turn: cython.int

    def __init__(self, game):
        space: cython.int
        roll: cython.int
        die: cython.int = game.rules.die
        self.players, self.plies_per_poll = game.players, 1 << 22
        set_up_track(cython.address(self.track), game)
        self.table = bytearray(self.track.pole * die * cython.sizeof(Landing))
        self.landings = cython.cast(cython.pointer(Landing), cython.cast(cython.p_char, self.table))
        for space in range(self.track.pole):
            for roll in range(die):
                self.landings[space * die + roll] = landing_of(
                    self.track.zones[space], space, roll + 1
                )

    def set_start(self, state):
        self.first_turn = state.turn - 1
        for seat, space in enumerate(state.spaces):
            self.start[seat] = space

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def begin(self) -> cython.void:
        seat: cython.int
        for seat in range(self.players):
            self.occupants[self.spaces[seat]] = 0
        for seat in range(self.players):
            space: cython.int = self.start[seat]
            self.spaces[seat] = space
            if space == self.track.pole:
                self.course.over, self.course.winner = True, seat
            elif space != self.track.zones[space].mark:
                self.occupants[space] = seat + 1
        self.course.turn = self.first_turn

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def advance(self, until: int64_t) -> cython.void:
        # Copies in locals, since a store to `occupants` could alias any field.
        course: cython.pointer(Course) = cython.address(self.course)
        generator: uint64_t = course.generator
        plies: int64_t = course.plies
        bounces: int64_t = 0
        turn: cython.int = course.turn
        players: cython.int = self.players
        die: uint32_t = self.track.die
        spaces: cython.p_int = self.spaces
        occupants: cython.pointer(uint8_t) = self.occupants
        landings: cython.pointer(Landing) = self.landings

        while plies < until:
            roll: uint32_t = below(cython.address(generator), die)
            self.log[plies & (SLICE - 1)] = roll + 1
            plies += 1
            origin: cython.int = spaces[turn]
            landing: Landing = landings[origin * die + roll]
            bounces += landing.bounced
            occupants[origin] = 0
            if rarely(occupants[landing.space]):
                landing = self.meet(landing, origin)
            occupants[landing.space] = (turn + 1) & landing.exclusive
            spaces[turn] = landing.space
            if rarely(self.track.rolls_on) and landing.space != self.track.zones[origin].gate:
                continue
            if rarely(landing.space == self.track.pole):
                course.over, course.winner, until = True, turn, plies
            turn += 1
            if turn == players:
                turn = 0
                note_leader(course, sole_leader(spaces, players))

        course.generator, course.plies, course.turn = generator, plies, turn
        course.events[1] += bounces

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def meet(self, landing: Landing, origin: cython.int) -> Landing:
        if knocks_out(landing, self.track.bounce_hit):
            self.spaces[self.occupants[landing.space] - 1] = self.track.zones[origin].mark
            self.course.events[0] += 1
        else:
            landing.space, landing.exclusive = (
                bumped_to(self.track.zones[origin], self.track.bounce_hit),
                0,
            )
        return landing
