"""A game in progress between people and bots."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal

from lattjo_cli.bots.bot import RandomBot, Turn
from lattjo_cli.bots.clock import Clock, TimeControl
from lattjo_cli.bots.kinds import HUMAN
from lattjo_cli.bots.roster import build_bot
from lattjo_cli.bots.spec import BotSpec
from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.generator import Generator
from lattjo_cli.core.messages import Message
from lattjo_cli.notation.nodes import GameNode
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.results import (
    DRAW,
    UNFINISHED,
    Termination,
    loss_off_the_board,
)
from lattjo_cli.notation.tree import GameTree
from lattjo_cli.play.advice import Adviser, Hint
from lattjo_cli.play.offers import Offer
from lattjo_cli.search.budget import never

_NOTHING_TO_UNDO = Message("there is no move of yours to take back")


class GameSession:
    """What can't be done raises a LattjoError, with words for the player."""

    def __init__(
        self,
        record: Record,
        seated: Sequence[BotSpec],
        seed: int,
        memory: int,
        max_plies: int | None = None,
        trailer: Sequence[str] = (),
        time_control: TimeControl | None = None,
        engine_log: str | None = None,
    ) -> None:
        """`memory` is for hints. `trailer` are the comments that stand after the record.

        Only bots are on the clock.
        """
        record.tags["Seed"] = str(seed)
        self.game, self.tree = record.game, GameTree(record, trailer)
        self.tree.cursor = self.tree.end
        self.on_change: Callable[[], None] = lambda: None
        """It is called whenever the record has changed."""
        self.offer: Offer | None = None
        self._seed, self.adviser = seed, Adviser(self.game, memory)
        if self.record.termination:
            with self.tree.edit():
                self.tree.reopen(self.tree.cursor)
        self._bots = {
            seat: build_bot(spec, self.game, engine_log)
            for seat, spec in enumerate(seated, 1)
            if spec.name != HUMAN
        }
        for bot in self._bots.values():
            bot.check(self.state)
            bot.open()
        self._clock = time_control and Clock([time_control] * self.game.players)
        self.people = [seat for seat in range(1, len(seated) + 1) if seat not in self._bots]
        usual = None if self.people else self.game.max_plies
        self._max_plies = max_plies or (usual and usual + self.tree.cursor.ply)

    @property
    def record(self) -> Record:
        return self.tree.record

    @property
    def state(self) -> Any:
        return self.tree.cursor.state

    @property
    def seat(self) -> int:
        return self.game.turn(self.state)

    @property
    def is_over(self) -> bool:
        return self.tree.result != UNFINISHED or "Termination" in self.tree.tags

    def next_move(self) -> Any:
        return self.thinker()()

    def thinker(self, is_stopped: Callable[[], bool] = never) -> Callable[[], Any]:
        """Gives the die's or the bot's move for this position, whatever happens meanwhile.

        A ply has its own random numbers, so undo can't change a roll.
        """
        generator = Generator(self._seed, self.tree.cursor.ply)
        if self.game.by_chance(self.state):
            return partial(RandomBot(self.game).choose, Turn(self.state, generator))
        plies = list(self.record.plies())
        turn = Turn(self.state, generator, plies, self._clock, is_stopped)
        return partial(self._bots[self.seat].move, turn)

    def make(self, token: tuple[Any, ...]) -> None:
        """If other moves stood here, they stay as variations."""
        tree = self.tree
        with self._changing():
            for order, move in enumerate(token):
                tree.cursor = tree.cursor.child(move) or tree.cursor.add_variation(move)
                tree.cursor.continues = order > 0
                tree.cursor.promote()

    @property
    def was_given_up(self) -> bool:
        why = self.record.termination
        return bool(why and why.kind in ("resignation", "agreement"))

    def _to_undo(self, seats: Sequence[int]) -> list[GameNode]:
        """The first ply of each move, back to the last move of one of these seats."""
        firsts = [node for node in self.tree.cursor.path()[::-1] if not node.is_joined]
        are_ours = [self.game.turn(node.parent.state) in seats for node in firsts]
        return firsts[: are_ours.index(True) + 1] if any(are_ours) else []

    def can_undo(self, seats: Sequence[int]) -> bool:
        if (why := self.record.termination) and why.kind == "time":
            return False
        return bool(seats and (self.was_given_up or self._to_undo(seats)))

    def ask_to_undo(self, seats: list[int], others: list[int]) -> None:
        """The others agree or refuse by `answer_offer`."""
        if not self.can_undo(seats):
            raise LattjoError(_NOTHING_TO_UNDO)
        self.offer = Offer("undo", seats, others)
        self._close_offer(self.offer)

    def undo(self, seats: Sequence[int]) -> int:
        """Take back a resignation or a draw, or else these seats' last move and all after it.

        Returns how many moves that took back.
        """
        if not self.can_undo(seats):
            raise LattjoError(_NOTHING_TO_UNDO)
        taken = [] if self.was_given_up else self._to_undo(seats)
        for bot in self._bots.values():
            bot.forget()
        with self._changing():
            self.tree.reopen(self.tree.cursor)
            self.tree.cursor = taken[-1].parent if taken else self.tree.cursor
        return len(taken)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """The main line always ends at the cursor."""
        tree, self.offer = self.tree, None
        with tree.edit():
            tree.take_up()
            yield
            tree.set_aside()
        if not self.is_over and self._max_plies and tree.cursor.ply >= self._max_plies:
            self._end(UNFINISHED, Termination("ply limit"))
        else:
            self.on_change()

    def hint(self) -> Hint:
        if self.game.by_chance(self.state):
            raise LattjoError(Message("there is nothing to choose, as the die decides"))
        return self.adviser.hint(self.state)

    def resign(self, seat: int | None = None) -> None:
        self._lose(seat or self.seat, "resignation")

    def lose_on_time(self) -> None:
        self._lose(self.seat, "time")

    def _lose(self, seat: int, how: Literal["resignation", "time"]) -> None:
        self._need_opponents()
        result = loss_off_the_board(seat, self.game.players)
        self._end(result, Termination(how, self.record.player(seat)))

    def bots_against_draw(self, state: Any) -> list[int]:
        self._need_opponents()
        return [seat for seat in self._bots if not self.adviser.takes_draw(state, seat)]

    def offer_draw(self, refusing: list[int]) -> Offer:
        """The seat to move offers, and the bots answer. People answer by `answer_offer`."""
        self._need_opponents()
        offer = self.offer = Offer(
            "draw", [self.seat], [seat for seat in self.people if seat != self.seat], refusing
        )
        self._close_offer(offer)
        return offer

    def answer_offer(self, seat: int, accepts: bool) -> None:
        if not (self.offer and seat in self.offer.waiting):
            raise LattjoError(Message("nobody is waiting for your answer"))
        self.offer.answer(seat, accepts)
        self._close_offer(self.offer)

    def _close_offer(self, offer: Offer) -> None:
        if not offer.is_open:
            self.offer = None
            if offer.kind == "undo" and not offer.refusing:
                self.undo(offer.by)
            elif not offer.refusing:
                self._end(DRAW, Termination("agreement"))

    def _need_opponents(self) -> None:
        if not self.game.can_be_resigned:
            raise LattjoError(Message("only the board can end this game"))

    def _end(self, result: str, why: Termination) -> None:
        self.offer = None
        with self.tree.edit():
            self.tree.terminate(result, why)
        self.on_change()

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()
