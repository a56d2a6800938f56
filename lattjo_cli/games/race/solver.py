"""Each seat's exact chance in a race, and its expected length."""

import math

from lattjo_cli.core.compiled import load_kernel
from lattjo_cli.core.errors import LimitError
from lattjo_cli.core.solver import Analysis, Budget, OutOfBudget, Question, Solver
from lattjo_cli.core.wording import byte_size
from lattjo_cli.games.race.rules import Race, RaceState

_MOST_WORK = 3_000_000_000
"""States times faces squared: a larger die has more rolls, and misses each gate for longer."""
_NEGLIGIBLE = 1e-11
_DECIMALS = 11
_FACTS = ("win_probability", "expected_plies")


class RaceSolver(Solver):
    game: Race

    @property
    def _states(self) -> int:
        return int(self.game.players * self.game.pole**self.game.players)

    def check(self, state: RaceState) -> None:
        most = _MOST_WORK // max(self.game.rules.die, 6) ** 2
        if self._states > most and not self.game.outcome(state):
            raise LimitError(
                f"this race has {self._states:,} states ({byte_size(8 * self._states)}), and with "
                f"this die the limit for solving is {most:,}; "
                "estimate it with 'lattjo simulate race' instead"
            )

    def analyse(self, state: RaceState, budget: Budget, question: Question) -> Analysis:
        outcome = self.game.outcome(state)
        if outcome:
            seats = range(1, self.game.players + 1)
            return _answer([float(seat == outcome.winner) for seat in seats], 0.0, outcome.reason)
        self.check(state)
        states = self._states
        try:
            budget.afford(8 * states)
            wins, plies = self._solve(state, states, budget)
        except OutOfBudget as limit:
            return Analysis("unknown", str(limit), facts=dict.fromkeys(_FACTS))
        return _answer(wins, plies, f"the linear system of {states:,} states is solved to 1e-9")

    def _solve(self, state: RaceState, states: int, budget: Budget) -> tuple[list[float], float]:
        flow = load_kernel(f"{__package__}.kernels.odds", "solving a race").Flow(self.game, state)
        wins: list[list[float]] = []
        rolls: list[float] = []
        left = 1.0
        # What is left bounds the error of each chance. It may go on for about one more game.
        while left * (1 + math.fsum(rolls)) > _NEGLIGIBLE:
            won, rolled, left = flow.sweep(left / 4 / states, budget.poll)
            wins.append(won)
            rolls.append(rolled)
            budget.poll()
            budget.progress(f"solving; a chance of {left:.0e} is still under way")
        return [math.fsum(seat) for seat in zip(*wins, strict=True)], math.fsum(rolls)


def _answer(wins: list[float], plies: float, reason: str) -> Analysis:
    figures = [round(chance, _DECIMALS) for chance in wins], round(plies, _DECIMALS - 1)
    remarks = [f"seat {seat} wins with chance {chance:.9f}" for seat, chance in enumerate(wins, 1)]
    return Analysis(
        "solved",
        reason,
        facts=dict(zip(_FACTS, figures, strict=True)),
        remarks=(*remarks, f"expected length {plies:.9f} plies"),
    )
