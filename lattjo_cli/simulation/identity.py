"""Tells which job a checkpoint is of, and whether more games can be added to its own."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lattjo_cli.bots.clock import TimeControl
from lattjo_cli.bots.own import read_source
from lattjo_cli.bots.roster import files_of
from lattjo_cli.simulation.run import Run, with_trials


def _control(control: TimeControl | None) -> object:
    """Older checkpoints know no clock that renews, and hashed only three numbers."""
    return control if not control or control.moves else control[:3]


def _named_fields(run: Run) -> object:
    """A field that is empty is left out, so that a later release can add some."""
    plan = run.plan
    fields = plan._asdict() | {"bots": list(map(str, plan.bots)), "has_rounds": None}
    fields |= {name: getattr(run, name) for name in ("openings", "sprt", "games", "precision")}
    fields |= {"records": run.outputs.records, "points": run.outputs.points}
    fields |= {"leads": run.outputs.leads, "time_control": _control(plan.time_control)}
    return {name: value for name, value in sorted(fields.items()) if value}


def _listed_fields(run: Run) -> object:
    """Versions 1 and 2 hashed this list, in which forfeits and points look alike."""
    plan = run.plan
    job: list[object] = [plan.game, plan.options, plan.position, plan.seed, plan.names]
    job += [plan.max_plies, list(map(str, plan.bots)), plan.seating.order, plan.seating.may_begin]
    job += [plan.opening_plies, run.openings, run.sprt]
    job += filter(
        None, [_control(plan.time_control), plan.forfeits, plan.pairings, run.outputs.points]
    )
    job += ["leads"] * run.outputs.leads
    job += filter(None, [plan.time_odds, plan.adjudication, plan.move_info and "move_info"])
    return [*job, run.games, run.precision, run.outputs.records]


def fingerprint(runs: Iterable[Run], version: int) -> str:
    """Names all that decides a job's result, and nothing of where it runs."""
    digest = hashlib.sha256()
    for run in runs:
        for bot in run.plan.bots:
            digest.update(dict(bot.settings).get("pickled", b""))
            for file in files_of([bot]):
                digest.update(read_source(file))
        digest.update(json.dumps((_named_fields if version > 2 else _listed_fields)(run)).encode())
    return digest.hexdigest()


def games_stored(runs: Sequence[Run], state: Mapping[str, Any]) -> list[int] | None:
    """How many games a checkpoint was for, if it is of these runs with so many or more."""
    for run, tally in zip(runs, state["tallies"] if state["version"] < 3 else (), strict=False):
        if tally["games"] and bool(tally["points"]) != run.outputs.points:
            return None
    for games in [run.games for run in runs], state["games"]:
        fewer = [it._replace(games=n) for it, n in zip(runs, games, strict=False) if n <= it.games]
        if len(fewer) == len(runs) and state["job"] == fingerprint(fewer, state["version"]):
            return list(games)
    return None


def why_not_extended(runs: Sequence[Run], games: Sequence[int]) -> str:
    """What would make the longer runs differ from those that were never stopped."""
    if len(runs) > 1 and runs[0].outputs.records:
        return "a sweep's records stand row by row"
    for run, old in zip(map(with_trials, runs), games, strict=True):
        if old % run.plan.round_size and (run.plan.has_rounds or run.plan.round_size == 2):
            return "it ends within a round"
        if run.repeats and old < run.repeats.end + run.plan.games_per_opening:
            return "its games begin to repeat"
    return ""


def lacks_trials(runs: Iterable[Run], version: int) -> bool:
    """Version 1 has no rounds and repeats. Up to 3, a round was of one pairing alone."""
    needy = [run for run in runs if version == 1 or (version < 4 and len(run.plan.pairings) > 1)]
    return any(run.plan.has_rounds or run.repeats for run in map(with_trials, needy))
