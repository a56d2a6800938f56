"""The rules of Halma."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from lattjo_cli.core.errors import IllegalMoveError, PositionError, UnreadableMoveError
from lattjo_cli.core.game import Game, Outcome, ended, not_a_move
from lattjo_cli.core.messages import Listing, Message
from lattjo_cli.core.options.fields import Options
from lattjo_cli.core.points import check_seat_count, indices, parse_seat, permuted, position_fields
from lattjo_cli.games.halma.board import TRIANGLES, Square, Star, board_of
from lattjo_cli.games.halma.options import USUAL_SIZES, HalmaRules, usual_pieces

_TOKEN = re.compile(r"[a-z]\d{1,3}(?:-[a-z]\d{1,3})++")
_POSITION = (
    2,
    Message(
        "expected 2 fields (each seat's holes; the seat to move), as in 'a5,b5,b6/p12,p13,q13 1'"
    ),
)

_FILLED = Message("{seat} has filled its goal")
_BLOCKED = Message(
    "{seat} has filled all of its goal that it can reach (other pieces hold or wall off {holes}); "
    "under 'blocking: none' the game would go on"
)
_SIDE_CORNER = Message("{at} is in a side corner, and the rule is 'side_corners: {rule}'")


class HalmaState(NamedTuple):
    pieces: tuple[int, ...]
    turn: int
    size: int
    """It stands for the board, which names the holes."""

    def __repr__(self) -> str:
        return f"{'/'.join(map(board_of(self.size).holes.format, self.pieces))} {self.turn}"


@dataclass(frozen=True, slots=True)
class HalmaMove:
    """Two chains with the same ends are the same move. A pass has no ends."""

    ends: tuple[int, ...]
    path: tuple[int, ...] = field(compare=False)
    size: int = field(compare=False)

    def __repr__(self) -> str:
        names = board_of(self.size).holes.names
        return "-".join([names[hole] for hole in self.path]) or "pass"


PASS = HalmaMove((), (), 1)


class Halma(Game[HalmaState, HalmaMove]):
    name = "halma"
    Rules = HalmaRules
    event_names = ("hops",)
    max_plies = 1000
    player_counts = tuple(Star.usual_corners)
    rules: HalmaRules

    def __init__(self, rules: HalmaRules | None = None) -> None:
        super().__init__(rules)
        board, seats, pieces = board_of(self.rules.size), self.rules.seats, self.rules.pieces
        self.board, self.players = board, len(seats)
        self.player_counts = tuple(board.usual_corners)
        self.camps = tuple(board.camp(corner, pieces) for corner in seats)
        self.goals = tuple(board.camp(board.opposite(corner), pieces) for corner in seats)
        self.no_stopping = self.no_landing = (0,) * self.players
        """Each seat has holes where its moves may not end, and holes that they may not touch."""
        if isinstance(board, Star) and self.rules.side_corners != "open":
            self.no_stopping = tuple(map(board.side_corners, seats))
        if self.rules.side_corners == "closed":
            self.no_landing = self.no_stopping

    @classmethod
    def implied_options(cls, position: str) -> Options:
        seats = position_fields(position, *_POSITION)[0].split("/")
        pieces = 0 if seats[0] == "-" else seats[0].count(",") + 1
        if len(seats) not in Star.usual_corners:
            cause = Message("it lists {count} seats; Halma is for 1, 2, 3, 4 or 6")
            raise PositionError(cause.of(count=len(seats)))
        if pieces not in Square.camp_sizes:
            cause = Message(
                "seat 1 has {n} piece, and a player has {allowed}",
                "seat 1 has {n} pieces, and a player has {allowed}",
            )
            raise PositionError(cause.of(n=pieces, allowed=Listing(TRIANGLES, "or")))
        board = {} if pieces in TRIANGLES else {"board": "square"}
        return {"players": len(seats), "pieces": pieces, **board}

    def default_options(self) -> Options:
        # Four and six players' ten pieces are still named, so that 1.1.0 reads their records.
        pieces = usual_pieces(self.board.size, 2 if self.rules.board == "star" else self.players)
        return {
            **super().default_options(),
            "players": 2,
            "pieces": pieces,
            "size": USUAL_SIZES[self.rules.board],
            "corners": self.board.usual_corners.get(self.players),
        }

    @cached_property
    def options(self) -> Options:
        return {**super().options, "players": self.players}

    @cached_property
    def distances(self) -> list[list[int]]:
        """Each seat has a list of every hole's distance from the tip of its goal."""
        by_seat = []
        for corner, goal in zip(self.rules.seats, self.goals, strict=True):
            far = self.board.distances_to(self.board.opposite(corner))
            # A goal of 13 or 19 leaves out two holes of its last row, which must count as farther.
            last = max(far[hole] for hole in indices(goal))
            by_seat.append([it + (it == last and ~goal >> hole & 1) for hole, it in enumerate(far)])
        return by_seat

    def start(self) -> HalmaState:
        return HalmaState(self.camps, 1, self.board.size)

    def turn(self, state: HalmaState) -> int:
        return state.turn

    def legal_moves(self, state: HalmaState) -> list[HalmaMove]:
        return [] if self.outcome(state) else self.moves_in(state)

    def moves_in(self, state: HalmaState) -> list[HalmaMove]:
        """These are the mover's moves, even if the game is over."""
        moves = []
        for origin in indices(state.pieces[state.turn - 1]):
            paths = self._paths(state, origin)
            moves += [self.move_along(paths[target]) for target in sorted(paths)]
        return moves or [PASS]

    def _paths(self, state: HalmaState, origin: int) -> dict[int, tuple[int, ...]]:
        """A shortest way to each hole that the piece on `origin` can move to."""
        occupied = sum(state.pieces) ^ 1 << origin
        closed = self.no_landing[state.turn - 1] | 1 << origin
        paths: dict[int, tuple[int, ...]] = {}
        chains: list[tuple[int, ...]] = [(origin,)]
        for chain in chains:
            for landing in self._landings(chain[-1], occupied):
                if landing not in paths and not closed >> landing & 1:
                    paths[landing] = (*chain, landing)
                    chains.append(paths[landing])
        for neighbour in self.board.neighbours[origin]:
            if not occupied >> neighbour & 1:
                paths[neighbour] = (origin, neighbour)
        if barred := self._no_end(state.turn, origin):
            return {end: path for end, path in paths.items() if not barred >> end & 1}
        return paths

    def _landings(self, hole: int, occupied: int) -> list[int]:
        """One hop leads to each of these holes."""
        if self.rules.hops == "short":
            hops = self.board.hops[hole].items()
            return [end for end, over in hops if occupied >> over & 1 and not occupied >> end & 1]
        landings = []
        for line in self.board.lines[hole]:
            taken = [step for step, it in enumerate(line) if occupied >> it & 1]
            first, second, *_ = *taken, len(line), len(line)
            if 2 * first + 1 < second:
                landings.append(line[2 * first + 1])
        return landings

    def _no_end(self, seat: int, origin: int) -> int:
        """A move from `origin` may not end in these holes."""
        goal = self.goals[seat - 1]
        must_stay = not self.rules.leave_goal and goal >> origin & 1
        return ~goal if must_stay else self.no_stopping[seat - 1]

    def move_along(self, path: tuple[int, ...]) -> HalmaMove:
        return HalmaMove((path[0], path[-1]), path, self.board.size)

    def move_between(self, state: HalmaState, origin: int, target: int) -> HalmaMove | None:
        path = self._paths(state, origin).get(target)
        return self.move_along(path) if path else None

    def play(self, state: HalmaState, move: HalmaMove) -> HalmaState:
        if not isinstance(move, HalmaMove):
            raise not_a_move(move)
        pieces = list(state.pieces)
        for end in move.ends:
            pieces[state.turn - 1] ^= 1 << end
        return HalmaState(tuple(pieces), state.turn % self.players + 1, state.size)

    def outcome(self, state: HalmaState) -> Outcome | None:
        winners = [seat for seat in range(1, self.players + 1) if self.has_won(state, seat)]
        if not winners:
            return None
        last_mover = (state.turn - 2) % self.players + 1
        winner = last_mover if last_mover in winners else winners[0]
        others_holes = self.goals[winner - 1] & ~state.pieces[winner - 1]
        seat, holes = self.seat_field(winner), Listing(self.board.holes.listed(others_holes))
        return ended(winner, (_BLOCKED if others_holes else _FILLED).of(seat=seat, holes=holes))

    def has_won(self, state: HalmaState, seat: int) -> bool:
        own, goal = state.pieces[seat - 1], self.goals[seat - 1]
        if own == goal:
            return True
        if self.rules.blocking == "none" or not own & goal:
            return False
        others = sum(state.pieces) ^ own
        empty = goal & ~own & ~others
        if self.rules.blocking == "full":
            return not empty
        if own & self.camps[seat - 1]:
            return False
        return not self._floods_to(own, others, empty, self.no_stopping[seat - 1])

    def _floods_to(self, own: int, others: int, wanted: int, closed: int) -> bool:
        """Whether a flood from `own` gets to a hole of `wanted`, and not through `closed`.

        The flood's steps can be reversed, so it is run from the few holes wanted.
        """
        flooded = list(indices(wanted))
        closed |= wanted | others
        for hole in flooded:
            across = [far for far, over in self.board.hops[hole].items() if others >> over & 1]
            for reached in (*self.board.neighbours[hole], *across):
                if own >> reached & 1:
                    return True
                if not closed >> reached & 1:
                    closed |= 1 << reached
                    flooded.append(reached)
        return False

    def events(self, state: HalmaState, move: HalmaMove) -> tuple[str, ...]:
        if move == PASS or move.path[1] in self.board.neighbours[move.path[0]]:
            return ()
        return ("hops",) * (len(move.path) - 1)

    def standings(self, state: HalmaState) -> list[int]:
        seats = zip(state.pieces, self.distances, strict=True)
        return [-sum(distances[hole] for hole in indices(own)) for own, distances in seats]

    def in_words(self, state: HalmaState, moves: Sequence[HalmaMove]) -> Message:
        seat = self.seat_field(state.turn)
        if moves[0] == PASS:
            return Message("{seat} has no move, and passes.", seat=seat)
        origin, *between, target = (self.board.holes[hole] for hole in moves[0].path)
        words = Message("{seat} steps from {origin} to {target}.")
        if between:
            words = Message("{seat} hops from {origin} by {between} to {target}.")
        elif self.events(state, moves[0]):
            words = Message("{seat} hops from {origin} to {target}.")
        return words.of(seat=seat, origin=origin, between=Listing(between), target=target)

    @cached_property
    def point_images(self) -> list[Sequence[int]]:
        """The board's symmetries count only if they leave each camp where it is."""
        tips = [self.board.tips[corner] for corner in self.rules.seats]
        return [it for it in self.board.symmetries if all(it[tip] == tip for tip in tips)]

    def symmetries(self, state: HalmaState) -> Iterator[HalmaState]:
        for images in self.point_images:
            yield state._replace(pieces=tuple(permuted(own, images) for own in state.pieces))

    def hole_numbers(self) -> Mapping[str, int]:
        return self.board.holes.index

    def move_key(self, move: HalmaMove) -> object:
        return move.ends

    def format_move(self, state: HalmaState, move: HalmaMove) -> str:
        return repr(move)

    def parse_token(self, state: HalmaState, token: str) -> tuple[HalmaMove]:
        if token == "pass":
            if self.legal_moves(state) != [PASS]:
                cause = Message("{seat} has a move, and so can't pass")
                raise IllegalMoveError(cause.of(seat=self.seat_field(state.turn)))
            return (PASS,)
        if not _TOKEN.fullmatch(token):
            raise UnreadableMoveError(
                Message("is not a move; Halma moves look like e5-f5 or c5-e7-g9")
            )
        try:
            path = tuple(self.board.holes.index[name] for name in token.split("-"))
        except KeyError as missing:
            cause = Message("there is no hole {at} on the board", at=missing.args[0])
            raise UnreadableMoveError(cause) from None
        self._check_ends(state, path[0], path[-1])
        if len(path) > 2:
            self._check_hops(state, path)
            return (self.move_along(path),)
        move = self.move_between(state, *path)
        if not move:
            origin, target = token.split("-")
            cause = Message("no step or chain of hops leads from {origin} to {target}")
            raise IllegalMoveError(cause.of(origin=origin, target=target))
        return (move,)

    def _check_ends(self, state: HalmaState, origin: int, target: int) -> None:
        names = self.board.holes
        owners = [seat for seat, own in enumerate(state.pieces, 1) if own >> origin & 1]
        if not owners:
            raise IllegalMoveError(Message("there is no piece on {at}", at=names[origin]))
        if owners[0] != state.turn:
            cause = Message("the piece on {at} is {owner}'s, and it is {seat}'s turn")
            owner, mover = map(self.seat_field, (owners[0], state.turn))
            raise IllegalMoveError(cause.of(at=names[origin], owner=owner, seat=mover))
        if origin == target:
            raise IllegalMoveError(Message("a move can't end where it began"))
        if sum(state.pieces) >> target & 1:
            raise IllegalMoveError(Message("{at} is occupied", at=names[target]))
        if self.no_stopping[state.turn - 1] >> target & 1:
            raise IllegalMoveError(_SIDE_CORNER.of(at=names[target], rule=self.rules.side_corners))
        if self._no_end(state.turn, origin) >> target & 1:
            cause = Message("the piece on {at} is in its goal, and may not leave it")
            raise IllegalMoveError(cause.of(at=names[origin]))

    def _check_hops(self, state: HalmaState, path: tuple[int, ...]) -> None:
        names, occupied = self.board.holes, sum(state.pieces) ^ 1 << path[0]
        steps = [end in self.board.neighbours[begin] for begin, end in pairwise(path)]
        if any(steps):
            raise IllegalMoveError(
                Message("a move is one step only")
                if all(steps)
                else Message("a step and a hop can't mix")
            )
        for begin, end in pairwise(path):
            if self.no_landing[state.turn - 1] >> end & 1:
                raise IllegalMoveError(_SIDE_CORNER.of(at=names[end], rule="closed"))
            if self.rules.hops == "long" and end in self._landings(begin, occupied):
                continue
            over = self.board.hops[begin].get(end)
            if over is None:
                cause = Message("{target} is not one hop from {origin}")
                raise IllegalMoveError(cause.of(target=names[end], origin=names[begin]))
            if not occupied >> over & 1:
                raise IllegalMoveError(
                    Message("there is no piece on {at} to hop over", at=names[over])
                )
            if occupied >> end & 1:
                raise IllegalMoveError(Message("{at} is occupied", at=names[end]))

    def format_position(self, state: HalmaState) -> str:
        return repr(state)

    def parse_position(self, text: str) -> HalmaState:
        holes, seat = position_fields(text, *_POSITION)
        check_seat_count(holes.count("/") + 1, self.players)
        pieces = self.board.holes.parse_seats(holes)
        for number, own in enumerate(pieces, 1):
            if own.bit_count() != self.rules.pieces:
                cause = Message(
                    "{seat} has {n} piece, and each player must have {pieces}",
                    "{seat} has {n} pieces, and each player must have {pieces}",
                )
                raise PositionError(
                    cause.of(
                        seat=self.seat_field(number), n=own.bit_count(), pieces=self.rules.pieces
                    )
                )
        return HalmaState(pieces, parse_seat(seat, self.players), self.board.size)
