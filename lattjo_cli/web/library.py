"""The open boards of one folder, by names that are no paths."""

import hashlib
import os
import re
import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from lattjo_cli.bots.kinds import HUMAN
from lattjo_cli.core.errors import LattjoError, MissingTableError
from lattjo_cli.core.messages import Message
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.jobs.play import PlaySpec, begun, resumed
from lattjo_cli.jobs.puzzles import PuzzlesSpec, puzzles
from lattjo_cli.notation.detect.setups import Hints
from lattjo_cli.notation.diagnostics import Diagnostic
from lattjo_cli.notation.raw import LARGEST_RECORD
from lattjo_cli.notation.record import Record
from lattjo_cli.notation.tree import GameTree
from lattjo_cli.play.attempt import is_puzzle
from lattjo_cli.play.timer import Timer
from lattjo_cli.storage.game_file import GameFile, new_path
from lattjo_cli.storage.input import STANDARD_STREAM, blocks_of, read_blocks
from lattjo_cli.web.analysis import AnalysisSession
from lattjo_cli.web.guests import FREE, Guests
from lattjo_cli.web.listings import SAVED, Collection, saved_files
from lattjo_cli.web.playing import SECONDS_A_MOVE, PlaySession
from lattjo_cli.web.puzzle import PuzzleSession
from lattjo_cli.web.request import Request
from lattjo_cli.web.session import Session
from lattjo_cli.web.setup import players_of
from lattjo_cli.web.tables import missing_tables
from lattjo_cli.web.views import faults_view, node_of_fault

_CLOCK = PlaySpec(move_time=SECONDS_A_MOVE, time_margin=60)
"""It bounds a search, and is no reason to lose a game."""
_MOST_OPEN = 24
CLOSED = Message("this board is no longer open; saved games are on the first page")


class Library:
    """A board that is closed to save memory is opened again from its file or its collection."""

    def __init__(self, folder: str, guests: Guests) -> None:
        self.folder, self.guests = folder, guests
        self._boards: dict[str, Session] = {}
        self._collections: dict[str, Collection] = {}
        self._files: dict[str, str] = {}
        """The path of each board that has one, or will have."""
        self._lock = threading.RLock()

    def board(self, name: str) -> Session:
        # A board that is being saved must not hold up the others.
        seen = self._boards.get(name)
        is_outdated = seen and seen.is_outdated and seen.is_safe()
        with self._lock:
            if (board := self._boards.get(name)) and not (board is seen and is_outdated):
                return self._keep(board)
            source, _, number = name.partition(".")
            if source in self._collections and re.fullmatch(r"[1-9][0-9]{0,8}", number):
                return self._from_collection(source, int(number) - 1)
            paths = {self.name_of(path): path for path in saved_files(self.folder)} | self._files
            if name in paths and os.path.isfile(paths[name]):
                return self.open_file(paths[name], Hints(), None)
        raise LattjoError(CLOSED)

    def collection(self, source: str) -> Collection:
        with self._lock:
            if source not in self._collections:
                raise LattjoError(CLOSED)
            self._collections[source] = self._collections.pop(source)
            return self._collections[source]

    def _keep(self, board: Session) -> Session:
        with self._lock:
            if (old := self._boards.pop(board.id, board)) is not board:
                old.close()
            self._boards[board.id] = board
            if board.file:
                self._files[board.id] = board.file.path
            for old in list(self._boards.values())[:-_MOST_OPEN]:
                if not old.is_busy and old.is_safe():
                    self._boards.pop(old.id).close()
        return board

    def drop(self, name: str) -> None:
        """Forget a board that has no file."""
        with self._lock:
            board = self._boards.get(name)
            if board and not board.is_safe():
                return
            with self.guests.lock:
                self.guests.boards.pop(name, None)
            for known in (self._boards, self._files):
                known.pop(name, None)
            if board:
                board.close()

    def reseat(self, only: str | None = None) -> None:
        with self._lock:
            boards = [it for it in self._boards.values() if only in (None, it.id)]
        for board in boards:
            board.reseat()

    def close(self) -> list[bytes]:
        """Returns the records that could not be saved."""
        with self._lock:
            for board in self._boards.values():
                board.close()
            return [board.text() for board in self._boards.values() if not board.is_safe()]

    def name_of(self, path: str) -> str:
        """A board's name is the same in every run, and wherever the folder is moved."""
        inner = path.removeprefix(os.path.join(self.folder, ""))
        return hashlib.sha256(os.fsencode(inner)).hexdigest()[:12]

    def _file(self, stem: str, path: str | None = None) -> GameFile:
        """With no path it is a new one, which is written only once there is something to save."""
        with self._lock:
            stem = os.path.join(self.folder, stem)
            path = path or new_path(stem, taken=set(self._files.values()))
            self._files[self.name_of(path)] = path
        return GameFile(path, stem, LARGEST_RECORD)

    def new_game(self, request: Request) -> Session:
        game, _ = request.game_and_start()
        bots, names, free = players_of(game, request, bool(self.guests.key))
        clock = game.can_be_resigned and request.one("clock", str, "").strip()
        tags = Timer.tags_for(clock, game.players) if clock else {}
        start = replace(_CLOCK, game=game.name, rules=tuple(game.changed_options.items()))
        try:
            session = begun(
                replace(start, position=request.position, bot=bots, name=names, order="listed")
            )
        except MissingTableError as error:
            # Its own words name a command, where the page has a button.
            raise LattjoError((missing_tables(game) or {}).get("costs", error.message)) from None
        session.tree.tags |= tags
        file = self._file(game.name)
        self.guests.access(self.name_of(file.path)).seats |= {
            str(seat): FREE if seat in free else request.device for seat in session.people
        }
        return self._keep(PlaySession(self.name_of(file.path), session, file, self.guests))

    def new_analysis(self, request: Request) -> Session:
        return self._keep(self._analysis(Record.of_moves(*request.game_and_start(), ())))

    def new_puzzle(self, request: Request) -> Session:
        game = request.game()
        spec = PuzzlesSpec(game=game.name, rules=tuple(game.changed_options.items()), n=1)
        found = next(puzzles(spec, Monitor()))
        if not isinstance(found, Record):
            raise LattjoError(Message("no puzzle was found under these rules"))
        return self._keep(PuzzleSession(secrets.token_hex(6), found))

    def analysis_of(self, board: Session) -> Session:
        analysis = self._analysis(board.record())
        analysis.source = {"origin": board.id}
        if isinstance(board, PlaySession):
            analysis.tree.cursor = analysis.tree.end
        return self._keep(analysis)

    def copy_as_played(self, name: str) -> Session:
        """It copies a finished game's file, without what the owner has written about it since."""
        copy = self._analysis(self.collection(name).first)
        copy.tree.cursor = copy.tree.end
        return self._keep(copy)

    def _analysis(self, record: Record, name: str | None = None) -> AnalysisSession:
        """What was opened is never written over: a change goes to a file of its own."""
        file = self._file(f"{record.game.name}-analysis")
        return AnalysisSession(name or self.name_of(file.path), GameTree(record), file)

    def open_bytes(self, data: bytes, game: str | None) -> Session:
        collection = Collection(blocks_of([data], LARGEST_RECORD), Hints(game or None))
        return self._from_collection(self._add(secrets.token_hex(6), collection), 0)

    def open_file(self, path: str, hints: Hints, encoding: str | None) -> Session:
        path = path if path == STANDARD_STREAM else os.path.abspath(path)
        file, name = self._file("", path), self.name_of(path)
        collection = Collection(read_blocks(path, LARGEST_RECORD, encoding), hints)
        if board := self._own_board(name, collection, file):
            return self._keep(board)
        known = self._collections.get(name)
        if not (known and known.text == collection.text):
            self._add(name, collection)
        elif board := self._boards.get(f"{name}.1"):
            return self._keep(board)
        board = self._from_collection(name, 0)
        if SAVED.fullmatch(os.path.basename(path)) and collection.is_one_whole_record:
            board.tree.cursor = board.tree.end
        return board

    def _own_board(self, name: str, collection: Collection, file: GameFile) -> Session | None:
        """A saved game or analysis goes on in its own file."""
        if file.is_stream or not (collection.is_one_whole_record and file.is_unicode):
            return None
        record, ours = collection.first, SAVED.fullmatch(os.path.basename(file.path))
        file.stem = os.path.join(self.folder, record.game.name)
        if ours and ours["analysis"]:
            file.stem += "-analysis"
            return AnalysisSession(name, GameTree(record, collection.trailer.comments), file)
        if HUMAN in (record.tags.get(f"Bot{at + 1}") for at in range(record.game.players)):
            # A game that is over, or that names a bot which runs code, is only analysed.
            with suppress(LattjoError):
                return PlaySession(name, resumed(_CLOCK, file.path, collection), file, self.guests)
        return None

    def _add(self, source: str, collection: Collection) -> str:
        """Old collections are dropped, but not those in which a record was changed."""
        with self._lock:
            for name in [it for it in self._files if it.startswith(f"{source}.")]:
                del self._files[name]
            self._collections[source] = collection
            changed = {
                it.partition(".")[0]
                for it, path in self._files.items()
                if "." in it and os.path.exists(path)
            }
            for old in [it for it in self._collections if it not in changed][:-_MOST_OPEN]:
                del self._collections[old]
        return source

    def _from_collection(self, source: str, index: int) -> Session:
        """Records are numbered as `validate` numbers them."""
        collection = self.collection(source)
        index = min(index, len(collection.items) - 1)
        name, checked = f"{source}.{index + 1}", collection.checked(index)
        is_last = index == len(collection.items) - 1
        problems = [*checked.problems, *(collection.trailer.problems if is_last else ())]
        board = self._changed_copy(name)
        if not board and checked.valid and checked.record and is_puzzle(checked.record):
            board = PuzzleSession(name, checked.record)
        elif not board:
            # One whose game is not known keeps its number, and gets an empty board.
            stand_in = Record.of_moves(collection.first.game, collection.first.start, ())
            board = self._analysis(checked.record or stand_in, name)
            _go_to_fault(board.tree, checked.errors)
        board.source = {"source": source, "number": index + 1, "count": len(collection.items)}
        board.source["faults"] = faults_view(problems, board.tree.root)
        return self._keep(board)

    def _changed_copy(self, name: str) -> Session | None:
        with suppress(LattjoError, KeyError):
            file = self._file("", self._files[name])
            return self._own_board(
                name, Collection(read_blocks(file.path, LARGEST_RECORD), Hints()), file
            )
        return None


def _go_to_fault(tree: GameTree, errors: Sequence[Diagnostic]) -> None:
    nodes = [node_of_fault(tree.root, error) or tree.end for error in errors]
    if tree.end in nodes:
        # The result belongs to moves that could not be read.
        with tree.edit():
            tree.reopen(tree.end)
        tree.undoable.clear()
    tree.cursor = nodes[0] if nodes else tree.root
