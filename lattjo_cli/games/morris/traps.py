"""Finds the drawing moves after which a fallible opponent is likeliest to lose.

The opponent is supposed to play what a short search likes, at one depth or another, and the tables
say when that loses. A tree of such replies, and of our own drawing moves, is grown where it most
promises a mistake.
"""

import math
from collections.abc import Sequence
from contextlib import suppress

from lattjo_cli.core.errors import OutOfBudget
from lattjo_cli.games.morris.history import times_in
from lattjo_cli.games.morris.moves import MorrisMove
from lattjo_cli.games.morris.rules import Morris, board_key
from lattjo_cli.games.morris.search import Search
from lattjo_cli.games.morris.state import MorrisState
from lattjo_cli.games.morris.tables.probe import Probe
from lattjo_cli.search.budget import Budget
from lattjo_cli.search.solver import DRAW, WIN

_POSITIONS = 40
"""The opponent's reply is guessed in so many positions, for each move of ours."""
_OPPONENT_NODES = 3000
_BY_DEPTH = (0.7, 0.2, 0.1)
"""How likely that search's last choice is, and those before it."""
_FREE_PLACEMENTS = 2
"""No trap is near so early, and lots give each game an opening of its own."""
_CURIOSITY, _PER_MOVE, _AS_GOOD = 0.05, 0.99, 0.001


class _Node:
    def __init__(self, state: MorrisState, chance: float, is_settled: bool = False) -> None:
        """`chance` is ours of winning."""
        self.state, self.chance, self.is_settled = state, chance, is_settled
        self.likelihood = 0.0
        self.children: list[_Node] = []
        self.visits = 0

    @property
    def is_tried(self) -> bool:
        return bool(self.visits) or self.is_settled

    def promise(self) -> float:
        return self.chance + _CURIOSITY / math.sqrt(self.visits + 0.1)

    def need(self) -> float:
        return self.likelihood / (self.visits + 1)


class TrapSetter:
    """It chooses one move."""

    def __init__(self, game: Morris, probe: Probe, search: Search, state: MorrisState) -> None:
        self._game, self._probe, self._search, self._state = game, probe, search, state
        self._seen: dict[MorrisState, _Node] = {}

    def best_of(self, moves: Sequence[MorrisMove], budget: Budget) -> tuple[MorrisMove, ...]:
        """All of `moves` must draw."""
        placed = self._game.rules.pieces - self._state.own_hand
        if len(moves) == 1 or placed < _FREE_PLACEMENTS:
            return tuple(moves)
        root = _Node(self._state, 0)
        nodes = {move: self._after(self._state, move) for move in moves}
        root.children = list(nodes.values())
        self._seen = {self._game.without_history(each.state): each for each in root.children}
        with suppress(OutOfBudget):
            for _ in range(_POSITIONS):
                self._grow_ours(root)
                budget.poll()
        tried = {move: node.chance for move, node in nodes.items() if node.is_tried}
        return tuple(move for move in tried if tried[move] >= max(tried.values()) - _AS_GOOD)

    def _grow_ours(self, node: _Node) -> None:
        if not (node.visits or node.children):
            moves = self._game.legal_moves(node.state)
            node.children = [self._after(node.state, move) for move in moves]
        node.visits += 1
        while unsettled := [each for each in node.children if not each.is_settled]:
            child = max(unsettled, key=_Node.promise)
            position = self._game.without_history(child.state)
            if not (child.visits or self._draws(position)):
                node.children.remove(child)
            elif self._seen.setdefault(position, child) is not child:
                child.is_settled = True
            else:
                self._grow_theirs(child)
                break
        node.is_settled = all(each.is_settled for each in node.children)
        node.chance = _PER_MOVE * max((it.chance for it in node.children if it.is_tried), default=0)

    def _draws(self, state: MorrisState) -> bool:
        entry = self._probe.look_up(state)
        return entry is not None and entry.value == DRAW

    def _grow_theirs(self, node: _Node) -> None:
        if node.visits:
            self._grow_ours(max((it for it in node.children if not it.is_settled), key=_Node.need))
        else:
            node.children = self._replies(node.state)
        node.visits += 1
        node.is_settled = all(each.is_settled for each in node.children)
        node.chance = sum(each.likelihood * each.chance for each in node.children)

    def _replies(self, state: MorrisState) -> list[_Node]:
        moves, log_odds = self._search.choices(state, _OPPONENT_NODES)
        replies = {move: self._after(state, move, -log_odds) for move in moves}
        for move, weight in zip(moves, _BY_DEPTH, strict=False):
            replies[move].likelihood += weight / sum(_BY_DEPTH[: len(moves)])
        for node in replies.values():
            entry = None if node.is_settled else self._probe.look_up(node.state)
            if entry and entry.value == WIN:
                # A capture on the way may still make it in time.
                plies_left = self._game.rules.limit_with(node.state.fewest) - node.state.quiet
                node.chance, node.is_settled = min(plies_left / (entry.plies or 1), 1) ** 2, True
        return list(replies.values())

    def _after(self, before: MorrisState, move: MorrisMove, lead: float | None = None) -> _Node:
        state = self._game.play(before, move)
        if outcome := self._game.outcome(state):
            return _Node(state, outcome.winner == self._state.turn, is_settled=True)
        lead = -self._search.estimate(state) if lead is None else lead
        times = times_in(state.history, board_key(state.own, state.enemy, state.turn))
        stalled = state.quiet / self._game.rules.limit_with(state.fewest)
        return _Node(state, self._prospects(state, lead) * (1 - 0.7 * stalled) * 0.8**times)

    def _prospects(self, state: MorrisState, lead: float) -> float:
        """Traps are commonest with many pieces that can move, and then with three that fly."""
        seat = self._state.turn - 1
        own, enemy = state.points[seat], state.points[1 - seat]
        pieces = own.bit_count() + state.hands[seat]
        if pieces == 3:
            return 0.2 if enemy.bit_count() < 6 else 0.1
        freedom = min(self._game.board.slides(own, ~(own | enemy)), 12)
        return 0.12 + 0.02 * pieces + 0.01 * freedom + 0.1 * math.tanh(2 * lead)
