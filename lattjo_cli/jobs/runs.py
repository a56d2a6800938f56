"""What `simulate` and `tournament` share: most options, and the playing of their rows."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from lattjo_cli.analysis.elo import sprt_summary
from lattjo_cli.analysis.leads import leader_wins
from lattjo_cli.analysis.points import BoardCounts
from lattjo_cli.analysis.summary import Summary, summarise
from lattjo_cli.analysis.sweeps import for_choosing
from lattjo_cli.analysis.tally import Tally
from lattjo_cli.bots.clock import ClockSpec, ClockValue, TimeControl, control_of
from lattjo_cli.bots.roster import build_bot, files_of
from lattjo_cli.bots.spec import BotSpec, BotValue
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import OptionWarning
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Choice, Path, Positive, Several, Switch, Text, Whole
from lattjo_cli.core.wording import plural
from lattjo_cli.jobs.heatmaps import check_heatmap, heatmap_option, save_heatmap
from lattjo_cli.jobs.plots import check_plot, plot_option, title_option
from lattjo_cli.jobs.specs import Row, format_option, jobs_option
from lattjo_cli.jobs.timing import TimedSpec
from lattjo_cli.notation.writer import is_usual_start
from lattjo_cli.parallel.choice import Pools
from lattjo_cli.simulation import run as runs
from lattjo_cli.simulation.adjudication import Adjudication, Adjudicator
from lattjo_cli.simulation.chunks import Outputs
from lattjo_cli.simulation.entrants import Entrant, EntrantValue
from lattjo_cli.simulation.openings import Book, read_openings
from lattjo_cli.simulation.output import RunOutput
from lattjo_cli.simulation.plan import Plan, Seating
from lattjo_cli.storage.machine import draw_seed
from lattjo_cli.storage.output import is_stream

USUAL_OPENING = 4
_SEATINGS_SEEN = 64
"""So many games are enough to show whether the entrants only rotate."""
_TABLE_SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".xlsx")
_BOTS = (
    "random, greedy, level:1 to level:8, search, perfect, python:FILE:FUNCTION or engine:COMMAND"
)


def bot_option(how_often: str) -> Any:
    return option((), Several(BotValue()), f"{_BOTS}: {how_often}.")


def fault_option(default: str) -> Any:
    return option(default, Choice("stop", "forfeit"), "What a bot's fault does.")


@dataclass(frozen=True)
class RunSpec(TimedSpec, ABC):
    n: int | None = None
    bot: tuple[BotSpec, ...] = ()
    on_fault: str = "stop"
    seed: int | None = option(None, Whole(0, 2**64 - 1), "By default one is drawn, and shown.")
    entrants: tuple[Entrant, ...] = option(
        (), Several(EntrantValue()), "Each entrant's name, bot, age and clock."
    )
    openings: str | None = option(None, Path(), "Begin the games with these records or positions.")
    opening_plies: int | None = None
    bot_clock: tuple[ClockSpec, ...] = option(
        (), Several(ClockValue()), "Give time odds, with one clock for each bot."
    )
    adjudicate: tuple[str, ...] = option(
        (),
        Several(Choice("tables", "score")),
        "End a game once its result is clear.",
    )
    adjudicate_score: float = option(3, Positive("EVAL"), "The score that counts as a win.")
    adjudicate_moves: int = option(4, Whole(1, 1000), "For how many moves it must hold.")
    move_info: bool = option(False, Switch(), "Write each move's score, depth and time in records.")
    max_plies: int | None = option(
        None,
        Whole(1, 2**62),
        "Stop a game as unfinished after so many plies.",
    )
    jobs: int | None = jobs_option()
    scheduler: str | None = option(None, Text("ADDRESS"), "Play on this Dask cluster.")
    scheduler_file: str | None = option(None, Path(), "Or on the one that this file names.")
    records: str | None = option(None, Path(), "Also write every game here; - is standard output.")
    checkpoint: str | None = option(
        None, Path(), "Keep progress here, so that the run can be resumed."
    )
    plot: str | None = plot_option("the result")
    title: str | None = title_option()
    heatmap: str | None = heatmap_option()
    format: str = format_option("csv")

    @abstractmethod
    def run(self, seed: int) -> runs.Run:
        """`seed` is for when the spec has none."""

    @abstractmethod
    def game_and_start(self) -> tuple[AnyGame, Any]: ...

    def check(self) -> None:
        plan = self.run(seed=0).plan
        game, start = plan.load()
        for key in ("openings", "opening_plies"):
            if not game.kind.has_choices and getattr(self, key):
                raise OptionError(
                    f"means nothing in {game.name}, where the die makes every move", key
                )
        starts = [each.play(game, start)[1] for each in self._book.openings] or [start]
        for spec in dict.fromkeys(plan.bots):
            with closing(build_bot(spec, game)) as bot:
                for state in starts:
                    bot.check(state)
        if plan.adjudication:
            Adjudicator(game, plan.adjudication).check(plan.bots)
        for key in ("adjudicate_score", "adjudicate_moves"):
            if getattr(self, key) != getattr(RunSpec, key) and "score" not in self.adjudicate:
                raise OptionError("needs --adjudicate score", key)
        if self.move_info and not self.records:
            raise OptionError("is written in records, so give --records too", "move_info")
        check_plot(self.plot, self.title)
        check_heatmap(self.heatmap)
        if self.checkpoint and (self.checkpoint == "-" or is_stream(self.checkpoint)):
            raise OptionError("needs a file of its own, and no pipe or device", "checkpoint")
        if self.scheduler and self.scheduler_file:
            raise OptionError("can't be given together with a scheduler", "scheduler_file")

    def inputs(self) -> list[str]:
        named = (self.openings, self.scheduler, self.scheduler_file)
        bots = (*self.bot, *(each.bot for each in self.entrants if each.bot))
        return [*super().inputs(), *filter(None, named), *files_of(bots)]

    def warnings(self) -> list[OptionWarning]:
        return [*super().warnings(), *self._book.warnings]

    def address(self) -> str | None:
        if not (named := self.scheduler or self.scheduler_file):
            return None
        from lattjo_cli.simulation.scheduler import address_of

        return address_of(named, is_file=bool(self.scheduler_file))

    def _clocks(self, entrants: Sequence[Entrant]) -> tuple[TimeControl, ...]:
        """Each entrant has one, or none does."""
        shared, own = self.time_control(), [each.clock for each in entrants]
        if len(self.bot_clock) not in (0, len(entrants)):
            cause = f"is given {plural(len(self.bot_clock), 'time')} for {len(entrants)} bots"
            raise OptionError(f"{cause}; give it once for each, or --clock for all", "bot_clock")
        if self.bot_clock and (shared or any(own)):
            raise OptionError("can't be given together with another clock", "bot_clock")
        clocks = [
            control_of(it, self.time_margin) if it else shared for it in self.bot_clock or own
        ]
        if any(clocks) and not all(clocks):
            raise OptionError("if one has a clock, each needs one", "entrants")
        return tuple(filter(None, clocks))

    def _named_by_clocks(self, entrants: list[Entrant]) -> list[Entrant]:
        """The same bot on different clocks must be told apart."""
        clocks, labels = self._clocks(entrants), [each.label for each in entrants]
        for at, each in enumerate(entrants if len(set(clocks)) > 1 else ()):
            if not each.name and labels.count(labels[at]) > 1:
                entrants[at] = replace(each, name=f"{labels[at]} at {clocks[at]}")
        return entrants

    def _adjudication(self) -> Adjudication | None:
        ways = ("tables" in self.adjudicate, "score" in self.adjudicate)
        rules = Adjudication(*ways, float(self.adjudicate_score), self.adjudicate_moves)
        return rules if any(ways) else None

    def _run(
        self, seed: int, entrants: Sequence[Entrant], order: str, plies: int, games: int
    ) -> runs.Run:
        game, start = self.game_and_start()
        seed = seed if self.seed is None else self.seed
        clocks = self._clocks(entrants)
        has_odds = len(set(clocks)) > 1
        plan = Plan(
            game=game.name,
            options=tuple(game.changed_options.items()),
            position=None if is_usual_start(game, start) else game.format_position(start),
            seed=seed,
            names=tuple(each.label for each in entrants),
            bots=tuple(each.bot for each in entrants if each.bot),
            seating=Seating.of(order, seed, [each.age for each in entrants]),
            max_plies=self.max_plies or game.max_plies,
            opening_plies=0 if self.openings else plies,
            time_control=clocks[0] if clocks and not has_odds else None,
            time_odds=clocks if has_odds else (),
            adjudication=self._adjudication(),
            move_info=self.move_info,
            forfeits=self.on_fault == "forfeit",
        )
        outputs = Outputs(bool(self.records), bool(self.heatmap), self.engine_log)
        return runs.Run(plan, games, None, outputs, self.jobs, openings=self._book.openings)

    @cached_property
    def _book(self) -> Book:
        if not self.openings:
            return Book()
        return read_openings(self.openings, *self.game_and_start(), self.opening_plies)


def play_rows(
    rows: Sequence[Row], monitor: Monitor, print_records: Callable[[bytes], None]
) -> Iterator[Summary]:
    """The summary of each row of one job. The rows share a seed, their records and a checkpoint."""
    first: RunSpec = rows[0].spec
    if (first.records or "").lower().endswith(_TABLE_SUFFIXES):
        monitor.warn(
            f"{first.records} gets records in notation; 'lattjo stats --each' makes rows of them"
        )
    output = _output(rows, print_records)
    boards: list[BoardCounts] = []
    with closing(output), closing(Pools(monitor.note)) as pools:
        first.begin_log()
        if output.remark:
            monitor.note(output.remark)
        if output.games_so_far:
            monitor.note(
                f"resuming from {first.checkpoint}, {plural(output.games_so_far, 'game')} in"
            )
        for index, (spec, sweep) in enumerate(rows):
            run, tally = spec.run(output.seed), output.tally(index)
            if output.has_old_bots:
                bots = tuple(bot.without_network() for bot in run.plan.bots)
                run = run._replace(plan=run.plan._replace(bots=bots))
            run = runs.with_trials(run._replace(scheduler=spec.address()))
            doing = f"job {index + 1} of {len(rows)}" if len(rows) > 1 else "playing"
            if remark := _on_adjudication(run.plan):
                monitor.note(remark)
            told: set[tuple[int, str]] = set()
            for played in runs.play(run, tally, pools):
                output.add(played.records)
                for number, entrant, kind, cause in played.forfeits:
                    if (entrant, kind) not in told:
                        told.add((entrant, kind))
                        name = run.plan.names[entrant]
                        monitor.warn(f"{name} forfeits game {number + 1} by {kind}: {cause}")
                monitor.progress(doing, tally.games, runs.expected_games(run, tally))
            if run.precision and (margin := runs.widest_margin(tally)) > run.precision:
                games = plural(tally.games, "game")
                monitor.note(f"{games} give a precision of {margin:.2g}, not {run.precision:g}")
            if run.plan.seating.order == "permute" and tally.games % run.plan.round_size:
                monitor.warn(
                    f"some seatings were played more often than others; make --n a multiple of "
                    f"{run.plan.round_size}"
                )
            if first.heatmap:
                boards.append(BoardCounts(run.plan.load()[0], tally.games, tally.points))
            if index == len(rows) - 1:
                output.finish()
                if first.heatmap:
                    save_heatmap(boards, first.heatmap, monitor)
            summary = _summary(run, tally)
            if run.repeats and (tally.repeats or tally.games < run.games):
                monitor.note(
                    "games repeat, as these bots never vary, so the intervals and tests rest on "
                    f"only {plural(run.repeats.openings, 'opening')}; for more, give --openings "
                    "or --opening-plies"
                )
            yield {**summary, **for_choosing(summary), "sweep": sweep} if sweep else summary


def _on_adjudication(plan: Plan) -> str:
    if not plan.adjudication:
        return ""
    game, start = plan.load()
    return Adjudicator(game, plan.adjudication).remark(start)


def _summary(run: runs.Run, tally: Tally) -> Summary:
    plan = run.plan
    tables = plan.pairings or [range(len(plan.names))]
    entrants = [
        (name, sum(at in table for table in tables) * tally.games // len(tables))
        for at, name in enumerate(plan.names)
    ]
    game, firsts = plan.load()[0], range(min(tally.games, _SEATINGS_SEEN))
    seatings = {tuple(plan.seating.of_game(index, game.players)) for index in firsts}
    summary = summarise(game, tally, entrants, seatings, plan.seed, plan.position, plan.forfeits)
    if run.outputs.leads:
        summary["leader_wins"] = leader_wins(tally.leads)
    if run.sprt:
        summary["sprt"] = sprt_summary(tally.pentanomial, run.sprt)
    return summary


def _output(rows: Sequence[Row], print_records: Callable[[bytes], None]) -> RunOutput:
    spec: RunSpec = rows[0].spec
    seed = draw_seed() if spec.seed is None else spec.seed
    if not spec.checkpoint:
        return RunOutput(seed, spec.records, print_records)
    from lattjo_cli.simulation.checkpoint import Checkpoint

    def planned(seed: int) -> list[runs.Run]:
        return [row.spec.run(seed) for row in rows]

    return Checkpoint(spec.checkpoint, planned, seed, spec.records, print_records)
