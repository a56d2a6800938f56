"""Finds the games of a run that only repeat earlier ones, as its bots never vary."""

from collections.abc import Container, Sequence
from contextlib import closing

from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core.game import AnyGame, GameKind
from lattjo_cli.simulation.chunks import EnginePlayer, Outputs
from lattjo_cli.simulation.plan import Chunk, Opening, Plan


def need_not_vary(game: AnyGame, bots: Sequence[BotSpec]) -> bool:
    return game.kind is GameKind.CONTEST and not any(bot.varies for bot in bots)


class Repeats:
    def __init__(self, plan: Plan, book: Sequence[Opening], fixed: Container[int]) -> None:
        """`fixed` are the pairings whose bots never vary. Without a tournament there is one, 0."""
        self._plan, self._fixed = plan, fixed
        firsts: dict[Opening, int] = {}
        self._firsts = [firsts.setdefault(each, at) for at, each in enumerate(book)] or [0]
        self.openings = len(set(self._firsts))
        self.end = (max(self._firsts) + 1) * plan.games_per_opening
        """From this game on, all of those pairings' are repeats."""

    def earlier(self, index: int) -> int:
        """The number, from 1, of the game that this one repeats; or 0."""
        size = self._plan.games_per_opening
        opening, shift = divmod(index, size)
        first = self._firsts[opening % len(self._firsts)]
        is_new = first == opening or self._plan.round_of(shift) not in self._fixed
        return 0 if is_new else first * size + shift + 1


def repeats_of(plan: Plan, book: Sequence[Opening], games: int) -> Repeats | None:
    game = plan.load()[0]
    if plan.opening_plies or game.has_chance:
        return None
    firsts = range(0, plan.games_per_opening, plan.round_size)
    tables = [[plan.bots[each] for each in plan.table(first)] for first in firsts]
    fixed = {at for at, bots in enumerate(tables) if need_not_vary(game, bots)}
    repeats = Repeats(plan, book, fixed)
    reach = min(games, repeats.end + plan.games_per_opening)
    if not (fixed and any(map(repeats.earlier, range(reach)))):
        return None
    doubtful = [
        at for at in fixed if plan.is_timed or any(bot.varies is None for bot in tables[at])
    ]
    if doubtful:
        moves = (_trial(plan, book, doubtful, seed) for seed in (plan.seed, plan.seed ^ 1))
        fixed -= {at for at, one, other in zip(doubtful, *moves, strict=True) if one != other}
    return Repeats(plan, book, fixed) if fixed else None


def _trial(plan: Plan, book: Sequence[Opening], pairings: list[int], seed: int) -> list[object]:
    """The moves of each pairing's first round. Under two seeds they show whether its bots vary."""
    size = plan.round_size
    with closing(
        EnginePlayer(plan._replace(seed=seed, move_info=False), Outputs(records=True))
    ) as player:
        played = [player(Chunk(at * size, size, tuple(book[:1]) * size)) for at in pairings]
    return [each.records.split(b"\n\n")[1::2] for each in played]
