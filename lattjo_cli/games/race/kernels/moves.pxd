# The rules of the race. Spaces are numbered along the whole track.

from libc.stdint cimport uint8_t, uint16_t

cdef enum:
    PREVIOUS_ZONE, ZONE_START, KNOCK_OUT


cdef enum:
    MOST_SPACES = 26 * 999 + 1


cdef struct Zone:
    uint16_t previous_mark
    uint16_t mark
    uint16_t gate


cdef struct Landing:
    uint16_t space
    uint8_t bounced
    # Whether a piece stands there alone, as it does everywhere but on start marks.
    uint8_t exclusive


cdef struct Track:
    int pole
    int die
    int bounce_hit
    bint rolls_on
    Zone zones[MOST_SPACES]


cdef inline int set_up_track(Track *track, game) except -1:
    cdef int space
    track.pole, track.die = game.pole, game.rules.die
    track.bounce_hit = ("previous_zone", "zone_start", "knock_out").index(game.rules.bounce_hit)
    track.rolls_on = game.rules.turn == "until_next_zone"
    marks = [0, *game.marks, game.pole + 1]
    for previous_mark, mark, gate in zip(marks, marks[1:], marks[2:]):
        for space in range(mark, gate):
            track.zones[space] = Zone(previous_mark, mark, gate)
    return 0


cdef inline Landing landing_of(Zone zone, int origin, int roll) noexcept nogil:
    """Where a roll ends if no piece is in the way."""
    cdef Landing landing
    landing.bounced = origin + roll > zone.gate
    landing.space = (
        max(<int>zone.mark, 2 * zone.gate - origin - roll) if landing.bounced else origin + roll
    )
    landing.exclusive = landing.space != zone.mark and landing.space != zone.gate
    return landing


cdef inline bint knocks_out(bint bounced, int bounce_hit) noexcept nogil:
    """On meeting a piece: whether it is sent back, and not the mover."""
    return not bounced or bounce_hit == KNOCK_OUT


cdef inline int bumped_to(Zone zone, int bounce_hit) noexcept nogil:
    return zone.previous_mark if bounce_hit == PREVIOUS_ZONE else zone.mark
