"""Plays the chunks of a plan: on the game's kernel if that can, and else in the engine loop.

Both draw the same random numbers and order moves alike, so they play the same games.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from lattjo_cli.analysis.leads import count_leads
from lattjo_cli.analysis.points import count_plies
from lattjo_cli.analysis.rounds import SHARED, UNSHARED
from lattjo_cli.analysis.tally import Meeting, TableKind, Tally, ending_of
from lattjo_cli.bots.bot import Bot
from lattjo_cli.bots.roster import build_bot
from lattjo_cli.core import registry
from lattjo_cli.core.compiled import load_kernel
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.playouts import Playouts
from lattjo_cli.notation.results import Termination
from lattjo_cli.notation.score import score_of
from lattjo_cli.notation.writer import escaped, write_record
from lattjo_cli.simulation.adjudication import Adjudicator
from lattjo_cli.simulation.game_loop import PLY_LIMIT, PlayedGame, Table
from lattjo_cli.simulation.known_games import KnownGames
from lattjo_cli.simulation.plan import Chunk, Opening, Plan

_KERNEL_BOTS = ("random", "greedy")
_KERNEL_ORDERS = ("lots", "rotate", "listed")


class Outputs(NamedTuple):
    """These are wanted of a run besides its tally."""

    records: bool = False
    points: bool = False
    engine_log: str | None = None
    leads: bool = False

    @property
    def moves(self) -> bool:
        return self.records or self.points or self.leads


class Forfeit(NamedTuple):
    game: int
    entrant: int
    kind: str
    cause: str


class Played(NamedTuple):
    tally: Tally
    records: bytes
    forfeits: tuple[Forfeit, ...] = ()


def are_quick(plan: Plan) -> bool:
    return all(bot.name in _KERNEL_BOTS for bot in plan.bots)


def kernel_for(plan: Plan, game: AnyGame) -> Playouts | None:
    extras = plan.opening_plies, plan.pairings, plan.time_odds, plan.adjudication, plan.move_info
    is_plain = are_quick(plan) and not any(extras)
    return (
        registry.playouts_for(game) if is_plain and plan.seating.order in _KERNEL_ORDERS else None
    )


class KernelPlayer:
    """Threads may share it. `poll` is called every few milliseconds, and raises to stop a chunk."""

    def __init__(
        self, plan: Plan, outputs: Outputs, poll: Callable[[], None] = lambda: None
    ) -> None:
        self._plan, self._outputs, self._poll = plan, outputs, poll

    def __call__(self, chunk: Chunk) -> Played:
        plan = self._plan
        game, start = plan.load()
        playouts = kernel_for(plan, game)
        assert playouts, "the kernel declines this plan"
        outputs = self._outputs
        codec = playouts.new_codec() if outputs.moves else None
        recorder = codec and _recorder(plan, game, codec, start)
        if codec and outputs.points:
            codec.count_points()
        counts = playouts.kernel_at(start).run(plan, chunk.first, chunk.games, self._poll, recorder)
        undecided = chunk.games - counts["unfinished"] - sum(counts["seat_wins"])
        tally = Tally(
            games=chunk.games,
            draws=undecided if game.kind.has_opponents else 0,
            unfinished=counts["unfinished"],
            lead_changes=counts["lead_changes"],
            seat_wins=_counter(counts["seat_wins"]),
            entrant_wins=_counter(counts["entrant_wins"]),
            began=_counter(counts["began"]),
            lengths=Counter(counts["lengths"]),
            events=_counter(counts["events"]),
            remains=Counter(counts["remains"] if game.countdown else {}),
        )
        for (first, second), times in counts["pairs"].items() if plan.is_paired(game) else ():
            tally.add_pair(first, second, times)
        tally.points.update(codec.counted() if codec and outputs.points else {})
        tally.leads.update(codec.counted_leads() if codec and outputs.leads else {})
        return Played(tally, recorder.written() if recorder and outputs.records else b"")

    def close(self) -> None: ...


def _recorder(plan: Plan, game: AnyGame, codec: Any, start: Any) -> Any:
    from lattjo_cli.notation.codec import slot, template_of

    codec.kernel.set_start(start)
    *players, seating, number, pair = map(slot, range(game.players + 3))
    rounds = {"Pair": pair, SHARED: UNSHARED} if plan.is_paired(game) else {}
    tags = (_tags(plan, players, seating, number, rounds, why) for why in (PLY_LIMIT, None))
    templates = [template_of(game, start, each).encode() for each in tags]
    names = [escaped(name).encode(errors="replace") for name in plan.names]
    kernel = load_kernel("lattjo_cli.simulation.kernels.recorder", "writing records at speed")
    return kernel.Recorder(codec, names, *templates)


def _counter(counts: list[int]) -> Counter[int]:
    return Counter({key: count for key, count in enumerate(counts) if count})


class EnginePlayer:
    """Each worker has its own copy, which keeps its bots from one chunk to the next."""

    def __init__(self, plan: Plan, outputs: Outputs) -> None:
        self._plan, self._outputs = plan, outputs
        # Its pickle brings a game that was registered here to the worker.
        self._entry = registry.find(plan.game)
        self._bots: list[Bot] = []

    def _open(self) -> None:
        self._game, self._start = self._plan.load()
        self._known, rules = KnownGames(self._plan), self._plan.adjudication
        self._adjudicator = rules and Adjudicator(self._game, rules)
        self._bots = [
            build_bot(spec, self._game, self._outputs.engine_log) for spec in self._plan.bots
        ]
        try:
            for bot in self._bots:
                bot.open()
        except BaseException:
            self.close()
            raise

    def __call__(self, chunk: Chunk) -> Played:
        if not self._bots:
            self._open()
        plan, game, tally, records, faults = self._plan, self._game, Tally(), [], []
        tables: dict[tuple[int, bool], list[Meeting]] = {}
        for index, opening in enumerate(chunk.openings or [Opening()] * chunk.games, chunk.first):
            seated = plan.seated(index)
            start, _, moves = opening.play(game, self._start)
            table = Table(game, [self._bots[at] for at in seated], self._adjudicator)
            played = self._known.play(index, table, start, moves)
            tally.add_scores([score_of(game, start, played.plies)])
            tally.add_result(played.result, seated)
            if played.fault:
                entrant = seated[game.turn(played.end) - 1]
                tally.forfeits[entrant] += 1
                faults.append(Forfeit(index, entrant, played.fault.kind, played.fault.detail))
            trial = {}
            if plan.has_rounds or plan.is_paired(game):
                trial["Pair"] = str(plan.round_of(index) + 1)
                trial[SHARED] = str(plan.opening_of(index) + 1) if plan.has_rounds else UNSHARED
            if earlier := chunk.repeats and chunk.repeats[index - chunk.first]:
                trial["Repeats"] = str(earlier)
            elif plan.has_rounds:
                tally.open_rounds[plan.opening_of(index), ending_of(played.result, seated)] += 1
            if trial:
                key = plan.round_of(index), bool(earlier)
                tables.setdefault(key, []).append((played.result, seated))
            if self._outputs.points:
                tally.points.update(count_plies(game, played.plies))
            if self._outputs.leads:
                tally.leads.update(count_leads(game, start, played.plies))
            if self._outputs.records:
                tags = self._tags(index, played, trial)
                records.append(write_record(played.record(tags, plan.move_info)))
        for (_, is_repeat), games in tables.items():
            kind = TableKind(is_repeat, plan.has_rounds, bool(plan.pairings), len(plan.bots) == 2)
            tally.add_table(games, kind)
        return Played(tally, "".join(records).encode(errors="replace"), tuple(faults))

    def _tags(self, index: int, played: PlayedGame, trial: dict[str, str]) -> dict[str, str]:
        plan = self._plan
        names = [plan.names[each] for each in plan.seated(index)]
        seating = ",".join(str(at + 1) for at in plan.seating.of_game(index, len(names)))
        controls = enumerate(plan.controls(index) if plan.time_odds else (), 1)
        more = trial | {f"TimeControl{seat}": str(control) for seat, control in controls}
        return _tags(plan, names, seating, str(index + 1), more, played.termination)

    def close(self) -> None:
        while self._bots:
            self._bots.pop().close()


def _tags(
    plan: Plan,
    names: list[str],
    seating: str,
    number: str,
    trial: dict[str, str],
    why: Termination | None,
) -> dict[str, str]:
    tags = {f"Player{seat}": name for seat, name in enumerate(names, 1)}
    tags |= {"Seating": seating, "Seed": str(plan.seed), "Round": number} | trial
    more = {"Tournament": plan.tournament, "TimeControl": plan.time_control, "Termination": why}
    return tags | {name: str(value) for name, value in more.items() if value}
