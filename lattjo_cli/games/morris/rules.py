"""The rules of Nine Men's Morris and its variants."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lattjo_cli.core.errors import IllegalMoveError, PositionError, UnreadableMoveError
from lattjo_cli.core.game import Game, Outcome, ended, not_a_move
from lattjo_cli.core.messages import Listing, Message
from lattjo_cli.core.options.fields import Options
from lattjo_cli.core.points import check_seat_count, parse_seat, permuted, position_fields
from lattjo_cli.core.wording import quoted
from lattjo_cli.games.morris.board import EVERY_POINT, NAME, POINTS, board_named, each_bit
from lattjo_cli.games.morris.history import times_in, with_key
from lattjo_cli.games.morris.moves import NO_POINT, MorrisMove, morris_move, read_token
from lattjo_cli.games.morris.options import VARIANTS, MorrisRules
from lattjo_cli.games.morris.state import MorrisState

SEAT_NAMES = {1: "White", 2: "Black"}


def board_key(own: int, enemy: int, turn: int) -> int:
    return turn << 48 | enemy << 24 | own


def boards_stood(state: MorrisState, at_least: int = 1) -> Iterator[MorrisState]:
    """Those of its history that have stood so often. All have its pieces in hand."""
    keys = [key for run in state.history for key in run]
    if len(keys) - len(set(keys)) + 1 < at_least:
        return
    hands = state.hands
    for key, times in Counter(keys).items():
        if times >= at_least:
            own, enemy, turn = key & EVERY_POINT, key >> 24 & EVERY_POINT, key >> 48
            yield MorrisState(own, enemy, hands[turn - 1], hands[2 - turn], turn)


def _permuted_key(key: int, images: tuple[int, ...]) -> int:
    own, enemy = (permuted(key >> shift & EVERY_POINT, images) for shift in (0, 24))
    return board_key(own, enemy, key >> 48)


_TOO_FEW = Message("{seat} has fewer than three pieces")
_BLOCKED = Message("{seat} can't move")
_FULL = Message("{seat} is to move on a full board")
_QUIET = Message("no piece was placed or taken in {plies}")
_QUIET_ENDGAME = Message("a side has three pieces, and none was placed or taken in {plies}")
_PLACES = (
    Message("{seat} places on {target}."),
    Message("{seat} places on {target}, closes a mill and takes {taken}."),
)
_SLIDES = (
    Message("{seat} moves from {origin} to {target}."),
    Message("{seat} moves from {origin} to {target}, closes a mill and takes {taken}."),
)
_FLIES = (
    Message("{seat} flies from {origin} to {target}."),
    Message("{seat} flies from {origin} to {target}, closes a mill and takes {taken}."),
)

_POSITION = Message(
    "expected 3 fields (each seat's points; the seat to move; pieces in hand), "
    "as in 'b2,d2,f2/d6,f6 2 6,7'"
)


class Morris(Game[MorrisState, MorrisMove]):
    name = "morris"
    Rules = MorrisRules
    event_names = ("captures",)
    max_plies = 1000
    rules: MorrisRules

    def __init__(self, rules: MorrisRules | None = None) -> None:
        super().__init__(rules)
        self.board = board_named(self.rules.board)

    @classmethod
    def options_among_games(cls, options: Options) -> Options:
        """Ten pieces with no variant named are meant for a game that is usually played so."""
        is_others = options.get("pieces") == 10 and "variant" not in options
        return {name: got for name, got in options.items() if not (is_others and name == "pieces")}

    def default_options(self) -> Options:
        return {**super().default_options(), **VARIANTS[self.rules.variant]}

    def start(self) -> MorrisState:
        return MorrisState(0, 0, self.rules.pieces, self.rules.pieces, 1)

    def turn(self, state: MorrisState) -> int:
        return state.turn

    def seat_name(self, seat: int) -> str:
        return SEAT_NAMES[seat]

    def placed_pieces(self, state: MorrisState) -> Sequence[int]:
        return () if any(state.hands) else [each.bit_count() for each in state.points]

    def legal_moves(self, state: MorrisState) -> list[MorrisMove]:
        if self.outcome(state):
            return []
        quiet, closing = [], []
        for move in self._ways_to_move(state):
            if mills := self._mills_closed(state.own, move):
                choices = self._capture_choices(state.enemy, self._captures_owed(mills))
                closing += [morris_move(move.origin, move.target, each) for each in choices]
            else:
                quiet.append(move)
        return quiet + closing

    def _ways_to_move(self, state: MorrisState) -> list[MorrisMove]:
        own, empty = state.own, self.board.every_point & ~(state.own | state.enemy)
        ways = [morris_move(0, target) for target in each_bit(empty)] if state.own_hand else []
        if self._flies(state):
            targets = each_bit(empty)
            ways = [morris_move(origin, target) for origin in each_bit(own) for target in targets]
        elif self.rules.mixed or not state.own_hand:
            edges = (ends for ends in self.board.edge_ends if ends & own and ends & empty)
            ways += [morris_move(ends & own, ends & empty) for ends in edges]
        return [it for it in ways if not self._recloses(state, it)] if state.closed_by[0] else ways

    def _flies(self, state: MorrisState) -> bool:
        return self.rules.flying and not state.own_hand and state.own.bit_count() == 3

    def _is_slide(self, move: MorrisMove) -> bool:
        return bool(self.board.neighbours[move.target] & move.origin)

    def _mills_closed(self, own: int, move: MorrisMove) -> int:
        return self.board.mills_at(move.target, own ^ move.origin | move.target)

    def _recloses(self, state: MorrisState, move: MorrisMove) -> bool:
        return bool(
            move.origin | move.target == state.closed_by[0]
            and self.board.mills_at(move.origin, state.own)
            and self._mills_closed(state.own, move)
        )

    def _captures_owed(self, mills: int) -> int:
        return min(mills, 2 if self.rules.double_mill == "two" else 1)

    def _takeable(self, enemy: int) -> int:
        protected = self.rules.protected
        loose = enemy if protected == "never" else enemy & ~self.board.in_mills(enemy)
        return loose if loose or protected == "always" else enemy

    def _capture_choices(self, enemy: int, owed: int) -> list[tuple[int, ...]]:
        takeable = self._takeable(enemy) if owed else 0
        choices: dict[int, tuple[int, ...]] = {}
        for first in each_bit(takeable) if takeable else ():
            for rest in self._capture_choices(enemy ^ first, owed - 1):
                choices.setdefault(first + sum(rest), (first, *rest))
        return list(choices.values()) or [()]

    def can_take_in_order(self, enemy: int, first: int, second: int) -> bool:
        return bool(first & self._takeable(enemy) and second & self._takeable(enemy ^ first))

    def move_taking(self, state: MorrisState, origin: int, target: int, taken: int) -> MorrisMove:
        """The move that takes a set of pieces, in an order that the rules allow."""
        if taken.bit_count() < 2:
            return morris_move(origin, target, (taken,) if taken else ())
        orders = (order for order in self._capture_choices(state.enemy, 2) if sum(order) == taken)
        return morris_move(origin, target, next(orders))

    def play(self, state: MorrisState, move: MorrisMove) -> MorrisState:
        if not isinstance(move, MorrisMove):
            raise not_a_move(move)
        own, enemy, own_hand, enemy_hand, turn, quiet, history, closed_by = state
        if move.origin and not move.taken:
            if self.rules.repetition and (quiet or self.rules.repetition_counts == "all"):
                history = with_key(history, board_key(own, enemy, turn))
            quiet += self.rules.counts_quiet
        else:
            quiet, history = 0, ()
        if not self.rules.reclose:
            closes = move.origin and self._mills_closed(own, move)
            closed_by = closed_by[1], move.origin | move.target if closes else 0
        own_hand -= not move.origin
        own ^= move.origin | move.target
        fields = enemy ^ move.taken, own, enemy_hand, own_hand, 3 - turn, quiet, history, closed_by
        return tuple.__new__(MorrisState, fields)

    def outcome(self, state: MorrisState) -> Outcome | None:
        own, enemy, turn = state.own, state.enemy, state.turn
        if own.bit_count() + state.own_hand < 3:
            return self._lost(turn, _TOO_FEW)
        if enemy.bit_count() + state.enemy_hand < 3:
            return self._lost(3 - turn, _TOO_FEW)
        if not (state.own_hand or self._can_move(state)):
            if own | enemy != self.board.every_point:
                return self._lost(turn, _BLOCKED)
            if self.rules.full_board == "loss":
                return self._lost(turn, _FULL)
            return ended(None, Message("the board is full"))
        if state.history:
            times = times_in(state.history, board_key(own, enemy, turn)) + 1
            if times >= self.rules.repetition:
                return ended(None, Message("the position has stood {n} times", n=times))
        if state.quiet and state.quiet >= self.rules.limit_with(state.fewest):
            plies = Message("{n} ply", "{n:,} plies", n=state.quiet)
            why = _QUIET if 0 < self.rules.quiet_limit <= state.quiet else _QUIET_ENDGAME
            return ended(None, why.of(plies=plies))
        return None

    def _lost(self, seat: int, why: Message) -> Outcome:
        return ended(3 - seat, why.of(seat=self.seat_field(seat)))

    def _can_move(self, state: MorrisState) -> bool:
        if state.closed_by[0]:
            return bool(self._ways_to_move(state))
        return self.board.can_slide(state.own, ~(state.own | state.enemy)) or self._flies(state)

    def events(self, state: MorrisState, move: MorrisMove) -> tuple[str, ...]:
        return ("captures",) * len(move.captures)

    def standings(self, state: MorrisState) -> list[int]:
        own = state.own.bit_count() + state.own_hand
        enemy = state.enemy.bit_count() + state.enemy_hand
        return [own, enemy] if state.turn == 1 else [enemy, own]

    def phases(self, start: MorrisState) -> tuple[tuple[str, tuple[int, ...]], ...]:
        return () if self.rules.mixed else (("placing", (0, 0)), ("moving", start.hands))

    def can_lead_to(self, state: MorrisState, later: MorrisState) -> bool:
        return state.own_hand + state.enemy_hand >= later.own_hand + later.enemy_hand and (
            sum(self.standings(state)) >= sum(self.standings(later))
        )

    def in_words(self, state: MorrisState, moves: Sequence[MorrisMove]) -> Message:
        (move,) = moves
        forms = _PLACES if not move.origin else _SLIDES if self._is_slide(move) else _FLIES
        return forms[bool(move.taken)].of(
            seat=self.seat_field(state.turn),
            origin=NAME.get(move.origin),
            target=NAME[move.target],
            taken=Listing(map(NAME.get, move.captures)),
        )

    def symmetries(self, state: MorrisState) -> Iterator[MorrisState]:
        for images in self.board.symmetries:
            own, enemy = permuted(state.own, images), permuted(state.enemy, images)
            history = tuple(
                tuple(sorted(_permuted_key(key, images) for key in run)) for run in state.history
            )
            hands = state.own_hand, state.enemy_hand
            mine, theirs = (permuted(ends, images) for ends in state.closed_by)
            yield MorrisState(own, enemy, *hands, state.turn, state.quiet, history, (mine, theirs))

    def without_history(self, state: MorrisState) -> MorrisState:
        return MorrisState(state.own, state.enemy, state.own_hand, state.enemy_hand, state.turn)

    def move_key(self, move: MorrisMove) -> object:
        return move.key()

    def format_move(self, state: MorrisState, move: MorrisMove) -> str:
        return str(move)

    def parse_token(self, state: MorrisState, token: str) -> tuple[MorrisMove, ...]:
        moves = read_token(token)
        move = moves[0]
        own, origin, target = state.own, move.origin, move.target
        if beyond := (origin | target | move.taken) & ~self.board.every_point:
            raise UnreadableMoveError(NO_POINT.of(at=POINTS.listed(beyond)[0]))
        if state.own_hand and origin and not self.rules.mixed:
            cause = Message(
                "{seat} has {n} piece left to place", "{seat} has {n} pieces left to place"
            )
            raise IllegalMoveError(cause.of(seat=self.seat_field(state.turn), n=state.own_hand))
        if (origin or not state.own_hand) and not origin & own:
            raise IllegalMoveError(self._wrong_origin(state, origin))
        if origin and not (self._is_slide(move) or self._flies(state)):
            raise IllegalMoveError(self._too_far(state, origin, target))
        if target & (own | state.enemy):
            raise IllegalMoveError(Message("{at} is occupied", at=NAME[target]))
        if self._recloses(state, move):
            raise IllegalMoveError(
                Message("goes straight back from one mill to another, and reclose is off")
            )
        mills = self._mills_closed(own, move)
        if mills or move.taken:
            self._check_captures(state, move.captures, self._captures_owed(mills))
        return moves

    def _wrong_origin(self, state: MorrisState, origin: int) -> Message:
        if not origin:
            cause = Message("{seat} has no piece left to place, and must move one")
        elif origin & state.enemy:
            cause = Message("the piece on {at} is not {seat}'s, whose turn it is")
        else:
            cause = Message("there is no piece on {at}")
        return cause.of(seat=self.seat_field(state.turn), at=NAME.get(origin))

    def _too_far(self, state: MorrisState, origin: int, target: int) -> Message:
        if state.own_hand:
            cause = Message(
                "{target} is not next to {origin}, and no one flies with pieces in hand"
            )
        elif self.rules.flying:
            cause = Message(
                "{target} is not next to {origin}, and only a player with three pieces flies"
            )
        else:
            cause = Message("{target} is not next to {origin}, and flying is off")
        return cause.of(origin=NAME[origin], target=NAME[target])

    def _check_captures(self, state: MorrisState, captures: tuple[int, ...], owed: int) -> None:
        if not owed:
            raise IllegalMoveError(Message("closes no mill, so it takes no piece"))
        if len(captures) > owed:
            raise IllegalMoveError(
                Message("takes two pieces, which needs two mills at once and 'double_mill: two'")
            )
        enemy = state.enemy
        for capture in captures:
            if not capture & enemy:
                cause = Message("{seat} has no piece on {at} to take")
                raise IllegalMoveError(
                    cause.of(seat=self.seat_field(3 - state.turn), at=NAME[capture])
                )
            takeable = self._takeable(enemy)
            if not capture & takeable:
                raise IllegalMoveError(self._protection(capture, takeable))
            enemy ^= capture
        if len(captures) < owed and self._takeable(enemy):
            raise IllegalMoveError(
                Message("closes a mill and must take a piece")
                if owed == 1
                else Message("closes two mills and must take two")
            )

    def _protection(self, capture: int, takeable: int) -> Message:
        loose = POINTS.listed(takeable)
        if self.rules.protected == "always":
            cause = Message("{at} is in a mill, and pieces in mills are always safe")
        else:
            cause = Message(
                "{at} is in a mill, and {loose} is not", "{at} is in a mill, and {loose} are not"
            )
        return cause.of(at=NAME[capture], loose=Listing(loose), n=len(loose))

    def format_position(self, state: MorrisState) -> str:
        return repr(state)

    def parse_position(self, text: str) -> MorrisState:
        from lattjo_cli.games.morris.fen import looks_like_fen, position_of

        text = position_of(text) if looks_like_fen(text) else text
        board, seat, in_hand = position_fields(text, 3, _POSITION)
        points = self.board.points.parse_seats(board)
        check_seat_count(len(points), 2)
        turn = parse_seat(seat, 2)
        digits = in_hand.split(",")
        if len(digits) != 2 or not all(len(each) < 3 and each.isdecimal() for each in digits):
            cause = Message("pieces in hand are written as in 6,7, not {text}")
            raise PositionError(cause.of(text=quoted(in_hand)))
        hands = [int(each) for each in digits]
        for name, own, hand in zip(map(self.seat_field, SEAT_NAMES), points, hands, strict=True):
            if own.bit_count() + hand > self.rules.pieces:
                cause = Message(
                    "{seat} has {n} piece on the board and {hand} in hand, "
                    "and a side has only {most}",
                    "{seat} has {n} pieces on the board and {hand} in hand, "
                    "and a side has only {most}",
                )
                raise PositionError(
                    cause.of(seat=name, n=own.bit_count(), hand=hand, most=self.rules.pieces)
                )
        mover, other = turn - 1, 2 - turn
        return MorrisState(points[mover], points[other], hands[mover], hands[other], turn)
