"""`simulate`: many games, summarised."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any

from lattjo_cli.analysis.summary import Summary, summarise
from lattjo_cli.bots.roster import build_bot, default_bot
from lattjo_cli.bots.spec import BotSpec, BotValue
from lattjo_cli.core import registry
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options import option
from lattjo_cli.core.values import LARGEST_COUNT, Choice, Path, Positive, Several, Text, Whole
from lattjo_cli.core.wording import plural
from lattjo_cli.jobs.entrants import Entrant, EntrantValue
from lattjo_cli.jobs.specs import GameSpec, Row, format_option
from lattjo_cli.notation.writer import is_usual_start
from lattjo_cli.simulation import run as runs
from lattjo_cli.simulation.ledger import Ledger
from lattjo_cli.simulation.plan import Plan, Seating
from lattjo_cli.storage.machine import cores

_USUAL_GAMES = 1000


@dataclass(frozen=True)
class SimulateSpec(GameSpec):
    n: int | None = option(
        None, Whole(1), f"Games to play, by default {_USUAL_GAMES:,}; with --precision, the most."
    )
    seed: int | None = option(None, Whole(0, 2**64 - 1), "By default one is drawn, and shown.")
    precision: float | None = option(
        None,
        Positive("RATE", below=1),
        "Play until no 95% interval reaches further than this to each side, such as 0.005.",
    )
    bot: tuple[BotSpec, ...] = option(
        (), Several(BotValue()), "random or greedy: once for all, or once an entrant."
    )
    entrants: tuple[Entrant, ...] = option(
        (), Several(EntrantValue()), "Each entrant's name, bot and age."
    )
    order: str = option("lots", Choice("lots", "rotate", "listed"), "How entrants are seated.")
    max_plies: int | None = option(
        None,
        Whole(1, 2**62),
        "Stop a game as unfinished here; by default 1,000 in morris and halma.",
    )
    jobs: int | None = option(None, Whole(1, 1024), "Cores to use; by default all.")
    scheduler: str | None = option(None, Text("ADDRESS"), "Play on this Dask cluster.")
    records: str | None = option(
        None, Path(), "Also write every game here; with -, the summary goes to standard error."
    )
    checkpoint: str | None = option(
        None, Path(), "Keep progress here, so that the same command resumes the run."
    )
    plot: str | None = option(None, Path(), "Draw the result in this .png or .svg file.")
    format: str = format_option("csv")

    def check(self) -> None:
        plan = self.run(seed=0).plan
        game, _ = plan.load()
        for bot in set(plan.bots):
            build_bot(bot, game)
        if self.plot:
            from lattjo_cli.render.plots import check_plot

            check_plot(self.plot)
        written = [self.records, self.checkpoint, self.plot, self.output]
        paths = [os.path.realpath(path) for path in written if path and path != "-"]
        if len(set(paths)) < len(paths) or self.checkpoint == "-":
            raise OptionError("records, checkpoint, plot and output each need a file of their own")

    def run(self, seed: int) -> runs.Run:
        """`seed` is for when the spec has none."""
        game, start = self._game_and_start()
        entrants = self._entrants(game)
        seed = seed if self.seed is None else self.seed
        plan = Plan(
            game=game.name,
            options=tuple(game.changed_options.items()),
            position=None if is_usual_start(game, start) else game.format_position(start),
            seed=seed,
            names=tuple(" ".join((each.name or str(each.bot)).split()) for each in entrants),
            bots=tuple(each.bot for each in entrants if each.bot),
            seating=Seating.of(self.order, seed, [each.age for each in entrants]),
            max_plies=self.max_plies or game.max_plies,
        )
        games = self.n or (LARGEST_COUNT if self.precision else _USUAL_GAMES)
        workers = self.jobs or cores()
        return runs.Run(plan, games, self.precision, bool(self.records), workers, self.scheduler)

    def _game_and_start(self) -> tuple[AnyGame, Any]:
        can_vary = "players" in registry.find(self.game_name).option_names
        if self.entrants and can_vary and not self.position and "players" not in dict(self.rules):
            return replace(self, rules=(*self.rules, ("players", len(self.entrants)))).load(None)
        return self.load(self.position)

    def _entrants(self, game: AnyGame) -> list[Entrant]:
        players = plural(game.players, "player")
        if len(self.bot) not in (0, 1, game.players):
            cause = f"is given {len(self.bot)} times for {players}"
            raise OptionError(f"{cause}; give it once for all, or once an entrant", "bot")
        if len(self.entrants) not in (0, game.players):
            raise OptionError(f"lists {len(self.entrants)} for {players}", "entrants")
        entrants = self.entrants or (Entrant(),) * game.players
        bots = (self.bot or (default_bot(game),)) * game.players
        return [
            replace(each, bot=each.bot or bot) for each, bot in zip(entrants, bots, strict=False)
        ]


def simulate(
    rows: Sequence[Row], monitor: Monitor, print_records: Callable[[bytes], None]
) -> Iterator[Summary]:
    """The summary of each row of one job. The rows share a seed, their records and a checkpoint."""
    first: SimulateSpec = rows[0].spec
    ledger = _ledger(rows, print_records)
    with closing(ledger):
        if ledger.games_so_far:
            monitor.note(
                f"resuming from {first.checkpoint}, {plural(ledger.games_so_far, 'game')} in"
            )
        for index, (spec, sweep) in enumerate(rows):
            run, tally = spec.run(ledger.seed), ledger.tally(index)
            doing = f"job {index + 1} of {len(rows)}" if len(rows) > 1 else "playing"
            for records in runs.play(run, tally, monitor.note):
                ledger.add(records)
                monitor.progress(doing, tally.games, runs.expected_games(run, tally))
            if run.precision and (margin := runs.widest_margin(tally)) > run.precision:
                games = plural(tally.games, "game")
                monitor.note(f"{games} give a precision of {margin:.2g}, not {run.precision:g}")
            if index == len(rows) - 1:
                ledger.finish()
            plan = run.plan
            entrants = [(name, tally.games) for name in plan.names]
            summary = summarise(plan.load()[0], tally, entrants, plan.seed, plan.position)
            yield {**summary, "sweep": sweep} if sweep else summary


def _ledger(rows: Sequence[Row], print_records: Callable[[bytes], None]) -> Ledger:
    spec: SimulateSpec = rows[0].spec
    # Small enough to type, and for any reader of JSON to hold.
    seed = int.from_bytes(os.urandom(4)) if spec.seed is None else spec.seed
    if not spec.checkpoint:
        return Ledger(seed, spec.records, print_records)
    from lattjo_cli.simulation.checkpoint import Checkpoint, fingerprint

    def job(seed: int) -> str:
        return fingerprint(row.spec.run(seed) for row in rows)

    return Checkpoint(spec.checkpoint, job, seed, spec.records, print_records)
