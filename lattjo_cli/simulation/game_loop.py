"""Plays one game of a plan in the engine's loop, between any bots."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from lattjo_cli.bots.bot import Bot, RandomBot, Turn
from lattjo_cli.bots.clock import Clock
from lattjo_cli.core.errors import BotFaultError
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.safety import printable
from lattjo_cli.notation.move_info import Evaluation, comment_of
from lattjo_cli.notation.record import Comment, Line, Ply, Record
from lattjo_cli.notation.results import UNFINISHED, Termination, board_result, loss_off_the_board
from lattjo_cli.simulation.adjudication import Adjudicator
from lattjo_cli.simulation.plan import Plan

PLY_LIMIT = Termination("ply limit")


class PlayedGame:
    def __init__(self, game: AnyGame, start: Any) -> None:
        self.game, self.start, self.end = game, start, start
        self.plies: list[Ply] = []
        self.evaluations: list[Evaluation | None] = []
        """Between two players they are all for seat 1, and otherwise each is for its mover."""
        self.seconds: list[float | None] = []
        self.result = UNFINISHED
        self.termination: Termination | None = None
        self.fault: BotFaultError | None = None
        """The seat to move has lost by this."""

    def add(self, move: Any, bot: Bot | None = None) -> None:
        evaluation = bot.evaluation if bot else None
        if evaluation and self.game.players == self.game.turn(self.end) == 2:
            evaluation = evaluation.for_opponent()
        self.evaluations.append(evaluation)
        self.seconds.append(bot.seconds_spent if bot else None)
        self.plies.append(Ply(self.end, move, self.game.play(self.end, move)))
        self.end = self.plies[-1].after

    def record(self, tags: dict[str, str], with_move_info: bool) -> Record:
        line = Line(self.game.group_moves(ply.move for ply in self.plies))
        line.states = [self.start, *(ply.after for ply in self.plies)]
        ends = accumulate(map(len, line.tokens if with_move_info else ()), initial=0)
        for count, (first, end) in enumerate(pairwise(ends), 1):
            if spent := [each for each in self.seconds[first:end] if each is not None]:
                evaluation = next(filter(None, self.evaluations[first:end]), None)
                line.notes[count] = [comment_of(evaluation, sum(spent))]
        if self.fault:
            line.add_note(Comment(" ".join(printable(self.fault.detail).split())))
        return Record(self.game, self.start, line, self.result, tags)


class Table(NamedTuple):
    """These take part in one game."""

    game: AnyGame
    seated: Sequence[Bot]
    adjudicator: Adjudicator | None


def play_game(
    plan: Plan, index: int, generator: Generator, table: Table, start: Any, opening: list[Any]
) -> PlayedGame:
    game, seated, adjudicator = table
    opening_lots, controls = plan.opening_lots(index), plan.controls(index)
    clock = Clock(controls) if controls else None
    chance, played = RandomBot(game), PlayedGame(game, start)
    plies = played.plies
    for bot in seated:
        bot.forget()
    if adjudicator:
        adjudicator.forget()
    while not (result := board_result(game, state := played.end)):
        is_open = len(plies) >= max(len(opening), plan.opening_plies)
        verdict = is_open and adjudicator and adjudicator.verdict(state, plies, played.evaluations)
        if verdict or len(plies) == plan.max_plies:
            played.result, played.termination = verdict or (UNFINISHED, PLY_LIMIT)
            return played
        if len(plies) < len(opening):
            played.add(opening[len(plies)])
        elif not is_open or game.by_chance(state):
            played.add(chance.choose(Turn(state, generator if is_open else opening_lots)))
        else:
            bot = seated[game.turn(state) - 1]
            try:
                played.add(bot.move(Turn(state, generator, plies, clock)), bot)
            except BotFaultError as fault:
                if not plan.forfeits:
                    raise
                played.result = loss_off_the_board(game.turn(state), game.players)
                played.fault, played.termination = fault, Termination("forfeit", fault.kind)
                return played
    played.result = result
    return played
