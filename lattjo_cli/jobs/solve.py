"""`solve`: the exact answer for a position."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from lattjo_cli.core import registry
from lattjo_cli.core.compiled import require_kernels
from lattjo_cli.core.errors import Failure, FileError, LimitError, OptionError, PositionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options.fields import Options, option
from lattjo_cli.core.options.values import Positive, Size, Switch, Whole
from lattjo_cli.core.points import natural_order
from lattjo_cli.core.wording import quoted
from lattjo_cli.jobs.plots import check_plot, plot_option, title_option
from lattjo_cli.jobs.positions import Posed, PositionsSpec, positions
from lattjo_cli.jobs.specs import format_option, jobs_option
from lattjo_cli.notation.record import Comment, Record, played
from lattjo_cli.search.budget import DEPTH, NODES, Budget
from lattjo_cli.search.choice import solver_for
from lattjo_cli.search.solver import Analysis, Question, Solver
from lattjo_cli.storage.machine import cores, default_memory


def time_option() -> Any:
    return option(None, Positive("SECONDS"), "Give up on a position after this long.")


def memory_option() -> Any:
    return option(None, Size(), "Memory that the search may use; by default 3/4 of what is free.")


def nodes_option() -> Any:
    return option(None, NODES, "Search so many nodes, and use no tables.")


@dataclass(frozen=True)
class SolveSpec(PositionsSpec):
    count: bool = option(False, Switch(), "Count every solution.")
    shortest: bool = option(False, Switch(), "Find the fewest moves, and prove it.")
    hints: bool = option(False, Switch(), "Give the value of each legal move.")
    best: bool = option(False, Switch(), "Leave the fewest pegs, even where it can't be won.")
    list_: int | None = option(
        None, Whole(1, 100_000), "List up to so many solutions that differ by more than order."
    )
    time: float | None = time_option()
    depth: int | None = option(None, DEPTH, "Search so many plies, and use no tables.")
    nodes: int | None = nodes_option()
    memory: int | None = memory_option()
    jobs: int | None = jobs_option()
    plot: str | None = plot_option("a race's odds")
    title: str | None = title_option()
    format: str = format_option("csv", "table")

    @property
    def question(self) -> Question:
        tables = not (self.depth or self.nodes)
        return Question(
            self.count,
            self.shortest or self.format == "table",
            self.hints,
            self.best,
            self.list_ or 0,
            tables=tables,
        )

    def problems(self) -> list[Options] | None:
        """If a rule option is `all`: what it is in each of the problems that stands for."""
        entry = registry.find(self.game_name)
        if self.after or self.is_stream:
            return None
        registry.check_option_names(entry.name, dict(self.rules))
        try:
            return entry.problems(dict(self.rules), self.position)
        except PositionError as error:
            raise OptionError(f"{quoted(self.position)}: {error}", "position") from None

    def check(self) -> None:
        if not self.problems():
            super().check()
        if self.format == "table":
            if not self.problems():
                cause = "table is for solitaire with --vacancy all or --finish all"
                raise OptionError(cause, "format")
            more = {"best": self.best, "list": self.list_, "count": self.count, "hints": self.hints}
            for name in filter(more.get, more):
                raise OptionError("can't be shown in a table; use --format json or text", name)
        own = (registry.find(self.game_name).solver.load() or Solver).answers
        flags = {"count": self.count, "hints": self.hints, "depth": self.depth, "nodes": self.nodes}
        lines = {"shortest": self.shortest, "best": self.best, "list": self.list_}
        for name in (name for name, given in (flags | lines).items() if given):
            if name not in own:
                raise OptionError(f"is not offered for {self.game_name}", name)
            if name not in Solver.answers:
                require_kernels(f"--{name}")
        if self.plot and not registry.find(self.game_name).rules().pure_chance:
            raise OptionError(f"is not offered for {self.game_name}", "plot")
        if self.plot and self.is_stream:
            raise OptionError("draws one position, or the rows of a sweep", "plot")
        check_plot(self.plot, self.title)
        if len(wanted := [name for name in lines if lines[name]]) > 1:
            raise OptionError(f"can't be given together with --{wanted[0]}", wanted[1])
        if not (self.after or self.is_stream or self.problems()):
            game, state = self.load(self.position)
            solver_for(game).check(state, self.memory or default_memory())


class Solvers:
    """Keeps the last solver only if it doesn't learn, so that no answer depends on the cores."""

    def __init__(self) -> None:
        self._last: Solver | None = None

    def of(self, game: AnyGame) -> Solver:
        last = self._last
        is_same = last and (last.game.name, last.game.options) == (game.name, game.options)
        if not (last and is_same) or last.learns:
            last = self._last = solver_for(game)
        return last


class Answer(NamedTuple):
    data: dict[str, Any]
    analysis: Analysis
    posed: Posed
    records: list[Record]


class Answerer:
    def __init__(self, spec: SolveSpec, monitor: Monitor, memory: int, workers: int = 1) -> None:
        """As one of several workers it has a share of the memory, and gives None if it lacks."""
        self._spec, self._monitor, self._solvers = spec, monitor, Solvers()
        self._memory, self._is_shared = memory // workers, workers > 1
        self._threads = 1 if self._is_shared else spec.jobs or cores()
        # Its pickle brings a game that was registered here to the worker.
        self._entry = registry.find(spec.game_name)

    def __call__(self, posed: Posed | Failure) -> Answer | Failure | None:
        if isinstance(posed, Failure):
            return posed
        (game, state), spec, progress = posed, self._spec, self._monitor.progress
        budget = Budget(
            self._memory, spec.time, time.perf_counter, progress, spec.depth, spec.nodes
        )
        budget.threads = self._threads
        try:
            analysis = self._solvers.of(game).analyse(state, budget, spec.question)
        except (LimitError, FileError) as error:
            return None if self._is_shared and budget.lacked_memory else Failure(str(error))
        return None if self._is_shared and budget.lacked_memory else _answer(game, state, analysis)


def solve(
    spec: SolveSpec, monitor: Monitor, posed: Posed | None = None
) -> Iterator[Answer | Failure]:
    memory = spec.memory or default_memory()
    here = Answerer(spec, monitor, memory)
    asked: Iterable[Posed | Failure | None] = [posed] if posed else positions(spec, monitor)
    if problems := spec.problems():
        each = (replace(spec, rules=tuple({**dict(spec.rules), **it}.items())) for it in problems)
        asked = (Posed(*one.load(spec.position)) for one in each)
    if spec.shortest:
        asked = _warning_of_opponents(asked, monitor)
    if not (problems or spec.after or spec.is_stream):
        return filter(None, map(here, filter(None, asked)))
    from lattjo_cli.parallel.gradual import map_gradually

    elsewhere = partial(Answerer, spec, Monitor(), memory)
    is_slow = bool(spec.time or spec.count or spec.question.shortest or spec.best)
    workers, start_cost = spec.jobs or cores(), 0 if is_slow else 1
    answers = map_gradually(here, elsewhere, asked, workers, monitor, start_cost)
    return (answer for _, answer in answers if answer)


def _warning_of_opponents(
    asked: Iterable[Posed | Failure | None], monitor: Monitor
) -> Iterator[Posed | Failure | None]:
    has_warned = False
    for posed in asked:
        if isinstance(posed, Posed) and posed.game.kind.has_opponents and not has_warned:
            monitor.warn("--shortest is ignored, as it is for one player; give --players 1")
            has_warned = True
        yield posed


def _answer(game: AnyGame, state: Any, analysis: Analysis) -> Answer:
    data = {"game": game.name, "position": game.format_position(state)}
    answer: dict[str, Any] = {**data, "status": analysis.status, "reason": analysis.explanation}
    answer |= analysis.facts
    lines = analysis.alternatives or ([] if analysis.line is None else [analysis.line])
    records = [Record.of_moves(game, state, line) for line in lines]
    if records:
        answer["moves"] = _checked_tokens(records[0])
        records[-1].line.notes[0] = [Comment(remark) for remark in analysis.remarks]
    if analysis.alternatives:
        answer["alternatives"] = list(map(_checked_tokens, records))
    if analysis.hints is not None:
        hints = {game.format_move(state, move): value for move, value in analysis.hints.items()}
        answer["hints"] = {token: hints[token] for token in sorted(hints, key=natural_order)}
    return Answer(answer, analysis, Posed(game, state), records)


def odds_summary(answer: Answer, sweep: dict[str, Any]) -> dict[str, Any]:
    """It gives a race's odds as a plot wants them. Bounds stand in for an interval."""
    data, game = answer.data, answer.posed.game
    bounds = data.get("bounds") or [[it, it] for it in data["win_probability"] or ()]
    bounds = bounds or [[0, 1]] * game.players
    seats = [{"seat": n, "rate": sum(it) / 2, "ci95": it} for n, it in enumerate(bounds, 1)]
    lows, highs = zip(*bounds, strict=True)
    gap = [max(max(lows) - min(highs), 0), max(highs) - min(lows)]
    summary = {"game": game.name, "rules": game.options, "n": None, "reason": data["reason"]}
    summary |= {"seats": seats, "entrants": [], "gap": sum(gap) / 2, "gap_ci95": gap}
    summary["rounds"] = data["expected_plies"] and data["expected_plies"] / game.players
    return summary | ({"sweep": sweep} if sweep else {})


def _checked_tokens(record: Record) -> list[str]:
    """The line's tokens, each read back by the rules: a solver's word is not taken for it."""
    game, state, tokens = record.game, record.start, []
    for moves in record.line.tokens:
        tokens.append(game.format_token(state, moves))
        state = played(game, state, game.parse_token(state, tokens[-1]))
    return tokens
