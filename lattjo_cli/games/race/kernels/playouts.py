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
    Landing,
    Zone,
    bumped_to,
    knocks_out,
    landing_of,
)
from cython.cimports.libc.stdint import int64_t, uint8_t, uint32_t, uint64_t


@cython.final
@cython.cclass
class Kernel(PlayoutKernel):
    buffers: list
    zones: cython.pointer(Zone)
    landings: cython.pointer(Landing)
    occupants: cython.pointer(uint8_t)  # by space: the seat from 1, or 0
    start: cython.int[8]
    spaces: cython.int[8]
    first_turn: cython.int
    pole: cython.int
    die: cython.int
    bounce_hit: cython.int
    rolls_on: cython.bint

    def __init__(self, game):
        space: cython.int
        roll: cython.int
        self.players, self.pole, self.die = game.players, game.pole, game.rules.die
        self.bounce_hit = ("previous_zone", "zone_start", "knock_out").index(game.rules.bounce_hit)
        self.rolls_on = game.rules.turn == "until_next_zone"
        self.plies_per_poll = 1 << 22
        self.buffers = []
        self.zones = cython.cast(cython.pointer(Zone), self.held(cython.sizeof(Zone)))
        self.landings = cython.cast(
            cython.pointer(Landing), self.held(self.die * cython.sizeof(Landing))
        )
        self.occupants = cython.cast(cython.pointer(uint8_t), self.held(1))
        marks = [0, *game.marks, game.pole + 1]
        for previous_mark, mark, gate in zip(marks, marks[1:], marks[2:], strict=False):
            for space in range(mark, gate):
                self.zones[space] = Zone(previous_mark, mark, gate)
                for roll in range(self.die):
                    self.landings[space * self.die + roll] = landing_of(
                        self.zones[space], space, roll + 1
                    )

    @cython.cfunc
    def held(self, size_per_space: cython.int) -> cython.p_char:
        buffer: bytearray = bytearray(size_per_space * (self.pole + 1))
        self.buffers.append(buffer)
        return buffer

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
            if space == self.pole:
                self.course.over, self.course.winner = True, seat
            elif space != self.zones[space].mark:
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
        die: uint32_t = self.die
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
            if rarely(self.rolls_on) and landing.space != self.zones[origin].gate:
                continue
            if rarely(landing.space == self.pole):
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
        if knocks_out(landing, self.bounce_hit):
            self.spaces[self.occupants[landing.space] - 1] = self.zones[origin].mark
            self.course.events[0] += 1
        else:
            landing.space, landing.exclusive = bumped_to(self.zones[origin], self.bounce_hit), 0
        return landing
