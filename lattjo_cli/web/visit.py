"""The library as one device sees it. A guest has only their own boards, and invitations."""

import os
from collections.abc import Callable
from itertools import islice

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.messages import Message
from lattjo_cli.web import limits
from lattjo_cli.web.guests import FREE, OWNER
from lattjo_cli.web.library import CLOSED, Library
from lattjo_cli.web.listings import saved_files, saved_row
from lattjo_cli.web.request import View
from lattjo_cli.web.session import Session, StaleError

_MOST_BLANK = 200
NOT_SAVED = Message("the owner's computer can't write the file")


class Visit:
    def __init__(self, library: Library, device: str) -> None:
        self.device, self.is_owner = device, device == OWNER
        self._library, self._guests = library, library.guests

    def board(self, name: str, may_copy: bool = False) -> Session:
        """A finished game opens as an analysis of the owner's, so a guest gets a copy instead."""
        if not self._guests.may_see(self.device, name):
            raise LattjoError(CLOSED)
        board = self._library.board(name)
        if self.is_owner or board.id == name:
            return board
        if not may_copy:
            raise StaleError
        return self.new(lambda: self._library.copy_as_played(name))

    def board_to_change(self, name: str) -> Session:
        board = self.board(name)
        if not self.is_owner:
            limits.check_file(self._guests.size_of(self._guests.access(name)))
        return board

    def shown(self, view: View) -> View:
        """Guests learn nothing of files and tables."""
        if self.is_owner:
            return view
        hidden = {"file": None, "tables": None, "unsaved": view.get("unsaved") and NOT_SAVED}
        return view | {key: value for key, value in hidden.items() if key in view}

    def new(self, make: Callable[[], Session]) -> Session:
        if not self.is_owner:
            self._make_room()
        board, guests = make(), self._guests
        access = guests.access(board.id)
        with guests.lock:
            if not self.is_owner:
                access.maker, access.guests = self.device, [self.device]
            if access.guests or FREE in access.seats.values():
                access.file = os.path.basename(board.file.path) if board.file else ""
                guests.save()
        if FREE in access.seats.values():
            board.save()
        return board

    def _make_room(self) -> None:
        """Boards on which nothing was saved are dropped, the oldest first."""
        with self._guests.lock:
            boards = {name: it for name, it in self._guests.boards.items() if it.maker != OWNER}
        sizes = {name: limits.on_disk(self._guests.size_of(it)) for name, it in boards.items()}
        own = [name for name, it in boards.items() if it.maker == self.device]
        rows = self.saved(len(sizes))["rows"]
        unfinished = sum(it["id"] in own and not it["is_over"] for it in rows)
        limits.check_new_board(unfinished, sum(map(sizes.__getitem__, own)), sum(sizes.values()))
        blank = [name for name in boards if not sizes[name]]
        own_blank = [name for name in blank if name in own]
        for name in {*own_blank[: 1 - limits.BLANK_BOARDS], *blank[:-_MOST_BLANK]}:
            self._library.drop(name)

    def saved(self, most: int) -> View:
        files = [
            (name, path, time)
            for path, time in saved_files(self._library.folder).items()
            if self._guests.may_see(self.device, name := self._library.name_of(path))
        ]
        rows = (saved_row(*file) for file in islice(files, most))
        return {"rows": list(filter(None, rows)), "found": len(files)}

    def leave(self, name: str) -> None:
        """The board goes from a guest's list, and their seats become free. Its file stays."""
        if not self.is_owner and self._guests.may_see(self.device, name):
            with self._guests.lock:
                access = self._guests.access(name)
                had_seat = self.device in access.seats.values()
                access.dismiss(self.device)
                self._guests.save()
            if had_seat:
                self._library.reseat(name)
