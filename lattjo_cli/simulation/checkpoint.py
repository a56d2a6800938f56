"""A run's output on disk, from which a run resumes after Ctrl-C, a kill or a full disk.

The checkpoint is one JSON object, replaced whole. Records gather in a spool beside it, and the
checkpoint says how many of the spool's bytes belong to the games that it has counted.
"""

import json
import os
import shutil
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, BinaryIO

from lattjo_cli.analysis.tally import Tally, as_count
from lattjo_cli.core.errors import FileError, LattjoError
from lattjo_cli.simulation.identity import (
    fingerprint,
    games_stored,
    lacks_trials,
    why_not_extended,
)
from lattjo_cli.simulation.output import RunOutput
from lattjo_cli.simulation.run import Run
from lattjo_cli.storage.input import STANDARD_STREAM
from lattjo_cli.storage.locks import FileLock
from lattjo_cli.storage.output import Replacement, hidden_beside, replace_file, writing

FORMAT = "lattjo checkpoint"
VERSION = 4
_SECONDS_BETWEEN_SAVES = 0.5
_LARGEST = 1 << 30
_NO_GAMES = {"tallies": [], "bytes": 0, "records_crc32": 0, "finished": False}


def _checksum(state: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(state, sort_keys=True).encode())


def _checked(state: dict[str, Any]) -> dict[str, Any]:
    """A right checksum doesn't prove that lattjo wrote it."""
    counts = {name: as_count(state[name]) for name in ("seed", "bytes", "records_crc32")}
    tallies = [Tally.from_data(dict(each)).as_data() for each in state["tallies"]]
    # Version 1 doesn't say how many games were asked for, but a finished run shows it.
    games = list(map(as_count, state.get("games") or [each["games"] for each in tallies]))
    return {**state, **counts, "job": state["job"], "tallies": tallies, "games": games}


def _read_state(path: str) -> dict[str, Any] | None:
    try:
        with open(path, "rb") as file:
            content = file.read(_LARGEST) if file.peek(1)[:1] == b"{" else file.read(1)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise FileError(f"can't read {path}: {error.strerror}") from None
    if not content:
        return None
    try:
        stored = json.loads(content)
        if stored["format"] == FORMAT and as_count(stored["version"]) > VERSION:
            raise FileError(f"{path} is a checkpoint of a newer lattjo; upgrade to resume it")
        if stored["format"] == FORMAT and stored["crc32"] == _checksum(stored["state"]):
            return _checked(stored["state"]) | {"version": stored["version"]}
    except (ValueError, KeyError, TypeError, RecursionError):
        pass
    raise FileError(f"{path} is no checkpoint, or is damaged; name another file")


def _blocks(path: str, size: int) -> Iterator[bytes]:
    with open(path, "rb") as file:
        while block := file.read(min(size, 1 << 20)):
            size -= len(block)
            yield block


class Checkpoint(RunOutput):
    def __init__(
        self,
        path: str,
        planned: Callable[[int], list[Run]],
        seed: int,
        records: str | None,
        print_records: Callable[[bytes], None],
    ) -> None:
        """`planned` gives the rows under a seed. `seed` is for a run with nothing to resume."""
        self._path, self._records, self._print = path, records, print_records
        self._spool_path = hidden_beside(path, ".lattjo-spool")
        self._spool: BinaryIO | None = None
        self._unsaved: dict[str, Any] | None = None
        self._lock = FileLock(path)
        try:
            self._resume(planned, seed)
        except BaseException:
            self.close()
            raise

    def _resume(self, planned: Callable[[int], list[Run]], seed: int) -> None:
        stored = _read_state(self._path)
        runs = planned(stored["seed"] if stored else seed)
        asked = {"job": fingerprint(runs, VERSION), "games": [run.games for run in runs]}
        state: dict[str, Any] = stored or asked | {"seed": seed} | _NO_GAMES
        self._state, games = state, games_stored(runs, stored) if stored else state["games"]
        is_extended = games != asked["games"]
        if games is None:
            raise LattjoError(
                f"{self._path} is the checkpoint of another job: its rules, seed, options, bots or "
                "their code differ, or it has more games; remove it, or name another file"
            )
        if is_extended and (cause := why_not_extended(runs, games)):
            self.remark = f"the games of {self._path} are played again, as {cause}"
        if state.get("version", VERSION) <= 2:
            state["old_bots"] = True
        self.has_old_bots = bool(state.get("old_bots"))
        if lacks_trials(runs, state.pop("version", VERSION)):
            self.remark = (
                f"the games of {self._path} are played again, as an older lattjo did not keep "
                "which of them share an opening"
            )
        if self.remark:
            state |= _NO_GAMES
        state |= asked
        if self._records and self._records != STANDARD_STREAM:
            Replacement(self._records).discard()
        is_delivered = self._records not in (None, STANDARD_STREAM) and self._is_delivered()
        if is_delivered and is_extended:
            state["finished"] = is_delivered = False
            with writing(self._spool_path):
                shutil.copyfile(str(self._records), self._spool_path)
        if self._records and not is_delivered:
            if not self._holds_records(self._spool_path):
                # The games are a function of the seed, so lost records are only played again.
                state |= _NO_GAMES
            with writing(self._spool_path):
                self._spool = open(self._spool_path, "ab")  # noqa: SIM115 - closed by close
                self._spool.truncate(state["bytes"])
        self.seed = state["seed"]
        self.games_so_far = sum(tally["games"] for tally in state["tallies"])
        self._save(state)

    def _is_delivered(self) -> bool:
        finished = self._state.get("finished") and not os.path.exists(self._spool_path)
        return bool(finished) and self._holds_records(str(self._records))

    def _holds_records(self, path: str) -> bool:
        checksum = size = 0
        with suppress(OSError):
            for block in _blocks(path, self._state["bytes"]) if os.path.isfile(path) else ():
                checksum, size = zlib.crc32(block, checksum), size + len(block)
        return (checksum, size) == (self._state["records_crc32"], self._state["bytes"])

    def tally(self, row: int) -> Tally:
        self._row, stored = row, self._state["tallies"]
        self._tally = Tally.from_data(stored[row]) if row < len(stored) else Tally()
        return self._tally

    def add(self, records: bytes) -> None:
        if self._spool:
            with writing(self._spool_path):
                self._spool.write(records)
        state, rows = self._state, self._state["tallies"]
        # One assignment, so that an interrupt finds the state before this chunk or after it.
        self._state = self._unsaved = state | {
            "tallies": [*rows[: self._row], self._tally.as_data(), *rows[self._row + 1 :]],
            "bytes": state["bytes"] + len(records),
            "records_crc32": zlib.crc32(records, state["records_crc32"]),
            "finished": False,
        }
        if time.perf_counter() > self._next_save:
            self._save(self._state)

    def _save(self, state: dict[str, Any]) -> None:
        began = time.perf_counter()
        if self._spool:
            with writing(self._spool_path):
                self._spool.flush()
                os.fsync(self._spool.fileno())
        stored = {"format": FORMAT, "version": VERSION, "crc32": _checksum(state), "state": state}
        replace_file(self._path, json.dumps(stored).encode() + b"\n")
        # A tournament's tally grows with its openings, and saving must not crowd out playing.
        pause = max(_SECONDS_BETWEEN_SAVES, 10 * (time.perf_counter() - began))
        self._unsaved, self._next_save = None, time.perf_counter() + pause

    def finish(self) -> None:
        self._save(self._state | {"finished": True})
        if not self._spool or not self._records:
            return
        blocks = _blocks(self._spool_path, self._state["bytes"])
        with writing(self._records):
            if self._records == STANDARD_STREAM:
                for block in blocks:
                    self._print(block)
            else:
                with Replacement(self._records) as target:
                    for block in blocks:
                        target.write(block)
                    target.commit()
            self._spool.close()
            os.remove(self._spool_path)

    def close(self) -> None:
        with suppress(FileError):
            if self._unsaved:
                self._save(self._unsaved)
        with suppress(OSError):
            if self._spool:
                self._spool.close()
        self._lock.close()
