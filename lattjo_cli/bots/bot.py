"""What a bot is, and the two simplest."""

import math
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from lattjo_cli.bots.clock import Clock
from lattjo_cli.bots.faults import TIMEOUT, fault
from lattjo_cli.core import registry
from lattjo_cli.core.chance import drawn_move
from lattjo_cli.core.compiled import require_kernels
from lattjo_cli.core.errors import BotFaultError, OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator
from lattjo_cli.notation.move_info import Evaluation
from lattjo_cli.notation.record import Ply
from lattjo_cli.search.budget import never


class Turn(NamedTuple):
    """What a bot is asked."""

    state: Any
    generator: Generator
    """All of its chance comes from this."""
    plies: Sequence[Ply] = ()
    """The game so far. Until `forget` they only grow."""
    clock: Clock | None = None
    is_stopped: Callable[[], bool] = never
    """Once this is true, nobody waits for the move any more."""

    def seconds(self, most: float | None) -> float | None:
        """How long to think, for a bot that may have a limit of its own."""
        return min(self.clock.allotment, most or math.inf) if self.clock else most


class Bot(ABC):
    name = ""
    evaluation: Evaluation | None = None
    """It is for the mover, and came with the bot's last move."""
    seconds_spent = 0.0

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def check(self, start: Any) -> None:  # noqa: B027 - most bots play any position
        """Raise a LattjoError if it can't play a game from here."""

    def open(self) -> None:  # noqa: B027 - most bots have no process
        """Games are about to be played. A bot that can't even begin raises a LattjoError."""

    def forget(self) -> None:  # noqa: B027 - most bots remember nothing
        """A new game begins, which must not depend on the last."""

    def close(self) -> None:  # noqa: B027 - most bots hold nothing open
        """No more games follow."""

    def move(self, turn: Turn) -> Any:
        """Its move, on the clock if there is one. Raises BotFaultError."""
        self.prepare(turn)
        if turn.clock:
            turn.clock.start(self.game.turn(turn.state))
        self.evaluation, began = None, time.perf_counter()
        move = self.choose(turn)
        self.seconds_spent = time.perf_counter() - began
        if turn.clock and not turn.clock.stop():
            raise self.fault(turn.state, TIMEOUT, turn.clock.overstep)
        return move

    def prepare(self, turn: Turn) -> None:  # noqa: B027 - most bots are always ready
        """What comes before its clock is started."""

    @abstractmethod
    def choose(self, turn: Turn) -> Any:
        """A move in a game that is not over."""

    def fault(self, state: Any, kind: str, cause: str) -> BotFaultError:
        return fault(self.name, self.game.format_position(state), kind, cause)


class RandomBot(Bot):
    def choose(self, turn: Turn) -> Any:
        return drawn_move(self.game, turn.state, turn.generator)


class GreedyBot(Bot):
    def __init__(self, game: AnyGame) -> None:
        super().__init__(game)
        if registry.find(game.name).playouts.load():
            require_kernels(f"the greedy bot for {game.name}")
        playouts = registry.playouts_for(game)
        if not playouts:
            raise OptionError(f"{game.title} has no greedy bot; use random", "bot")
        self._playouts = playouts

    def choose(self, turn: Turn) -> Any:
        return self._playouts.greedy(turn.state, turn.generator)
