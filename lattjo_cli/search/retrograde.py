"""Who can force a win, and how soon, by working backwards from the ends. Cycles are safe."""

from typing import Any

from lattjo_cli.search.graph import StateGraph, parents_of, reaching
from lattjo_cli.search.solver import LONGEST_DRAWN_LINE, NOBODY


class Retrograde:
    """In a graph that is not whole, the wins that it finds are proved too, but may be slow ones."""

    def __init__(self, graph: StateGraph) -> None:
        self.graph = graph
        self._parents = parents_of(graph.children, len(graph.states))
        self._wins: dict[int, tuple[int, int]] = {}
        for seat in range(1, graph.game.players + 1):
            self._find_wins(seat)
        # Among three or more, that nobody can force a win is no draw, unless nobody can win at all.
        self._open = reaching(self._parents, self._wins) if graph.game.players > 2 else set()

    def _find_wins(self, seat: int) -> None:
        graph, wins = self.graph, self._wins
        escapes = list(map(len, graph.children))
        won = [number for number, winner in graph.endings.items() if winner == seat]
        wins.update(dict.fromkeys(won, (seat, 0)))
        for number in won:
            for parent in self._parents[number]:
                escapes[parent] -= 1
                if parent not in wins and (graph.movers[parent] == seat or not escapes[parent]):
                    wins[parent] = seat, wins[number][1] + 1
                    won.append(parent)

    def winner(self, number: int) -> int | None:
        """The seat that can force a win, NOBODY for a draw, or None if neither is proved."""
        if number in self._wins:
            return self._wins[number][0]
        is_drawn = number in self.graph.endings or (
            self.graph.is_whole and number not in self._open
        )
        return NOBODY if is_drawn else None

    def plies(self, number: int) -> int | None:
        return self._wins[number][1] if number in self._wins else None

    def moves(self, number: int) -> list[tuple[Any, int]]:
        """Each legal move, with the state after it."""
        graph = self.graph
        legal = graph.game.legal_moves(graph.states[number])
        if number >= len(graph.children):
            return []
        return list(zip(legal, graph.children[number], strict=True))

    def best_moves(self, number: int) -> list[tuple[Any, int]]:
        """Those that keep the value: the winner hurries, and the others delay."""
        plies = self.plies(number)
        due = self.winner(number), plies and plies - 1
        return [
            (move, child)
            for move, child in self.moves(number)
            if (self.winner(child), self.plies(child)) == due
        ]

    def best_line(self, number: int) -> tuple[Any, ...]:
        """The line goes to the end of a won game, and otherwise until a state comes again."""
        line, seen = [], set()
        while number not in seen and number not in self.graph.endings:
            seen.add(number)
            move, number = self.best_moves(number)[0]
            line.append(move)
            if len(line) == LONGEST_DRAWN_LINE and number not in self._wins:
                break
        return tuple(line)
