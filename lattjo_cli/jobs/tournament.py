"""`tournament`: several bots, two at a time."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from lattjo_cli.analysis.tally import MOST_ENTRANTS
from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Switch, Whole
from lattjo_cli.core.wording import plural
from lattjo_cli.jobs.runs import USUAL_OPENING, RunSpec, bot_option, fault_option
from lattjo_cli.simulation.entrants import Entrant
from lattjo_cli.simulation.run import Run


@dataclass(frozen=True)
class TournamentSpec(RunSpec):
    n: int = option(100, Whole(2, 10**12), "Games for each pairing: an even number.")
    bot: tuple[BotSpec, ...] = bot_option("once an entrant")
    on_fault: str = fault_option("forfeit")
    opening_plies: int | None = option(
        None,
        Whole(0, 1000),
        f"Begin with so many plies: those of --openings, or else {USUAL_OPENING} random ones.",
    )
    gauntlet: bool = option(
        False, Switch(), "The first plays each of the rest, and no others meet."
    )

    def check(self) -> None:
        game, _ = self.game_and_start()
        if not game.kind.has_choices:
            raise OptionError(f"in {game.name} the die makes every move, so no bot is better")
        if game.players != 2:
            seats = plural(game.players, "player")
            raise OptionError(
                f"a tournament is of games for two, and {game.title} has {seats}; use simulate"
            )
        if self.n % 2:
            raise OptionError("must be even, as each opening is played from both seats", "n")
        super().check()

    def game_and_start(self) -> tuple[AnyGame, Any]:
        return self.load_for(2)

    def run(self, seed: int) -> Run:
        entrants = self._entrants()
        pairings = tuple(
            pair
            for pair in combinations(range(len(entrants)), 2)
            if not (self.gauntlet and pair[0])
        )
        plies = USUAL_OPENING if self.opening_plies is None else self.opening_plies
        run = self._run(seed, entrants, "rotate", plies, self.n * len(pairings))
        kind = "gauntlet" if self.gauntlet else "round robin"
        return run._replace(plan=run.plan._replace(tournament=kind, pairings=pairings))

    def _entrants(self) -> list[Entrant]:
        entrants = self.entrants or (Entrant(),) * len(self.bot)
        if not 2 <= len(entrants) <= MOST_ENTRANTS:
            key = "entrants" if self.entrants else "bot"
            cause = f"a tournament needs 2 to {MOST_ENTRANTS} bots, and has {len(entrants)}"
            raise OptionError(cause, key)
        bots = self.bot if len(self.bot) == len(entrants) else [None] * len(entrants)
        if self.bot and not bots[0]:
            cause = f"is given {plural(len(self.bot), 'time')} for {len(entrants)} entrants"
            raise OptionError(cause, "bot")
        listed = [replace(it, bot=it.bot or bot) for it, bot in zip(entrants, bots, strict=True)]
        if not all(each.bot for each in listed):
            raise OptionError("each needs a bot", "entrants")
        return _named_apart(self._named_by_clocks(listed))


def _named_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Records tell players apart by their names alone."""
    seen: Counter[str] = Counter()
    named = []
    for entrant in entrants:
        name = entrant.label
        while seen[name]:
            seen[entrant.label] += 1
            name = f"{entrant.label} #{seen[entrant.label]}"
        seen[name] += 1
        named.append(replace(entrant, name=name))
    return named
