"""Makes a position from pieces that are put on the board one by one."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from lattjo_cli.core.diagram import Layout
from lattjo_cli.core.errors import MissingPartError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import Message
from lattjo_cli.core.options.fields import Options

PEG, HOLE, FINISH = "peg", "hole", "finish"


class Editor:
    """This edits positions that list each seat's points, and then the seat to move."""

    one_piece_each: ClassVar[bool] = False
    """Whether putting a seat's piece somewhere moves it there."""
    lattices: ClassVar[Mapping[str, Message]] = {}
    """A board can be drawn on each of these."""
    start_options: ClassVar[tuple[str, ...]] = ()
    """These rule options only say where the pieces begin."""

    def __init__(self, game: AnyGame) -> None:
        self.game = game

    def hands(self, state: Any) -> Sequence[int]:
        """Each seat's pieces that are yet to be placed, in a game that has such."""
        return ()

    def position(self, points: Sequence[Sequence[str]], turn: int, hands: Sequence[int]) -> str:
        seats = "/".join(",".join(own) or "-" for own in points)
        return f"{seats} {turn} {','.join(map(str, hands))}".rstrip()

    def pictures(self) -> Mapping[str, Sequence[tuple[float, float]]]:
        """These are the places of the holes on each board that the option `board` can name."""
        return {}

    def start_rules(self, state: Any) -> Options:
        """The start options under which a game begins in this state, if there are such."""
        return {}

    def marked(self, lattice: str, state: Any) -> Mapping[str, Sequence[str]]:
        """This board on the canvas, as `drawn` takes it."""
        raise MissingPartError(f"a board for {self.game.name} can't be drawn")

    def canvas(self, lattice: str) -> Layout:
        """The places where a drawn board may have a hole."""
        raise MissingPartError(f"a board for {self.game.name} can't be drawn")

    def drawn(self, lattice: str, marked: Mapping[str, Sequence[str]]) -> tuple[Options, str]:
        """The rules and position, from the canvas's points that are each PEG, HOLE and FINISH."""
        raise MissingPartError(f"a board for {self.game.name} can't be drawn")
