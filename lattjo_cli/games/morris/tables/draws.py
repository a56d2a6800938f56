"""Whether a win in the tables stands under the rules that draw, which they don't know.

Those rules only ever turn a win into a draw. So the tables' draws hold, and their distances lead
a search that stops wherever the quickest win is safe from them all.
"""

from collections.abc import Callable, Iterator

from lattjo_cli.core.messages import Listing, Message
from lattjo_cli.games.morris.moves import MorrisMove
from lattjo_cli.games.morris.playouts import decode_move
from lattjo_cli.games.morris.rules import Morris, boards_stood
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.keys import kernel
from lattjo_cli.games.morris.tables.probe import Probe

_LIKELY = 0.9


def unproved_win(
    game: Morris, winner: int, plies: int | None, seat: int
) -> tuple[Message, float, Message]:
    """What the tables say, this seat's score, and what is lacking."""
    note = Message("without {rules}, the tables give {seat} a win")
    if plies:
        note = Message(
            "without {rules}, the tables give {seat} a win in {n} ply",
            "without {rules}, the tables give {seat} a win in {n} plies",
        )
    return (
        note.of(rules=Listing(game.rules.drawing_rules), seat=game.seat_field(winner), n=plies),
        _LIKELY if winner == seat else -_LIKELY,
        Message("whether it stands against every defence is not known"),
    )


class Prover:
    def __init__(
        self, game: Morris, probe: Probe, poll: Callable[[], None], hurries: bool = False
    ) -> None:
        """If it `hurries`, it first tries to prove the tables' own distance."""
        self._game, self._probe = game, probe
        self._kernel = kernel("draws").Prover(game.rules, probe.lookup, poll, hurries)

    def stands(self, state: MorrisState, winner: int, lookups: int) -> bool | None:
        """False for a draw, and None if the work runs out, or a table is missing."""
        barred = boards_stood(state, at_least=self._game.rules.repetition - 1)
        found: bool | None = self._kernel.stands(state, winner, barred, lookups)
        return found

    @property
    def is_quickest(self) -> bool:
        return bool(self._kernel.is_quickest)

    def winning_play(self, state: MorrisState) -> Iterator[MorrisMove]:
        """It plays out the win that `stands` has just proved."""
        while not self._game.outcome(state) and (code := self._kernel.move_of(state)):
            yield (move := decode_move(self._game, state, code))
            state = self._game.play(state, move)

    def drawing_move(self, state: MorrisState, winner: int) -> MorrisMove:
        """Where a win has just failed. Its side risks nothing by keeping the tables' value."""
        code = self._probe.lookup.best_move(state) if state.turn == winner else self._kernel.saving
        return decode_move(self._game, state, code)
