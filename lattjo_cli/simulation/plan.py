"""All that decides the games of a run. It is plain data, so that any worker can play any game."""

from typing import Any, NamedTuple

from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core import registry
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator

_LOTS_STREAM = 0x5EA7_5EA7_5EA7_5EA7


class Seating(NamedTuple):
    order: str
    seed: int
    may_begin: tuple[int, ...]
    """The entrants among whom lots are drawn for seat 1: the youngest, or else all."""

    @classmethod
    def of(cls, order: str, seed: int, ages: list[float | None]) -> "Seating":
        youngest = min((age for age in ages if age is not None), default=None)
        # Lots have a stream of their own, so that the order changes no roll of the die.
        may_begin = tuple(entrant for entrant, age in enumerate(ages) if age == youngest)
        return cls(order, seed ^ _LOTS_STREAM, may_begin)

    def of_game(self, index: int, players: int) -> list[int]:
        """The entrant in each seat."""
        shift = index if self.order == "rotate" else 0
        seated = [(seat + shift) % players for seat in range(players)]
        if self.order == "lots":
            generator = Generator(self.seed, index)
            other = self.may_begin[generator.below(len(self.may_begin))]
            seated[0], seated[other] = seated[other], seated[0]
            for seat in range(1, players - 1):
                other = seat + generator.below(players - seat)
                seated[seat], seated[other] = seated[other], seated[seat]
        return seated


class Plan(NamedTuple):
    game: str
    options: tuple[tuple[str, Any], ...]
    position: str | None
    seed: int
    names: tuple[str, ...]
    bots: tuple[BotSpec, ...]
    seating: Seating
    max_plies: int | None

    def load(self) -> tuple[AnyGame, Any]:
        """The game and its start."""
        game = registry.load_game(self.game, dict(self.options))
        return game, game.parse_position(self.position) if self.position else game.start()


class Chunk(NamedTuple):
    """A run of games, numbered from 0."""

    plan: Plan
    first: int
    games: int
    with_records: bool
