"""What a solver is asked, what it may spend, and what it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.wording import byte_size

Status = Literal["solved", "impossible", "unknown"]
WIN, DRAW, LOSS = 1, 0, -1


class OutOfBudget(Exception):  # noqa: N818 - it ends a search; it is no fault
    """The time or the memory ran out. The message says which."""


class Budget:
    """The limits of one analysis. The clock is passed in, so that the engine has none."""

    def __init__(
        self,
        memory: int,
        seconds: float | None = None,
        clock: Callable[[], float] = lambda: 0.0,
        progress: Callable[..., None] = lambda *_: None,
    ) -> None:
        self.memory = memory
        self.seconds = seconds
        self.progress = progress
        """Takes what is being done and, if they are known, how much is done and of what total."""
        self._clock = clock
        self._began = clock()
        self._stopped = False

    @property
    def elapsed(self) -> float:
        return self._clock() - self._began

    def stop(self) -> None:
        """Make every search on this budget end at its next poll. Any thread may call it."""
        self._stopped = True

    def poll(self) -> None:
        """Kernels call this every few milliseconds, which also lets Ctrl-C through."""
        if self._stopped:
            raise OutOfBudget("the search was stopped")
        if self.seconds is not None and self.elapsed >= self.seconds:
            raise OutOfBudget(f"the time limit of {self.seconds:g} s ran out")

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


class Solver(ABC):
    """Answers positions of one game, and may keep what it learns from one to the next."""

    answers: ClassVar[tuple[str, ...]] = ()
    """The fields of Question that it can answer."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def check(self, state: Any) -> None:  # noqa: B027 - most solvers take any position
        """Raise LimitError for a position that is too large to try."""

    @abstractmethod
    def analyse(self, state: Any, budget: Budget, question: Question) -> Analysis: ...
