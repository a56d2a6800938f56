"""What a solver is asked, and what it answers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple, Protocol

from lattjo_cli.core.errors import MissingPartError
from lattjo_cli.core.game import AnyGame, GameKind
from lattjo_cli.core.messages import Message, Wording
from lattjo_cli.search.budget import Budget

Status = Literal["solved", "impossible", "unknown"]
WIN, DRAW, LOSS = 1, 0, -1
VALUE_NAMES = {WIN: "win", DRAW: "draw", LOSS: "loss", None: None}
NOBODY = 0
"""This stands in place of a seat."""
LONGEST_DRAWN_LINE = 12
BEST_FEW = 4
_CLEAR_LEAD = 2


@dataclass(frozen=True)
class Question:
    """What is wanted besides the answer itself."""

    count: bool = False
    shortest: bool = False
    hints: bool = False
    best: bool = False
    """The best that can be done in a puzzle, even if it can't be won."""
    listed: int = 0
    """How many different solutions."""
    whole_line: bool = True
    """Without it, the first move is enough."""
    enough_plies: int | None = None
    """A line that is looked up costs time for each ply, and may stop after so many."""
    needs_value: bool = True
    """A bot needs only the move."""
    tables: bool = True
    """Whether stored tables may answer. Without them an answer is the same on every machine."""
    usual_nodes: int = 2_000_000
    """How long to search for a best move if the budget doesn't say."""
    seat: int | None = None
    """Whose value and score are wanted, if not the mover's."""
    earlier: tuple[Any, ...] = ()
    """States that this game has been in, to which a search sees no gain in going back."""
    traps: bool = False
    """Whether, of the moves that draw, only those are wanted that most invite a mistake."""
    network: bool = True
    """Without it, Halma is searched as in release 1.1.0."""
    rated: int = 1
    """A search that counts leads gives those of so many of the best moves."""
    also: tuple[Any, ...] = ()
    """It gives the leads of these moves too."""
    on_depth: Callable[["Progress"], None] | None = None
    """It is told of each depth that a search has finished."""


class Progress(NamedTuple):
    depth: int
    nodes: int
    score: float
    line: tuple[Any, ...]


class Ladder(NamedTuple):
    """A move builds this chain of hops for its own side, or else breaks it for another."""

    points: Sequence[str]
    is_built: bool


class Analysis(NamedTuple):
    status: Status
    """`solved` and `impossible` are proved. Anything less is `unknown`."""
    reason: Wording
    line: tuple[Any, ...] | None = None
    """A solution or a best line, as plies."""
    facts: Mapping[str, Any] = {}
    """The game's own findings, by their JSON keys."""
    hints: Mapping[Any, Any] | None = None
    """Each legal move's value."""
    remarks: tuple[str, ...] = ()
    """The findings in English, for a record's comments."""
    value: int | None = None
    """WIN, DRAW or LOSS for the seat to move, if that is proved."""
    score: float | None = None
    """The value or else an estimate of it, from -1 to 1."""
    equals: tuple[Any, ...] = ()
    """The moves that are known to be as good as the first of the line, with that one."""
    alternatives: tuple[tuple[Any, ...], ...] = ()
    """The solutions that were to be listed."""
    advice: Message | None = None
    """It says what would give a proof."""
    lead: float | None = None
    """In a game that is a race, the seat is expected to finish ahead by so many moves."""
    leads: Mapping[Any, float] = {}
    """These are the leads after the moves that were to be rated, the best first."""

    @property
    def explanation(self) -> str:
        return f"{self.reason}; {self.advice}" if self.advice else str(self.reason)


def score_of_lead(lead: float) -> float:
    return round(0.99 * math.tanh(lead / _CLEAR_LEAD), 3)


def lead_within(lead: float, value: int | None) -> float:
    """Who is proved to win is ahead by a ply at least, which is half a move between two."""
    return value * max(value * lead, 0.5) if value and value * lead <= 0 else lead


@cache
def proved(value: int | None) -> Analysis:
    """A bare value."""
    return Analysis("solved", "", value=value, score=value)


class Reference(Protocol):
    """Stored answers for one game of two players, which cost far less than analyses."""

    def along(self, states: Sequence[Any]) -> Sequence[Analysis | None]:
        """It gives the mover's value in each state of a line, or None where it has no answer."""

    def best_play(self, state: Any) -> Iterator[Any]:
        """The state is one that it has answered. Read the line before the next question."""


class Solver(ABC):
    """Answers positions of one game, and may keep what it learns from one to the next."""

    answers: ClassVar[tuple[str, ...]] = ("hints", "depth", "nodes")
    """The flags of `solve` that mean something to it."""
    learns: ClassVar[bool] = True
    """Whether earlier questions can change which of several right answers it gives."""
    rates_each_move: ClassVar[bool] = False
    """Whether a glance at each move of a position tells them apart."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def check(self, state: Any, memory: int) -> None:  # noqa: B027 - most take any position
        """Raise LimitError for a position that is too large to try."""

    @property
    def best_means(self) -> Message | None:
        """If it answers `Question.best`, this says what that shows."""
        return None

    def in_plain_words(self, found: Analysis) -> Wording:
        """The board says this to those who don't know the methods."""
        if self.game.kind is not GameKind.PUZZLE or found.value is None:
            return found.reason
        return Message("this can be won") if found.value == WIN else Message("this can't be won")

    def why_play(self, found: Analysis) -> Wording:
        """A hint gives this reason for the first move of the line."""
        is_proved = found.status != "unknown"
        return found.reason if is_proved else Message("the search's choice, not proved")

    def ladders(self, state: Any, move: Any) -> Sequence[Ladder]:
        return ()

    def check_perfect(self, state: Any, budget: Budget) -> None:
        """Raise a LattjoError unless every position that follows this one can be solved."""
        raise MissingPartError(
            f"{self.game.name} is not solved, so it has no perfect bot; use search"
        )

    def reference(self, budget: Budget) -> Reference | None:
        """A new one for each game, so that no answer depends on the games before."""
        return None

    def warm_up(self, state: Any, tables: bool) -> None:
        """Load now what a first answer would need, for one who is on the clock."""
        self.analyse(state, Budget(1 << 24, nodes=1), Question(whole_line=False, tables=tables))

    @abstractmethod
    def analyse(self, state: Any, budget: Budget, question: Question) -> Analysis: ...
