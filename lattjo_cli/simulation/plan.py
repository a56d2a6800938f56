"""All that decides the games of a run. It is plain data, so that any worker can play any game."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from lattjo_cli.bots.clock import TimeControl
from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core import registry
from lattjo_cli.core.game import AnyGame, GameKind
from lattjo_cli.core.generator import Generator
from lattjo_cli.simulation.adjudication import Adjudication

_LOTS_STREAM = 0x5EA7_5EA7_5EA7_5EA7
_OPENING_STREAM = 0x09E4_09E4_09E4_09E4


class Seating(NamedTuple):
    order: str
    seed: int
    may_begin: tuple[int, ...]
    """The entrants among whom lots are drawn for seat 1: the youngest, or else all."""

    @classmethod
    def of(cls, order: str, seed: int, ages: list[float | None]) -> "Seating":
        youngest = min((age for age in ages if age is not None), default=None)
        # Two have no other seatings than those of rotation.
        order = "rotate" if order == "permute" and len(ages) < 3 else order
        # Lots have a stream of their own, so that the order changes no roll of the die.
        may_begin = tuple(entrant for entrant, age in enumerate(ages) if age == youngest)
        return cls(order, seed ^ _LOTS_STREAM, may_begin)

    def period(self, players: int) -> int:
        """The games in which the entrants take each of their seatings once."""
        return {"rotate": players, "permute": math.factorial(players)}.get(self.order, 1)

    def of_game(self, index: int, players: int) -> list[int]:
        """The entrant in each seat."""
        turns, shift = divmod(index % self.period(players), players)
        # Each order round the table is rotated in full before the next one is taken.
        circle, rest = [0], list(range(1, players))
        while rest:
            turns, at = divmod(turns, len(rest))
            circle.append(rest.pop(at))
        seated = circle[shift:] + circle[:shift]
        if self.order == "lots":
            generator = Generator(self.seed, index)
            other = self.may_begin[generator.below(len(self.may_begin))]
            seated[0], seated[other] = seated[other], seated[0]
            for seat in range(1, players - 1):
                other = seat + generator.below(players - seat)
                seated[seat], seated[other] = seated[other], seated[seat]
        return seated


class Opening(NamedTuple):
    position: str | None = None
    tokens: tuple[str, ...] = ()

    def play(self, game: AnyGame, start: Any) -> tuple[Any, Any, list[Any]]:
        """The state before it, the state after it, and its plies."""
        state = before = game.parse_position(self.position) if self.position else start
        plies: list[Any] = []
        for token in self.tokens:
            plies += game.parse_token(state, token)
            state = game.play(state, plies[-1])
        return before, state, plies


class Plan(NamedTuple):
    game: str
    options: tuple[tuple[str, Any], ...]
    position: str | None
    seed: int
    names: tuple[str, ...]
    bots: tuple[BotSpec, ...]
    seating: Seating
    max_plies: int | None
    opening_plies: int = 0
    """Each game begins with so many random plies, which those of one round share."""
    has_rounds: bool = False
    """Whether the games of a round share an opening, and so are one trial."""
    time_control: TimeControl | None = None
    forfeits: bool = False
    """Whether a bot's fault loses it the game, or else ends the run."""
    tournament: str = ""
    pairings: tuple[tuple[int, int], ...] = ()
    """In a tournament each of these in turn plays a round, and all from the same opening."""
    time_odds: tuple[TimeControl, ...] = ()
    """Where the entrants' clocks differ, these stand in place of `time_control`."""
    adjudication: Adjudication | None = None
    move_info: bool = False

    @property
    def is_timed(self) -> bool:
        return bool(self.time_control or self.time_odds)

    def controls(self, index: int) -> list[TimeControl]:
        """Each seat has one, unless there are no clocks."""
        controls = self.time_odds or (self.time_control,) * len(self.bots)
        return [each for entrant in self.seated(index) if (each := controls[entrant])]

    @property
    def round_size(self) -> int:
        """The games of one table from one opening."""
        return self.seating.period(2 if self.pairings else len(self.bots))

    @property
    def games_per_opening(self) -> int:
        return self.round_size * max(len(self.pairings), 1)

    def round_of(self, index: int) -> int:
        return index // self.round_size

    def opening_of(self, index: int) -> int:
        return index // self.games_per_opening

    def table(self, index: int) -> Sequence[int]:
        """The entrants who play a game."""
        if not self.pairings:
            return range(len(self.bots))
        return self.pairings[self.round_of(index) % len(self.pairings)]

    def seated(self, index: int) -> list[int]:
        """The entrant in each seat."""
        table = self.table(index)
        return [table[at] for at in self.seating.of_game(index, len(table))]

    def opening_lots(self, index: int) -> Generator:
        return Generator(self.seed ^ _OPENING_STREAM, self.opening_of(index))

    def is_paired(self, game: AnyGame) -> bool:
        is_duel = game.players == 2 and game.kind is GameKind.CONTEST
        return is_duel and self.seating.order == "rotate"

    def load(self) -> tuple[AnyGame, Any]:
        """The game and its start."""
        game = registry.load_game(self.game, dict(self.options))
        return game, game.parse_position(self.position) if self.position else game.start()


class Chunk(NamedTuple):
    """A run of games, numbered from 0."""

    first: int
    games: int
    openings: tuple[Opening, ...] = ()
    """One for each game, or none."""
    repeats: tuple[int, ...] = ()
    """If there are any, each game has the number from 1 of the one that it repeats, or 0."""
