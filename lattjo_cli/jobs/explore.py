"""`explore`: each move of a position, with its value and how it has fared in games."""

import time
from collections import Counter
from dataclasses import dataclass
from typing import Any, cast

from lattjo_cli.analysis.explorer import Explorer, Played
from lattjo_cli.analysis.openings import outcomes
from lattjo_cli.analysis.values import Rated, rated_moves
from lattjo_cli.core.errors import OptionError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.core.options.fields import option
from lattjo_cli.core.options.values import Path, Several, Switch, Text, Whole
from lattjo_cli.core.points import natural_order
from lattjo_cli.jobs.names import NamingSpec
from lattjo_cli.jobs.select import opening_words
from lattjo_cli.jobs.solve import memory_option, nodes_option, time_option
from lattjo_cli.jobs.specs import GameSpec, format_option
from lattjo_cli.notation.checked import Checked, GoodRecord, RecordFields
from lattjo_cli.notation.dialects import CANONICAL
from lattjo_cli.notation.replay import Replay
from lattjo_cli.reading.runner import Part, RecordJob, problems_of
from lattjo_cli.render.explorer import moves_rows, moves_text
from lattjo_cli.render.tables import rows_as
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.choice import solver_for
from lattjo_cli.search.solver import VALUE_NAMES
from lattjo_cli.storage.folders import with_folders_opened
from lattjo_cli.storage.machine import default_memory

USUAL_DEPTH = 4


@dataclass(frozen=True)
class ExploreSpec(GameSpec, NamingSpec):
    players: None = None
    files: tuple[str, ...] = option((), Several(Path()), "Games to count; - is standard input.")
    opening: str | None = option(None, Text("MOVES"), "Start from the end of these moves.")
    symmetric: bool = option(False, Switch(), "Count turned or mirrored positions as one.")
    depth: int | None = option(
        None, Whole(1, 100), "Give the tree of the games' lines instead, so many plies deep."
    )
    player: str | None = option(
        None, Text("NAME"), f"Give the tree of this player's games; by default {USUAL_DEPTH} deep."
    )
    time: float | None = time_option()
    nodes: int | None = nodes_option()
    memory: int | None = memory_option()
    format: str = format_option("csv")

    @property
    def paths(self) -> tuple[str, ...]:
        return with_folders_opened(self.files)

    def check(self) -> None:
        self.posed()
        NamingSpec.check(self)
        if (self.depth or self.player) and not self.files:
            cause = "counts games, so name their files, or - for standard input"
            raise OptionError(cause, "depth" if self.depth else "player")

    def posed(self) -> tuple[AnyGame, Any]:
        game, state = self.load(self.position)
        if not self.opening:
            return game, state
        replay = Replay(game, CANONICAL, state, opening_words(self.opening))
        if not replay.valid:
            errors = (it.message for it in replay.problems if it.severity == "error")
            raise OptionError(next(errors), "opening")
        return game, replay.end


def _titles(records: list[GoodRecord]) -> Counter[str]:
    titles = Counter[str]()
    for game, count in Counter(each.game for each in records).items():
        titles[game.title] += count
    return titles


class ExploreJob(RecordJob):
    spec: ExploreSpec
    fields = RecordFields(notes=False, main_line=True)

    def __init__(self, spec: ExploreSpec) -> None:
        super().__init__(spec)
        self._game, self._state = spec.posed()
        self._explorer = Explorer(self._game, self._state, spec.symmetric)
        self._played: Played = Counter()
        self._titles: Counter[str] = Counter()

    def map(self, records: list[Checked]) -> Part:
        good = cast(list[GoodRecord], [record for record in records if record.valid])
        tally = self._explorer.played_in(good), _titles(good)
        return Part(range(len(records)), problems_of(records), tally)

    def merge(self, tally: tuple[Played, Counter[str]]) -> None:
        self._played.update(tally[0])
        self._titles.update(tally[1])

    def end(self, monitor: Monitor) -> str:
        spec, game, memory = self.spec, self._game, self.spec.memory or default_memory()

        def budget() -> Budget:
            return Budget(memory, spec.time, time.perf_counter, monitor.progress, nodes=spec.nodes)

        values = rated_moves(solver_for(game), self._state, budget, tables=not spec.nodes)
        if advice := next((each.advice for each in values.values() if each.advice), None):
            monitor.note(f"some values are estimates: {advice}")
        if self._titles and not self._played:
            usual = self._titles.most_common(1)[0][0]
            other = "" if usual == game.title else f"; the usual game there is {usual}"
            monitor.note(f"no game in the files moves on from this position{other}")
        rows = self._rows(values)
        if spec.format == "text":
            return moves_text(game, self._state, rows, with_games=bool(spec.files))
        return rows_as(spec.format, moves_rows(rows) if spec.format == "csv" else rows)

    def _rows(self, values: dict[Any, Rated]) -> list[dict[str, Any]]:
        game, state = self._game, self._state
        tokens = {move: game.format_move(state, move) for move in values}
        alike: dict[object, list[Any]] = {}
        keys = {move: self._explorer.key_of(state, move) for move in values}
        for move in sorted(values, key=lambda move: natural_order(tokens[move])):
            alike.setdefault(keys[move], []).append(move)
        ranked = []
        for move, *images in alike.values():
            results = Counter(
                {result: n for (key, result), n in self._played.items() if key == keys[move]}
            )
            value, plies, score, *_ = values[move]
            row = {"move": tokens[move], **outcomes(results, game.players)}
            row |= {"value": VALUE_NAMES[value], "plies": plies, "score": score}
            row |= {"images": [tokens[each] for each in images]} if self.spec.symmetric else {}
            ranked.append((values[move].rank, -row["n"], row))
        return [row for *_, row in sorted(ranked, key=lambda each: each[:2])]
