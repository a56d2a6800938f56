"""Spares the search for a game that can only be an earlier one over again."""

from collections.abc import Hashable
from typing import Any

from lattjo_cli.core.generator import Generator
from lattjo_cli.simulation.game_loop import PlayedGame, Table, play_game
from lattjo_cli.simulation.plan import Plan

_MOST_GAMES = 1024


class KnownGames:
    """A game is known by its opening and its seats' bots, if no clock or lot had a say in it.

    That an engine or an own bot did not vary in a trial is no proof, so they always play.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        # Only the moves are kept, and these need more.
        is_searched_anew = plan.is_timed or plan.move_info or plan.adjudication
        self._moves: dict[Hashable, list[Any]] = {}
        self._kinds = [
            (bot.name, frozenset(bot.settings))
            if bot.varies is False and not is_searched_anew
            else None
            for bot in plan.bots
        ]

    def play(self, index: int, table: Table, start: Any, opening: list[Any]) -> PlayedGame:
        plan, generator = self._plan, Generator(self._plan.seed, index)
        kinds = tuple(self._kinds[each] for each in plan.seated(index))
        if not all(kinds):
            return play_game(plan, index, generator, table, start, opening)
        key = kinds, start, tuple(opening), plan.opening_plies and plan.opening_of(index)
        moves, before = self._moves.pop(key, opening), generator.state
        played = play_game(plan, index, generator, table, start, moves)
        if generator.state == before and not played.fault:
            self._moves[key] = [ply.move for ply in played.plies]
            if len(self._moves) > _MOST_GAMES:
                del self._moves[next(iter(self._moves))]
        return played
