"""Two ways to push a race's probability forward until next to none is left under way."""

import math
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import count, pairwise, product
from typing import Any

from lattjo_cli.core.compiled import load_kernel
from lattjo_cli.games.race.rules import Race, RaceState
from lattjo_cli.parallel.pools import Pool, ThreadPool
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.odds import NEGLIGIBLE

_WORTH_THREADS = 10_000_000
"""Arrangements."""
_WORTH_CUTTING = 2_000_000
_OF_A_MARK, _OF_A_ZONE = 10, 100
"""Times what is given up at the front of a window, which happens far more often."""


class Totals:
    """What has been won so far, which is a lower bound on each seat's chance."""

    def __init__(self, players: int) -> None:
        self.won: list[list[float]] = [[] for _ in range(players)]
        self.rolls: list[float] = []
        self.left = 1.0

    @property
    def wins(self) -> list[float]:
        return [math.fsum(each) for each in self.won]

    def goes_on(self, budget: Budget, least: float = NEGLIGIBLE) -> bool:
        """What is left bounds the error of each chance. It may last for about one more game."""
        budget.progress(f"solving; a chance of {self.left:.0e} is still under way")
        return self.left * (1 + sum(self.rolls)) > least


def _kernel(name: str) -> Any:
    return load_kernel(f"{__package__}.kernels.{name}", "solving a race")


def sweep(game: Race, state: RaceState, budget: Budget, progress: Totals) -> None:
    """It goes in the order of the track, which suits long tracks and any rule on turns."""
    flow, states = _kernel("sweeping").Flow(game, state), game.players * game.pole**game.players
    while progress.goes_on(budget):
        budget.poll()
        won, rolled, progress.left = flow.sweep(progress.left / 4 / states, budget.poll)
        progress.rolls.append(rolled)
        for seat, chance in enumerate(won):
            progress.won[seat].append(chance)


class Stepper:
    """It goes in the order of time. Each seat has no chance outside its window of spaces."""

    def __init__(self, game: Race, state: RaceState, budget: Budget, lightest: float) -> None:
        """The edge of a window is given up once it holds no more than `lightest`."""
        self._game, self._budget, self._lightest = game, budget, lightest
        self._first = state.turn - 1
        self._chances = _kernel("stepping").Distribution(game, state)
        self._windows = [range(game.marks[game.zone_of(at)], at + 1) for at in state.spaces]

    def run(self, progress: Totals) -> None:
        game, threads = self._game, self._budget.threads
        is_shared = threads > 1 and game.pole**game.players > _WORTH_THREADS
        with closing(ThreadPool(threads) if is_shared else Pool()) as pool:
            for ply in count(self._first):
                if not progress.goes_on(self._budget, max(self._lightest, NEGLIGIBLE)):
                    return
                mover = ply % game.players
                # The last axis is the one whose cells lie side by side.
                across = game.players - 1 - (mover == game.players - 1)
                parts, roll = [], partial(self._chances.roll, mover, across)
                for part in pool.map(roll, self._boxes(mover, across)):
                    parts.append(part)
                    progress.won[mover].append(part[1])
                    self._budget.poll()
                held, won = map(math.fsum, zip(*parts, strict=True))
                progress.rolls.append(held)
                progress.left = held - won
                self._move_window(mover)

    def _boxes(self, *whole: int) -> Iterator[tuple[range, ...]]:
        """No piece leaves its zone on another's turn, so threads can each take some zones."""
        zones = list(pairwise(self._game.marks))
        size, choices = math.prod(map(len, self._windows)), []
        for seat, window in enumerate(self._windows):
            parts = [range(low, min(high, window.stop)) for low, high in zones if low in window]
            is_cut = seat not in whole and size > _WORTH_CUTTING
            choices.append(parts if is_cut else [window])
            size //= len(choices[-1])
        return product(*choices)

    def _drops(self, seat: int, spaces: range, times: int = 1) -> bool:
        box = [spaces if each == seat else window for each, window in enumerate(self._windows)]
        return bool(self._chances.drop_if_light(box, times * self._lightest))

    def _move_window(self, mover: int) -> None:
        game, window = self._game, self._windows[mover]
        gate, zone = game.marks[game.zone_of(window[-1]) + 1], game.zone_of(window.start)
        high = min(window.stop + game.highest_roll, gate + 1, game.pole)
        while high - 1 > window.start and self._drops(mover, range(high - 1, high)):
            high -= 1
        behind = game.marks[max(zone - 1, 0)]
        if zone and not self._drops(mover, range(behind, behind + 1), _OF_A_MARK):
            zone -= 1
        elif game.marks[zone + 1] < high and self._drops(
            mover, range(*game.marks[zone : zone + 2]), _OF_A_ZONE
        ):
            zone += 1
        self._windows[mover] = range(game.marks[zone], high)
