"""What a solver is asked, what it may spend, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from lattjo_cli.core.compiled import require_kernels
from lattjo_cli.core.errors import LimitError, MissingPartError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.wording import byte_size

Status = Literal["solved", "impossible", "unknown"]
WIN, DRAW, LOSS = 1, 0, -1


class OutOfBudget(LimitError):  # noqa: N818 - it ends a search; it is no fault
    """The time or the memory ran out. The message says which."""


class Budget:
    """The limits of one analysis. The clock is passed in, so that the engine has none."""

    def __init__(
        self,
        memory: int,
        seconds: float | None = None,
        clock: Callable[[], float] = lambda: 0.0,
        progress: Callable[..., None] = lambda *_: None,
        depth: int | None = None,
        nodes: int | None = None,
    ) -> None:
        """`depth` and `nodes` bound only the searches that give a best move without a proof."""
        self.memory, self.seconds, self.depth, self.nodes = memory, seconds, depth, nodes
        self.progress = progress
        """Takes what is being done and, if they are known, how much is done and of what total."""
        self._clock = clock
        self._began = clock()
        self._whole: Budget | None = None

    @property
    def elapsed(self) -> float:
        return self._clock() - self._began

    def bounded(self, nodes: int) -> "Budget":
        """This budget or, if it would let a search run for ever, one of so many nodes."""
        if self.seconds or self.depth or self.nodes:
            return self
        part = self.part(1)
        part.nodes = nodes
        return part

    def part(self, of_time_left: float, of_nodes: float | None = None) -> "Budget":
        part = Budget(self.memory, None, self._clock, self.progress, self.depth)
        if self.seconds is not None:
            part.seconds = max(of_time_left * (self.seconds - self.elapsed), 1e-9)
        if self.nodes:
            part.nodes = max(int(self.nodes * (of_nodes or of_time_left)), 1)
        part._whole = self
        return part

    def without_nodes(self) -> "Budget":
        part = self.part(1)
        part.nodes = None
        return part

    @contextmanager
    def paused(self) -> Iterator[None]:
        """The time of this block is not counted."""
        before = self._clock()
        yield
        budget: Budget | None = self
        while budget:
            budget._began += self._clock() - before
            budget = budget._whole

    def poll(self) -> None:
        """Kernels call this every few milliseconds. That also lets Ctrl-C through."""
        if self.seconds is not None and self.elapsed >= self.seconds:
            whole = self
            while whole._whole:
                whole = whole._whole
            raise OutOfBudget(f"the time limit of {whole.seconds:g} s ran out")

    def afford(self, size: int) -> None:
        """Raise unless a search may hold `size` bytes."""
        if size > self.memory:
            raise OutOfBudget(f"the search needs more than {byte_size(self.memory)} of memory")


@dataclass(frozen=True)
class Question:
    """What is wanted besides the answer itself."""

    count: bool = False
    shortest: bool = False
    hints: bool = False
    whole_line: bool = True
    """Without it, the first move is enough."""
    tables: bool = True
    """Whether stored tables may answer. Without them an answer is the same on every machine."""
    usual_nodes: int = 2_000_000
    """How long to search for a best move if the budget doesn't say."""
    seat: int | None = None
    """Whose value and score are wanted, if not the mover's."""
    earlier: tuple[Any, ...] = ()
    """States that this game has been in, to which a search sees no gain in going back."""


class Analysis(NamedTuple):
    status: Status
    """`solved` and `impossible` are proved. Anything less is `unknown`."""
    reason: str
    line: tuple[Any, ...] | None = None
    """A solution or a best line, as plies."""
    facts: Mapping[str, Any] = {}
    """The game's own findings, by their JSON keys."""
    hints: Mapping[Any, Any] | None = None
    """Each legal move's value."""
    remarks: tuple[str, ...] = ()
    """The findings in words."""
    value: int | None = None
    """WIN, DRAW or LOSS for the seat to move, if that is proved."""
    score: float | None = None
    """The value or else an estimate of it, from -1 to 1."""
    equals: tuple[Any, ...] = ()
    """The moves that are known to be as good as the first of the line, with that one."""
    caveat: str = ""
    """What of the rules the value takes no account of."""


class Solver(ABC):
    """Answers positions of one game, and may keep what it learns from one to the next."""

    answers: ClassVar[tuple[str, ...]] = ()
    """The flags of `solve` that mean something to it."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def check(self, state: Any) -> None:  # noqa: B027 - most solvers take any position
        """Raise LimitError for a position that is too large to try."""

    def check_search(self, state: Any) -> None:
        """Raise a LattjoError if a bot can't search from here."""
        self.check(state)
        require_kernels("the search bot")

    def check_perfect(self, state: Any) -> None:
        """Raise a LattjoError unless every position that follows this one can be solved."""
        raise MissingPartError(
            f"{self.game.name} is not solved, so it has no perfect bot; use search"
        )

    @abstractmethod
    def analyse(self, state: Any, budget: Budget, question: Question) -> Analysis: ...
