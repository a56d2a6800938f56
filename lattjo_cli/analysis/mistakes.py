"""Finds the moves that threw a game away."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from lattjo_cli.core.game import GameKind
from lattjo_cli.notation.record import Ply, Record
from lattjo_cli.search.solver import (
    DRAW,
    LOSS,
    WIN,
    Analysis,
    Question,
    Reference,
    lead_within,
    proved,
    score_of_lead,
)

USUAL_NODES = 100_000
_MOVES_LOST = 0.9
"""In a game that is a race, a ply is marked if it loses so many moves."""
_LONGEST_BETTER_LINE = 64
_SHOWN_OF_A_WIN, _SHOWN_OF_A_DRAW = 9, 4
_SUSPECT_LOSS = 0.45
"""This is about half the way from a draw to a loss, as scores run from -1 to 1."""
_SLIDE_LOSS, _SLIDE_PLIES = 0.15, 3
"""A player's plies in a row that each lose this much count as one, up to so many."""


class Verdict(NamedTuple):
    """This judges one ply. Its values and scores are the mover's."""

    ply: Ply
    before: Analysis | None = None
    after: Analysis | None = None
    mark: str | None = None
    better: tuple[Any, ...] = ()
    punishment: tuple[Any, ...] = ()
    """Best play from the position after it."""
    loss: float = 0
    """A search prefers the better move by this much, if that is worth noting."""
    leads: tuple[float, float] | None = None
    """In a game that is a race, these are the leads by the best move and by this one."""

    @property
    def is_proved(self) -> bool:
        return all(each and each.value is not None for each in (self.before, self.after))


Analyse = Callable[[Any, Question], Analysis]


class Review:
    """A verdict on each ply of a record."""

    def __init__(self, record: Record, analyse: Analyse, stored: Reference | None = None) -> None:
        self._game, self._record, self._stored = record.game, record, stored
        self._ask = lru_cache(4)(analyse)
        self.unjudged: list[tuple[int, str]] = []
        """Each ply, from 1, and why."""
        self.estimated: list[tuple[int, str]] = []
        """These are the plies that were judged with no proof."""
        self.lost_from_start = ""
        """Why a puzzle could never have been won, if it could not."""
        self.verdicts = list(self._find(record))
        for seat in range(1, self._game.players + 1) if self.estimated else ():
            self._mark_slides(seat)

    def best(self, verdict: Verdict) -> Any:
        """A best move in its place, if one is known."""
        ply, before, after = verdict[:3]
        if before and after and before.value == after.value == DRAW:
            return ply.move
        if verdict.better or not before:
            return verdict.better[0] if verdict.better else None
        is_kept = after and after.value is not None and after.value == before.value
        return next(self._play(ply.before, before), ply.move if is_kept else None)

    @cached_property
    def _played(self) -> dict[Any, tuple[Any, ...]]:
        played: dict[Any, tuple[Any, ...]] = {}
        for state, move, _ in self._record.plies():
            played[state] = (*played.get(state, ()), move)
        return played

    def _analyse(self, state: Any, seat: int, enough: int) -> Analysis:
        also = self._played.get(state, ())
        question = Question(seat=seat, enough_plies=enough, usual_nodes=USUAL_NODES, also=also)
        return self._ask(state, question)

    def _play(self, state: Any, found: Analysis) -> Iterator[Any]:
        if found.line is None and self._stored:
            return self._stored.best_play(state)
        return iter(found.line or ())

    def _for_seat(self, state: Any, seat: int, stored: Analysis | None) -> Analysis:
        if self._game.players != 2 or self._game.turn(state) == seat:
            return stored or self._analyse(state, seat, 1)
        if stored and stored.value is not None:
            return proved(-stored.value)
        # The next ply needs this very analysis.
        found = stored or self._analyse(state, 3 - seat, 1)
        return found._replace(
            value=found.value and -found.value, score=found.score and -found.score
        )

    def _look_up(self, states: list[Any]) -> Sequence[Analysis | None]:
        return self._stored.along(states) if self._stored else [None] * len(states)

    def _find(self, record: Record) -> Iterator[Verdict]:
        game, lost, plies = self._game, None, list(record.plies())
        stored = self._look_up([record.start, *(ply.after for ply in plies)])
        for number, ply in enumerate(plies, 1):
            if game.by_chance(ply.before):
                yield Verdict(ply)
                continue
            seat = game.turn(ply.before)
            before = lost or stored[number - 1] or self._for_seat(ply.before, seat, None)
            if before.leads:
                # With three or more, a value after the ply takes a search of its own.
                is_needless = game.players > 2 and before.value is None
                after = before if is_needless else self._for_seat(ply.after, seat, stored[number])
                yield self._judge_by_leads(number, Verdict(ply, before, after))
                continue
            if before.value != LOSS:
                after = self._for_seat(ply.after, seat, stored[number])
                verdict = Verdict(ply, before, after)
                is_kept = after.value is not None and after.value == before.value
                yield verdict if is_kept else self._judge(number, verdict)
                continue
            if game.kind is GameKind.PUZZLE:
                lost = before
                self.lost_from_start = before.explanation if number == 1 else self.lost_from_start
            yield Verdict(ply, before, before)

    def _judge(self, number: int, verdict: Verdict) -> Verdict:
        ply, before, after = verdict[:3]
        assert before and after
        if before.value is not None and after.value is not None:
            better = self._line(ply.before, before) if after.value < before.value else ()
            if better and better[0] != ply.move:
                punishment = self._line(ply.after, after) if self._game.kind.has_opponents else ()
                return Verdict(ply, before, after, "??", better, punishment)
        elif after.value != WIN:
            unproved = number, (after if after.value is None else before).explanation
            is_stored = before.line is None and self._stored
            if before.score is None or after.score is None or not (before.line or is_stored):
                self.unjudged.append(unproved)
                return verdict
            self.estimated.append(unproved)
            if before.score - after.score >= _SLIDE_LOSS:
                better = self._line(ply.before, before) if is_stored else before.line or ()
                if better and better[0] != ply.move:
                    loss = self._loss(ply, better[0], before.score, after.score)
                    mark = "?" if loss >= _SUSPECT_LOSS else None
                    better = better[:_LONGEST_BETTER_LINE]
                    return verdict._replace(mark=mark, better=better, loss=loss)
        return verdict

    def _judge_by_leads(self, number: int, verdict: Verdict) -> Verdict:
        """One search has rated both the best move and this one, so their leads can be compared."""
        ply, before, after = verdict[:3]
        assert before and after
        # An estimate gives way to a proof.
        leads = {**before.leads, ply.move: lead_within(before.leads[ply.move], after.value)}
        best = max(leads, key=lambda move: (leads[move], move == ply.move))
        ahead, kept = leads[best], leads[ply.move]
        verdict = verdict._replace(leads=(ahead, kept))
        if not verdict.is_proved:
            self.estimated.append((number, (after if after.value is None else before).explanation))
        elif (judged := self._judge(number, verdict)).mark:
            return judged._replace(leads=verdict.leads)
        is_main = before.line and before.line[0] == best
        return verdict._replace(
            before=before._replace(score=score_of_lead(ahead)),
            after=after._replace(score=score_of_lead(kept)),
            mark="?" if round(ahead - kept, 2) >= _MOVES_LOST else None,
            better=(before.line or ())[:_SHOWN_OF_A_DRAW] if is_main else (best,),
        )

    def _line(self, state: Any, found: Analysis) -> tuple[Any, ...]:
        """Enough to show the point. A search has given all that it has already."""
        enough = _SHOWN_OF_A_DRAW if found.value == DRAW else _SHOWN_OF_A_WIN
        line = found.line
        if line and len(line) == 1 and found.facts.get("nodes") is None:
            line = self._analyse(state, self._game.turn(state), enough).line or line
        moves = line[:_LONGEST_BETTER_LINE] if line else islice(self._play(state, found), enough)
        return tuple(self._until_gain(state, moves))

    def _until_gain(self, state: Any, moves: Iterable[Any]) -> Iterator[Any]:
        """It ends with the move by which the first mover has taken more than it has lost."""
        game, seat = self._game, self._game.turn(state) - 1
        began = game.standings(state) if game.players == 2 else ()
        for move in moves:
            yield move
            if began:
                is_own, state = game.turn(state) == seat + 1, game.play(state, move)
                now = game.standings(state) if is_own else began
                if began[1 - seat] - now[1 - seat] > max(began[seat] - now[seat], 0):
                    return

    def _loss(self, ply: Ply, better: Any, score: float, kept: float) -> float:
        # A search from one ply on may see more. So the better move gets the same search.
        other = self._game.play(ply.before, better)
        (stored,) = self._look_up([other])
        instead = self._for_seat(other, self._game.turn(ply.before), stored).score
        return 0 if instead is None else min(score, instead) - kept

    def _mark_slides(self, seat: int) -> None:
        slide: list[int] = []
        for at, verdict in enumerate(list(self.verdicts)):
            if self._game.turn(verdict.ply.before) != seat:
                continue
            goes_on = verdict.loss >= _SLIDE_LOSS and not verdict.mark
            slide = [*slide, at][-_SLIDE_PLIES:] if goes_on else []
            if sum(self.verdicts[each].loss for each in slide) >= _SUSPECT_LOSS:
                for each in slide:
                    self.verdicts[each] = self.verdicts[each]._replace(mark="?")
