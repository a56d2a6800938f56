"""`simulate`: many games, summarised."""

import re
from dataclasses import dataclass, replace
from typing import Any

from lattjo_cli.analysis.sweeps import SORT_KEYS
from lattjo_cli.bots.roster import default_bot, one_each
from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import MOST_SEATS, AnyGame
from lattjo_cli.core.options.fields import describe, option
from lattjo_cli.core.options.values import LARGEST_COUNT, Choice, Positive, Text, Whole
from lattjo_cli.core.wording import nearest, plural, quoted, suggestion
from lattjo_cli.jobs.runs import USUAL_OPENING, RunSpec, bot_option, fault_option
from lattjo_cli.jobs.specs import leads_option
from lattjo_cli.simulation import run as runs
from lattjo_cli.simulation.entrants import Entrant
from lattjo_cli.simulation.repeats import need_not_vary
from lattjo_cli.simulation.sprt import SprtValue

_USUAL_GAMES = 1000


class _SortKey(Text):
    completions = SORT_KEYS

    def parse(self, raw: object) -> str:
        """A column's heading will do, as will its name in CSV."""
        text = super().parse(raw).strip().lower()
        sign, name = "-" if text.startswith("-") else "", re.sub(r"[ -]", "_", text.lstrip("-"))
        name = re.sub(r"^(?:seat_|largest_)|_(?:rate|mean)$", "", name)
        return sign + (f"seat{name}" if name.isdigit() else name)


@dataclass(frozen=True)
class SimulateSpec(RunSpec):
    n: int | None = option(
        None,
        Whole(1),
        f"How many games to play at most; by default {_USUAL_GAMES:,}.",
    )
    bot: tuple[BotSpec, ...] = bot_option("once, or for each")
    on_fault: str = fault_option("stop")
    opening_plies: int | None = option(
        None,
        Whole(0, 1000),
        "Begin with so many plies, random or of --openings.",
    )
    precision: float | None = option(
        None,
        Positive("RATE", below=1),
        "Stop once every 95% interval is within this margin.",
    )
    order: str | None = option(
        None,
        Choice("lots", "rotate", "permute", "listed"),
        "How the entrants are seated.",
    )
    sprt: tuple[float, float] | None = option(
        None,
        SprtValue(),
        "Stop once one of two Elo leads fits; by default 0,10.",
    )
    leads: bool = leads_option()
    sort: str | None = option(
        None,
        _SortKey("KEY"),
        "Order a sweep's rows, as by gap or by -seat1.",
    )

    @property
    def counts_leads(self) -> bool:
        return self.leads or (self.sort or "").removeprefix("-") == "leader_wins"

    def check(self) -> None:
        plan = self.run(seed=0).plan
        self._check_sort()
        if self.sprt and not plan.is_paired(plan.load()[0]):
            raise OptionError("needs two players who choose their moves, in rotation", "sprt")
        super().check()

    def _check_sort(self) -> None:
        if not self.sort:
            return
        games = [
            entry.rules() for entry in {*registry.own_entries(), registry.find(self.game_name)}
        ]
        keys = {
            "name",
            *SORT_KEYS,
            *describe(SimulateSpec),
            *(f"seat{at + 1}" for at in range(MOST_SEATS)),
        }
        keys.update(name for game in games for name in (*game.event_names, *describe(game.Rules)))
        if (name := self.sort.removeprefix("-")) not in keys:
            advice = suggestion(name, keys if nearest(name, keys) else SORT_KEYS)
            raise OptionError(f"rows have no {quoted(name)}; {advice}", "sort")

    def game_and_start(self) -> tuple[AnyGame, Any]:
        return self.load_for(len(self.entrants))

    def run(self, seed: int) -> runs.Run:
        game, _ = self.game_and_start()
        entrants = self._entrants(game)
        usual = USUAL_OPENING if need_not_vary(game, [it.bot for it in entrants if it.bot]) else 0
        plies = usual if self.opening_plies is None else self.opening_plies
        order = self.order or ("rotate" if plies or self.openings or self.sprt else "lots")
        games = self.n or (LARGEST_COUNT if self.precision or self.sprt else _USUAL_GAMES)
        run = self._run(seed, entrants, order, plies, games)
        if order == "permute" and games == _USUAL_GAMES and not self.n:
            run = run._replace(games=games + -games % run.plan.round_size)
        outputs = run.outputs._replace(leads=self.counts_leads and game.kind.has_opponents)
        return run._replace(precision=self.precision, sprt=self.sprt, outputs=outputs)

    def _entrants(self, game: AnyGame) -> list[Entrant]:
        bots = one_each(self.bot or (default_bot(game),), game)
        if len(self.entrants) not in (0, game.players):
            cause = f"lists {len(self.entrants)} for {plural(game.players, 'player')}"
            raise OptionError(cause, "entrants")
        entrants = self.entrants or (Entrant(),) * game.players
        pairs = zip(entrants, bots, strict=True)
        return self._named_by_clocks([replace(each, bot=each.bot or bot) for each, bot in pairs])
