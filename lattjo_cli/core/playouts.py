"""How a game offers its kernels to simulations, `greedy`, perft, the reader and learners."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Any, ClassVar

from lattjo_cli.core.compiled import load_kernel
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator


class Playouts(ABC):
    """One instance serves one thread."""

    kernels: str
    """The package with `playouts.Kernel`, `codec.GameCodec` and `environment.GameEnvironment`."""
    default_bot: ClassVar[str] = "greedy"
    games_per_chunk = 4096
    """Some tens of milliseconds of work, and a power of two."""
    perft_depth = 0
    """How many plies the kernel's `perft` counts in a moment; 0 if it can't count."""

    remembers = False
    """Whether the rules in force look at more than a position shows."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    @cached_property
    def _kernel(self) -> Any:
        return self._module("playouts").Kernel(self.game)

    def _module(self, name: str) -> Any:
        return load_kernel(f"{self.kernels}.{name}", f"playing {self.game.name} at speed")

    def new_codec(self) -> Any:
        kernel = self._module("playouts").Kernel(self.game)
        return self._module("codec").GameCodec(self.game, kernel)

    def new_environment(self, encoder: Any, games: int) -> Any:
        kernel = self._module("playouts").Kernel
        kernels = [kernel(self.game) for _ in range(games if self.remembers else 1)]
        return self._module("environment").GameEnvironment(encoder, kernels)

    def judges(self, token: str) -> bool:
        """Whether the rules refuse this token wherever the codec does."""
        return True

    def point_images(self) -> Sequence[Sequence[int]] | None:
        """It gives the image of each point under each of the game's symmetries.

        It is None if different moves can lead to the same position, as rolls can.
        """
        return None

    @abstractmethod
    def moves_of(self, token: str) -> tuple[Any, ...]:
        """The plies of a token that the codec has checked and written."""

    def kernel_at(self, state: Any) -> Any:
        self._kernel.set_start(state)
        return self._kernel

    @abstractmethod
    def decode(self, state: Any, code: int) -> Any:
        """The engine's move for the kernel's code of it."""

    def greedy(self, state: Any, generator: Generator) -> Any:
        code, generator.state = self.kernel_at(state).greedy_move(generator.state)
        return self.decode(state, code)
