"""The one interface behind which every game stands."""

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from lattjo_cli.core.diagram import Diagram
from lattjo_cli.core.errors import IllegalMoveError, MoveError, PluginError
from lattjo_cli.core.messages import Message, Seat, Wording
from lattjo_cli.core.options.fields import Options, describe, parse_options
from lattjo_cli.core.options.rules_tag import format_rules

State = TypeVar("State", bound=Hashable)
Move = TypeVar("Move", bound=Hashable)

MOST_SEATS = 8


class Outcome(NamedTuple):
    """How a game ended. With no winner it is a draw, or a lone player is stuck."""

    winner: int | None
    reason: str


class _ExplainedOutcome(Outcome):
    why: Message

    def __repr__(self) -> str:
        return repr(Outcome(*self))


def ended(winner: int | None, why: Message) -> Outcome:
    """An outcome's reason is plain English for programs. `why_of` gives the message back."""
    outcome = _ExplainedOutcome(winner, str(why))
    outcome.why = why
    return outcome


def why_of(outcome: Outcome) -> Wording:
    return outcome.why if isinstance(outcome, _ExplainedOutcome) else outcome.reason


class Solution(NamedTuple):
    """What a game's own solver has proved of a position."""

    winner: int | None
    """The seat that can force a win. None is a draw, or a puzzle that can't be won."""
    line: Sequence[Any]
    """A best line, as plies. Its first is enough."""
    plies: int | None = None
    """The game ends after so many, if the winner hurries and the others delay."""


class GameKind(Enum):
    """Commands treat a game by whether it has opponents, and whether its players choose."""

    CONTEST, PUZZLE = (True, True), (False, True)
    RACE, LONE_RACE = (True, False), (False, False)

    def __init__(self, has_opponents: bool, has_choices: bool) -> None:
        self.has_opponents, self.has_choices = has_opponents, has_choices


class Countdown(NamedTuple):
    """A puzzle uses something up as it goes, and what is left says how near it came."""

    key: str
    """It names that figure in summaries."""
    left: Callable[[Any], int]
    in_words: Callable[[int], Message]


def not_a_move(given: object) -> MoveError:
    """The error for what `play` can't take, which is most often text."""
    return MoveError(
        f"{given!r} is not a move; take one from legal_moves(state), "
        "or read text with parse_token: game.play(state, *game.parse_token(state, text))"
    )


class Explained(ABC):
    """These rule options can put the rules in words."""

    @abstractmethod
    def in_words(self) -> list[list[Message]]:
        """Each paragraph is a list of sentences."""

    @property
    @abstractmethod
    def task(self) -> Message:
        """It says in one sentence what a player tries to do."""

    def task_within(self, plies: int) -> Message:
        """This is the task of a puzzle for one player, whose solution has so many plies."""
        return self.task


@dataclasses.dataclass(frozen=True)
class NoRules:
    """The options of a game that has none."""


class Game(ABC, Generic[State, Move]):
    """A game under one set of rule options.

    States and moves are immutable and hashable. Seats are numbered from 1.
    """

    name: ClassVar[str]
    aliases: ClassVar[Sequence[str]] = ()
    dialects: ClassVar[Sequence[Any]] = ()
    guess_untagged: ClassVar[bool] = False
    """Whether a plug-in is tried on records that name no game."""
    Rules: ClassVar[type] = NoRules
    """A frozen dataclass whose fields are made with `option`."""
    event_names: ClassVar[tuple[str, ...]] = ()
    max_plies: ClassVar[int | None] = None
    """Where a simulation stops a game, if games can go on for ever."""
    player_counts: Sequence[int] = ()
    """What to try as `players` for a record with no tags."""
    pure_chance: ClassVar[bool] = False
    """Whether chance picks every ply, so that all bots play alike."""
    colon_in_moves: ClassVar[bool] = False
    """Whether `3:` begins a move, and so can't be a move number."""

    countdown: ClassVar[Countdown | None] = None

    players: int = 2
    action_count: int = 0
    """A plug-in that can be learnt numbers its moves from 0 to one less than this."""

    def __init__(self, rules: Any = None) -> None:
        self.rules = self.Rules() if rules is None else rules

    @classmethod
    def from_options(cls, options: Options, position: str | None = None) -> Self:
        """The game under options as users spell them, filled in from what a position shows."""
        parsed = parse_options(cls.Rules, options)
        implied = cls.implied_options(position) if position else {}
        return cls(cls.Rules(**{**implied, **parsed}))

    @classmethod
    def implied_options(cls, position: str) -> Options:
        """The options that follow from a position, such as the number of players."""
        return {}

    @classmethod
    def options_among_games(cls, options: Options) -> Options:
        """It picks those options that are meant for this game, in a file of several games."""
        return options

    @cached_property
    def kind(self) -> GameKind:
        return next(it for it in GameKind if it.value == (self.players > 1, not self.pure_chance))

    def rules_in_words(self) -> list[list[Message]]:
        return self.rules.in_words() if isinstance(self.rules, Explained) else []

    def task_in_words(self) -> Wording:
        return self.rules.task if isinstance(self.rules, Explained) else ""

    def default_options(self) -> Options:
        """What each option would be if it were not given, the others being as they are."""
        return {name: each.default for name, each in describe(self.Rules).items()}

    @cached_property
    def options(self) -> Options:
        """Every option in force."""
        given = {name: getattr(self.rules, name) for name in describe(self.Rules)}
        defaults = self.default_options()
        return {name: defaults[name] if got is None else got for name, got in given.items()}

    @cached_property
    def changed_options(self) -> Options:
        """The options that differ from the defaults."""
        defaults = self.default_options()
        return {name: value for name, value in self.options.items() if value != defaults[name]}

    @property
    def title(self) -> str:
        """The name, with the options that differ from the defaults."""
        rules = format_rules(self.changed_options)
        return f"{self.name} ({rules})" if rules else self.name

    @abstractmethod
    def start(self) -> State: ...

    def board_to_show(self) -> State:
        """The start, or a stand-in under rules that leave the start open."""
        return self.start()

    @abstractmethod
    def turn(self, state: State) -> int:
        """The seat whose ply it is."""

    def by_chance(self, state: State) -> bool:
        """Whether chance picks this ply from the legal moves, as a die does."""
        return self.pure_chance

    def chance_outcomes(self, state: State) -> Sequence[tuple[Move, float]]:
        """Where chance picks, each legal move has a weight above 0. By default they are even."""
        return [(move, 1) for move in self.legal_moves(state)]

    @property
    def has_chance(self) -> bool:
        return self.pure_chance or type(self).by_chance is not Game.by_chance

    @abstractmethod
    def legal_moves(self, state: State) -> Sequence[Move]:
        """Every legal ply, always in the same order. There are none once the game is over."""

    @abstractmethod
    def play(self, state: State, move: Move) -> State:
        """The state after a move, which is trusted to be legal."""

    @abstractmethod
    def outcome(self, state: State) -> Outcome | None:
        """How the game has ended, or None while it goes on."""

    @property
    def can_be_resigned(self) -> bool:
        """Whether players may stop with a win or a draw before the board decides."""
        return self.kind is GameKind.CONTEST

    def events(self, state: State, move: Move) -> Iterable[str]:
        """What happens in a ply, from `event_names`, once for each time that it happens."""
        return ()

    def standings(self, state: State) -> Sequence[int]:
        """How far ahead each seat is, to tell who leads. Empty if the game has no such measure."""
        return ()

    def placed_pieces(self, state: State) -> Sequence[int]:
        """In a game of captures it counts each seat's pieces, once all have been placed."""
        return ()

    def phases(self, start: State) -> tuple[tuple[str, tuple[int, ...]], ...]:
        """Each phase of a game from here, with how many plies each seat has made before it."""
        return ()

    def can_lead_to(self, state: State, later: State) -> bool:
        """False only where it is certain that no play leads there, nor to an image of it."""
        return True

    def symmetries(self, state: State) -> Iterable[State]:
        """The state's images under the symmetries of the board and rules, always in one order."""
        return (state,)

    def without_history(self, state: State) -> State:
        """The state as its position reads back, for games whose rules remember."""
        return state

    def make_diagram(self, state: State, last: tuple[State, Move] | None) -> Diagram | None:
        """`last` is the state before the last ply, and that ply."""
        return None

    def solve_position(self, state: State, poll: Callable[[], None]) -> Solution | None:
        """None leaves the position to the generic solver. `poll` raises once time is up."""
        return None

    def encode_move(self, state: State, move: Move) -> int:
        """The action for a legal move that a player chooses."""
        raise self._lacking("encode_move")

    def encode_state(self, state: State, seat: int) -> Sequence[float]:
        """The state as a seat sees it, always as the same count of numbers."""
        raise self._lacking("encode_state")

    def decode_state(self, observation: Sequence[float], seat: int) -> State:
        """The state that a seat to move sees so."""
        raise self._lacking("decode_state")

    def encoded_mirrors(self) -> Iterable[tuple[Sequence[int], Sequence[int]]]:
        """Each mirror gives the new place of every number of an observation, and of each action."""
        return ()

    def _lacking(self, method: str) -> PluginError:
        return PluginError(f"{self.name} doesn't define {method}")

    def move_key(self, move: Move) -> object:
        """A plain value whose repr is the same for equal moves, and only for them."""
        return move

    def seat_name(self, seat: int) -> str:
        return f"seat {seat}"

    def seat_field(self, seat: int) -> Seat:
        return Seat(seat, self.seat_name(seat))

    @abstractmethod
    def format_move(self, state: State, move: Move) -> str: ...

    def in_words(self, state: State, moves: Sequence[Move]) -> Message:
        """A token as a sentence, for those who don't read notation."""
        seat, move = self.seat_field(self.turn(state)), self.format_token(state, moves)
        return Message("{seat} plays {move}.", seat=seat, move=move)

    def format_token(self, state: State, moves: Sequence[Move]) -> str:
        """The token for the plies that `parse_token` or `group_moves` gave."""
        return self.format_move(state, moves[0])

    def group_moves(self, moves: Iterable[Move]) -> list[tuple[Move, ...]]:
        """A line of plies as tokens that are as long as they go."""
        return [(move,) for move in moves]

    def parse_token(self, state: State, token: str) -> tuple[Move, ...]:
        """The plies that a lower-case token spells, in a game that is not over.

        Raises UnreadableMoveError or IllegalMoveError. Override it to explain why.
        """
        for move in self.legal_moves(state):
            if self.format_move(state, move) == token:
                return (move,)
        raise IllegalMoveError(Message("is not a legal move here"))

    @abstractmethod
    def format_position(self, state: State) -> str: ...

    @abstractmethod
    def parse_position(self, text: str) -> State:
        """The state that a position spells, with no history. Raises PositionError."""

    def hole_numbers(self) -> Mapping[str, int]:
        """Each hole's number in reading order from 0, for dialects that count holes."""
        return {}


AnyGame = Game[Any, Any]
