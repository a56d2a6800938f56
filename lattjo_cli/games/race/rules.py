"""The rules of the race. Spaces are numbered along the whole track, and a move is a roll."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from lattjo_cli.core.errors import IllegalMoveError, PositionError, UnreadableMoveError
from lattjo_cli.core.game import MOST_SEATS, Game, Outcome, ended, not_a_move
from lattjo_cli.core.messages import Message
from lattjo_cli.core.options.fields import Options
from lattjo_cli.core.points import check_seat_count, parse_seat, position_fields
from lattjo_cli.core.wording import quoted
from lattjo_cli.games.race.dice import dead_ends, weights_of
from lattjo_cli.games.race.options import RaceRules

_TOKEN = re.compile(r"(\d{1,3})(?::(pole|start|[a-z]\d{1,4}))?(x?)", re.ASCII)
_POSITION = (
    2,
    Message("expected 2 fields (each seat's space; the seat to move), as in 'a7/b0/a21 3'"),
)


def _space_name(marks: tuple[int, ...], space: int) -> str:
    zone = bisect_right(marks, space) - 1
    return "pole" if space == marks[-1] else f"{chr(97 + zone)}{space - marks[zone]}"


_GOES = (
    Message("{seat} rolls {roll} and goes to {space}."),
    Message("{seat} rolls {roll} and goes to {space}, knocking {other} back."),
)
_BOUNCES = (
    Message("{seat} rolls {roll} and bounces back to {space}."),
    Message("{seat} rolls {roll} and bounces back to {space}, knocking {other} back."),
)
_BUMPS = Message(
    "{seat} rolls {roll} and bounces onto the piece on {met}, so goes back to {space}."
)


class RaceState(NamedTuple):
    spaces: tuple[int, ...]
    turn: int
    marks: tuple[int, ...]
    """These are the track's start marks, which name the spaces."""

    def __repr__(self) -> str:
        return f"{'/'.join(_space_name(self.marks, space) for space in self.spaces)} {self.turn}"


class Roll(int):
    """A roll that prints as it is written, with where it lands. A plain number plays the same."""

    token: str

    def __repr__(self) -> str:
        return self.token


@lru_cache(maxsize=1 << 14)
def roll_of(token: str) -> Roll:
    roll = Roll(token.partition(":")[0])
    roll.token = token
    return roll


class Landing(NamedTuple):
    """What a roll comes to."""

    space: int
    bounced: bool
    knocked_out: int | None = None
    """The seat whose piece is sent back."""
    bumped_on: int | None = None
    """Where the mover met a piece, and was itself sent back."""


@lru_cache(maxsize=4096)
def _token(marks: tuple[int, ...], roll: int, landing: Landing) -> str:
    return f"{roll:d}:{_space_name(marks, landing.space)}{'x' if landing.knocked_out else ''}"


class Race(Game[RaceState, int]):
    name = "race"
    Rules = RaceRules
    event_names = ("knock_outs", "bounces")
    player_counts = range(1, MOST_SEATS + 1)
    pure_chance = True
    colon_in_moves = True
    rules: RaceRules

    def __init__(self, rules: RaceRules | None = None) -> None:
        super().__init__(rules)
        self.players = self.rules.players
        self.marks = (0, *accumulate(self.rules.zones))
        """Each zone's start mark, then the pole."""
        self.pole = self.marks[-1]
        self.weights = weights_of(self.rules.die)
        """Each roll can fall in so many ways."""
        self.highest_roll = max(self.weights)

    @classmethod
    def implied_options(cls, position: str) -> Options:
        players = position_fields(position, *_POSITION)[0].count("/") + 1
        if players > MOST_SEATS:
            cause = Message("it lists {count} seats; the race is for 1 to {most}")
            raise PositionError(cause.of(count=players, most=MOST_SEATS))
        return {"players": players}

    def start(self) -> RaceState:
        return RaceState((0,) * self.players, 1, self.marks)

    def turn(self, state: RaceState) -> int:
        return state.turn

    def legal_moves(self, state: RaceState) -> list[int]:
        rolls = () if self.pole in state.spaces else self.weights
        return [roll_of(self.format_move(state, roll)) for roll in rolls]

    def chance_outcomes(self, state: RaceState) -> list[tuple[int, float]]:
        return [(roll, self.weights[roll]) for roll in self.legal_moves(state)]

    def zone_of(self, space: int) -> int:
        return bisect_right(self.marks, space) - 1

    def landing(self, state: RaceState, roll: int) -> Landing:
        origin = state.spaces[state.turn - 1]
        zone = bisect_right(self.marks, origin) - 1
        mark, gate = self.marks[zone], self.marks[zone + 1]
        bounced = origin + roll > gate and self.rules.gates == "exact"
        space = max(mark, 2 * gate - origin - roll) if bounced else min(origin + roll, gate)
        if space in (mark, gate, origin) or space not in state.spaces:
            return Landing(space, bounced)
        if not bounced or self.rules.bounce_hit == "knock_out":
            return Landing(space, bounced, knocked_out=state.spaces.index(space) + 1)
        if self.rules.bounce_hit == "previous_zone":
            mark = self.marks[max(zone - 1, 0)]
        return Landing(mark, bounced, bumped_on=space)

    def play(self, state: RaceState, move: int) -> RaceState:
        if not isinstance(move, int):
            raise not_a_move(move)
        landing = self.landing(state, move)
        spaces = list(state.spaces)
        origin, spaces[state.turn - 1] = spaces[state.turn - 1], landing.space
        if landing.knocked_out:
            spaces[landing.knocked_out - 1] = self.marks[self.zone_of(origin)]
        rolls_on = move == self.rules.again or (
            self.rules.turn == "until_next_zone"
            and landing.space != self.marks[self.zone_of(origin) + 1]
        )
        turn = state.turn if rolls_on else state.turn % self.players + 1
        return RaceState(tuple(spaces), turn, self.marks)

    def outcome(self, state: RaceState) -> Outcome | None:
        if self.pole not in state.spaces:
            return None
        winner = state.spaces.index(self.pole) + 1
        return ended(winner, Message("{seat} has reached the pole", seat=self.seat_field(winner)))

    def events(self, state: RaceState, move: int) -> tuple[str, ...]:
        landing = self.landing(state, move)
        return ("knock_outs",) * bool(landing.knocked_out) + ("bounces",) * landing.bounced

    def standings(self, state: RaceState) -> tuple[int, ...]:
        return state.spaces

    def in_words(self, state: RaceState, moves: Sequence[int]) -> Message:
        space, bounced, other, met = self.landing(state, moves[0])
        words = (_BOUNCES if bounced else _GOES)[bool(other)] if met is None else _BUMPS
        return words.of(
            seat=self.seat_field(state.turn),
            roll=int(moves[0]),
            space=Message("the pole") if space == self.pole else self.space_name(space),
            other=other and self.seat_field(other),
            met=self.space_name(met or 0),
        )

    def walk(self, state: RaceState, roll: int) -> list[int]:
        """Each space on the mover's way: up to the gate, and back by what is left of the roll."""
        origin, (space, bounced, _, met) = state.spaces[state.turn - 1], self.landing(state, roll)
        if not bounced:
            return list(range(origin, space + 1))
        gate, stop = self.marks[self.zone_of(origin) + 1], space if met is None else met
        return [*range(origin, gate), *range(gate, stop - 1, -1), *[space] * (met is not None)]

    def space_name(self, space: int) -> str:
        return _space_name(self.marks, space)

    def _space_named(self, name: str) -> int | None:
        if name in ("start", "pole"):
            return 0 if name == "start" else self.pole
        if not re.fullmatch(r"[a-z]\d{1,4}", name, re.ASCII):
            return None
        zone, offset = ord(name[0]) - 97, int(name[1:])
        exists = zone < len(self.rules.zones) and offset < self.rules.zones[zone]
        return self.marks[zone] + offset if exists else None

    def move_key(self, move: int) -> object:
        return int(move)

    def format_move(self, state: RaceState, move: int) -> str:
        return _token(self.marks, move, self.landing(state, move))

    def parse_token(self, state: RaceState, token: str) -> tuple[int]:
        match = _TOKEN.fullmatch(token)
        if not match:
            raise UnreadableMoveError(
                Message("is not a move; race moves look like 3, 3:a3 or 4:a7x")
            )
        roll, claimed_space, claims_knock_out = int(match[1]), match[2], match[3]
        if roll not in self.weights:
            raise IllegalMoveError(self.rules.cannot_show(roll))
        landing = self.landing(state, roll)
        is_elsewhere = claimed_space and self._space_named(claimed_space) != landing.space
        if is_elsewhere or (claims_knock_out and not landing.knocked_out):
            raise IllegalMoveError(self._account(state, roll, landing, not is_elsewhere))
        return (roll_of(_token(self.marks, roll, landing)),)

    def _account(self, state: RaceState, roll: int, landing: Landing, claims_hit: bool) -> Message:
        origin, end = (self.space_name(s) for s in (state.spaces[state.turn - 1], landing.space))
        met = None if landing.bumped_on is None else self.space_name(landing.bumped_on)
        if met:
            cause = Message(
                "a roll of {roll} from {origin} ends on {target}, "
                "as it bounces onto the piece on {at}"
            )
        elif claims_hit:
            cause = Message(
                "a roll of {roll} from {origin} ends on {target}, and knocks no one out"
            )
        else:
            cause = Message("a roll of {roll} from {origin} ends on {target}")
        return cause.of(roll=roll, origin=origin, target=end, at=met)

    def _is_dead_end(self, space: int) -> bool:
        rules, zone = self.rules, self.zone_of(space)
        return space < self.pole and space - self.marks[zone] in dead_ends(
            rules.die, rules.zones[zone], rules.gates == "stop"
        )

    def format_position(self, state: RaceState) -> str:
        return repr(state)

    def parse_position(self, text: str) -> RaceState:
        names, seat = position_fields(text, *_POSITION)
        check_seat_count(names.count("/") + 1, self.players)
        spaces: list[int] = []
        for name in names.split("/"):
            space = self._space_named(name)
            if space is None:
                raise PositionError(
                    Message("there is no space {name} on this track", name=quoted(name))
                )
            if space in spaces and space not in self.marks[:-1]:
                raise PositionError(
                    Message("two pieces share {at}, which is no start mark", at=name)
                )
            if self._is_dead_end(space):
                raise PositionError(Message("no rolls lead from {at} to its gate", at=name))
            spaces.append(space)
        return RaceState(tuple(spaces), parse_seat(seat, self.players), self.marks)
