"""A game between people and bots. The server plays the bots, whether or not a page is open."""

import os
import threading
import time
from collections.abc import Mapping
from contextlib import suppress

from lattjo_cli.core.errors import FileError, LattjoError
from lattjo_cli.core.messages import Listing, Message, Wording, named
from lattjo_cli.core.options.values import Whole
from lattjo_cli.notation.results import winner_of
from lattjo_cli.play.session import GameSession
from lattjo_cli.play.timer import Timer
from lattjo_cli.render.faults import error_words
from lattjo_cli.render.positions import refusal_of, termination_words, verdict_of
from lattjo_cli.render.titles import names_in
from lattjo_cli.storage.game_file import GameFile
from lattjo_cli.web.guests import FREE, OWNER, Guests
from lattjo_cli.web.request import Request, View
from lattjo_cli.web.session import GAME_OVER, NOT_WRITTEN, Action, Session, StaleError
from lattjo_cli.web.values import rated_view
from lattjo_cli.web.views import outline_view, position_view

SECONDS_A_MOVE = 5
"""The levels need far less. A saved game may name any search."""
_PAUSE, _PAUSE_FOR_DIE, _PAUSE_AFTER_FAULT = 0.7, 1.7, 2.0
"""People need a moment to see each move, and longer to follow a piece along the track."""
NOT_YOUR_TURN = Message("it is not your turn")
_NOT_YOURS = Message("that seat is not yours")
_QUESTIONS = {
    "draw": Message("{name}, do you take a draw?"),
    "undo": Message("{name}, do you agree to take the last move back?"),
}


class PlaySession(Session):
    kind = "game"
    searches = ("hint", "draw")

    def __init__(self, name: str, session: GameSession, file: GameFile, guests: Guests) -> None:
        super().__init__(name, session.tree, file)
        self._session, self._guests, self._access = session, guests, guests.access(name)
        self._timer = Timer.of(self.tree.tags, self.game.players)
        self._notice: Wording = ""
        self._fault: LattjoError | None = None
        """Why the server can't go on by itself."""
        self._awaits_return = True
        """A game that is opened again costs no time until the mover is back."""
        self._worker: threading.Thread | None = None
        with self._lock:
            self._touch()

    def _actions(self) -> Mapping[str, Action]:
        return {
            "move": self._move,
            "roll": self._roll,
            "hint": self._hint,
            "undo": self._undo,
            "draw": self._draw,
            "answer": self._answer,
            "resign": self._resign,
            "sit": self._sit,
            "free": self._free,
        }

    def _seats_of(self, device: str) -> list[int]:
        return [seat for seat in self._session.people if self._access.holder(seat) == device]

    def _asked(self, device: str) -> list[int]:
        offer, own = self._session.offer, self._seats_of(device)
        return [seat for seat in offer.waiting if seat in own] if offer else []

    def _can_move(self, device: str) -> bool:
        session = self._session
        return not (session.is_over or session.offer) and session.seat in self._seats_of(device)

    def _resigner(self, device: str) -> int | None:
        """Out of turn, it is clear who gives up only where the device has one seat."""
        session, own = self._session, self._seats_of(device)
        if session.is_over or not (session.seat in own or len(own) == 1):
            return None
        return session.seat if session.seat in own else own[0]

    @property
    def _awaits_bot(self) -> bool:
        session = self._session
        return not (session.is_over or session.offer or session.seat in session.people)

    @property
    def _has_work(self) -> bool:
        return not self._is_closed and bool(
            self._awaits_bot or (self._timer and self._timer.running)
        )

    @property
    def is_busy(self) -> bool:
        return self._has_work or super().is_busy

    def _view(self, device: str) -> View:
        session, game, can_move = self._session, self.game, self._can_move(device)
        record, node, names = session.record, self.tree.cursor, names_in(session.record)
        own, timer = self._seats_of(device), self._timer
        view = position_view(record, node.run() or [node], can_move, [*own, *session.people, 1][0])
        if record.termination:
            why = termination_words(record)
            view |= {"status": named(verdict_of(record), names), "notice": why, "turn": None}
        return view | {
            "outline": outline_view(self.tree.root),
            "is_over": session.is_over,
            "winner": winner_of(record.result, game.players),
            "awaits_bot": self._awaits_bot,
            "offer": self._offer_view(device, names),
            "notice": self._fault_words(device) or named(self._notice, names) or view["notice"],
            "can_undo": not session.offer and session.can_undo(own),
            "can_hint": bool(view["moves"]) if game.kind.has_choices else None,
            "can_draw": can_move if game.can_be_resigned else None,
            "can_resign": bool(self._resigner(device)),
            "clocks": timer
            and [it if at in session.people else None for at, it in enumerate(timer.left, 1)],
            "running": timer and timer.running,
            "table": self._table_view(device) if self._guests.key else None,
        }

    def _fault_words(self, device: str) -> Wording | None:
        if isinstance(self._fault, FileError) and device != OWNER:
            return NOT_WRITTEN
        return error_words(self._fault) if self._fault else None

    def _offer_view(self, device: str, names: list[Wording]) -> View | None:
        if not (offer := self._session.offer):
            return None
        if asked := self._asked(device):
            return {
                "question": _QUESTIONS[offer.kind].of(name=names[asked[0] - 1]),
                "role": "asked",
            }
        waiting = Listing(names[seat - 1] for seat in offer.waiting)
        role = "asking" if offer.by[0] in self._seats_of(device) else "watching"
        return {"question": Message("Waiting for an answer: {names}", names=waiting), "role": role}

    def _table_view(self, device: str) -> View:
        holders = {seat: self._access.holder(seat) for seat in self._session.people}
        seats: list[View | None] = [None] * self.game.players
        for seat, holder in holders.items():
            state = "free" if holder == FREE else "here" if holder in self._present else "away"
            typed = self.tree.record.player(seat)
            seats[seat - 1] = {
                "state": "yours" if holder == device else state,
                "can_free": holder != FREE and device in (OWNER, holder),
                "name": "" if typed == self.game.seat_name(seat) else typed,
            }
        return {"seats": seats, "watchers": len(self._present.keys() - holders.values())}

    def attend(self, device: str) -> None:
        with self._lock:
            was = set(self._present)
            super().attend(device)
            if was != set(self._present) and (self._guests.key or self._timer):
                self._touch(is_revision=False)

    def reseat(self) -> None:
        with self._lock:
            self._session.offer = None
            self._touch()

    def _touch(self, is_revision: bool = True) -> None:
        super()._touch(is_revision)
        if is_revision:
            self._notice, self._fault = "", None
        if self._timer:
            self._timer.run(self._seat_on_the_clock())
        if self._has_work and not self._worker:
            self._worker = threading.Thread(target=self._work, daemon=True)
            self._worker.start()

    def _seat_on_the_clock(self) -> int | None:
        """Each seat's first move is free, and no time runs while another holds the mover up."""
        session = self._session
        if session.is_over or session.seat not in session.people or self._seats_of(FREE):
            return None
        if session.offer and session.seat not in session.offer.by:
            return None
        self._awaits_return &= self._access.holder(session.seat) not in self._present
        has_begun = self.tree.cursor.ply >= self.game.players and not self._awaits_return
        return session.seat if has_begun else None

    def _work(self) -> None:
        """Plays the bots, and watches the clock."""
        while True:
            with self._lock:
                if not self._has_work or self.is_outdated:
                    self._worker = None
                    return
                revision = self.revision
            try:
                with suppress(StaleError):
                    self._play_bot(revision) if self._awaits_bot else self._watch_clock()
            except LattjoError as error:
                with self._lock:
                    self._fault = error
                    self._touch(is_revision=False)
                    self._lock.wait(_PAUSE_AFTER_FAULT)

    def _watch_clock(self) -> None:
        with self._lock:
            if self._timer and (seat := self._timer.running) and not self._is_closed:
                if left := self._timer.left[seat - 1]:
                    self._lock.wait(left)
                    return
                with self._changing(None):
                    self.tree.tags |= self._timer.tags
                    self._session.lose_on_time()

    def _play_bot(self, revision: int) -> None:
        def is_stopped() -> bool:
            return self.revision != revision

        seen = Request({"revision": revision})
        pause = _PAUSE_FOR_DIE if self.game.has_chance else _PAUSE
        with self._as_seen(seen):
            think, due = self._session.thinker(is_stopped), time.perf_counter() + pause
        move = think()
        with self._lock:
            self._lock.wait_for(is_stopped, due - time.perf_counter())
        with self._changing(seen):
            self._session.make((move,))

    def _need_turn(self, request: Request) -> None:
        if not self._can_move(request.device):
            raise LattjoError(GAME_OVER if self._session.is_over else NOT_YOUR_TURN)

    def _make(self, token: tuple[object, ...]) -> None:
        if timer := self._timer:
            if timer.running and not timer.left[timer.running - 1]:
                raise LattjoError(GAME_OVER)
            timer.press()
            self.tree.tags |= timer.tags
        self._session.make(token)
        self._awaits_return = False

    def _move(self, request: Request) -> None:
        with self._changing(request):
            self._need_turn(request)
            self._make(self._typed(self._session.state, request))

    def _roll(self, request: Request) -> None:
        with self._changing(request):
            self._need_turn(request)
            if not self.game.by_chance(self._session.state):
                raise StaleError
            self._make((self._session.next_move(),))

    def _hint(self, request: Request) -> View:
        with self._as_seen(request):
            self._need_turn(request)
            state, names = self._session.state, names_in(self._session.record)
        with self._search(request, SECONDS_A_MOVE) as budget:
            token, words, moves = self._session.adviser.hint(state, budget.is_stopped)
        best = self.game.format_token(state, token) if token else None
        rated = rated_view(self.game, state, moves)
        return {"words": named(words, names), "best": best, "moves": rated}

    def _undo(self, request: Request) -> None:
        with self._changing(request):
            own, free = self._seats_of(request.device), self._seats_of(FREE)
            others = [seat for seat in self._session.people if seat not in own + free]
            self._session.ask_to_undo(own, others)

    def _draw(self, request: Request) -> None:
        with self._as_seen(request):
            self._need_turn(request)
            state = self._session.state
        with self._search(request, SECONDS_A_MOVE):
            refusing = self._session.bots_against_draw(state)
        with self._lock:
            with self._changing(request):
                offer = self._session.offer_draw(refusing)
            self._notice = refusal_of(self.game, offer.refusing)

    def _answer(self, request: Request) -> None:
        """One answer to an undo is for the whole device. Who has asked can only withdraw."""
        session, accepts = self._session, request.one("accepts", bool)
        with self._lock:
            with self._changing(request):
                offer, asked = session.offer, self._asked(request.device)
                if (
                    offer
                    and not (asked or accepts)
                    and offer.by[0] in self._seats_of(request.device)
                ):
                    session.offer = None
                elif not (offer and asked):
                    raise LattjoError(Message("nobody is waiting for your answer"))
                for seat in asked if offer.kind == "undo" and accepts else asked[:1]:
                    session.answer_offer(seat, accepts)
            self._notice = refusal_of(self.game, offer.refusing)

    def _resign(self, request: Request) -> None:
        with self._changing(request):
            if not (seat := self._resigner(request.device)):
                raise LattjoError(GAME_OVER if self._session.is_over else NOT_YOUR_TURN)
            self._session.resign(seat)

    def _seat_in(self, request: Request) -> tuple[int, str]:
        seat = Whole(1, self.game.players).parse(request.one("seat", int))
        if not (self._guests.key and seat in self._session.people):
            raise LattjoError(_NOT_YOURS)
        return seat, self._access.holder(seat)

    def _give(self, seat: int, device: str) -> None:
        with self._guests.lock:
            self._access.seats[str(seat)] = device
            self._access.file = os.path.relpath(self.file.path) if self.file else ""
            self._guests.save()

    def _sit(self, request: Request) -> None:
        """It names no revision, as people sit down at the same time."""
        with self._changing(None):
            seat, holder = self._seat_in(request)
            if self._session.is_over:
                raise LattjoError(GAME_OVER)
            if holder not in (FREE, request.device):
                raise LattjoError(Message("someone else has taken that seat"))
            self._give(seat, request.device)
            if name := request.name:
                with self.tree.edit():
                    self.tree.tags[f"Player{seat}"] = name

    def _free(self, request: Request) -> None:
        with self._changing(None):
            seat, holder = self._seat_in(request)
            if request.device not in (OWNER, holder):
                raise LattjoError(_NOT_YOURS)
            self._give(seat, FREE)
            self._session.offer = None
