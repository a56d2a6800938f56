"""Builds a game's tables in the background, for the page to watch and stop."""

import threading

from lattjo_cli.core import registry
from lattjo_cli.core.errors import LattjoError, OutOfBudget
from lattjo_cli.core.game import AnyGame
from lattjo_cli.core.messages import Message, Wording
from lattjo_cli.core.monitor import Monitor
from lattjo_cli.search.protocols import Tables
from lattjo_cli.storage.machine import cores, default_memory
from lattjo_cli.web.request import View
from lattjo_cli.web.views import start_view


def tables_for(game: AnyGame, monitor: Monitor) -> Tables | None:
    """It gives None if no tables hold under the game's rules."""
    try:
        tables = registry.find(game.name).tables.fitting(game)
        return tables(game, monitor, True) if tables else None
    except LattjoError:
        return None


def missing_tables(game: AnyGame) -> View | None:
    tables = tables_for(game, Monitor())
    if not (costs := tables and tables.costs(cores())):
        return None
    return {"start": start_view(game), "costs": costs, "is_building": builder.is_running}


class _Builder(Monitor):
    """A build takes the whole machine, so there is one at a time."""

    def __init__(self) -> None:
        self.is_running = self._is_stopped = False
        self.finished = 0
        self._share = 0.0
        self._failure: Wording = ""
        self._lock = threading.Lock()

    def view(self) -> View:
        return {"is_running": self.is_running, "share": self._share, "failure": self._failure}

    def start(self, game: AnyGame) -> View:
        if not (tables := tables_for(game, self)):
            raise LattjoError(Message("there are no tables for these rules"))
        with self._lock:
            if not self.is_running:
                self.is_running, self._is_stopped, self._share, self._failure = True, False, 0, ""
                threading.Thread(target=self._build, args=[tables], daemon=True).start()
        return self.view()

    def stop(self) -> View:
        self._is_stopped = True
        return self.view()

    def _build(self, tables: Tables) -> None:
        try:
            tables.build(cores(), default_memory())
        except LattjoError as error:
            self._failure = "" if self._is_stopped else error.message
        finally:
            self.finished, self.is_running = self.finished + 1, False

    def progress(self, doing: str, done: float = 0, total: float | None = None) -> None:
        if self._is_stopped:
            raise OutOfBudget
        self._share = done / total if total else self._share


builder = _Builder()
