"""What one guest may use, and what all may use together, since a device is only a secret."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from werkzeug.exceptions import TooManyRequests

from lattjo_cli.core.errors import LattjoError
from lattjo_cli.core.messages import Message
from lattjo_cli.web.guests import OWNER


class Most(NamedTuple):
    each: int
    together: int


REQUESTS_A_SECOND, REQUESTS_AT_ONCE, SEARCHES = Most(40, 600), Most(16, 112), Most(3, 6)
DISK = Most(4 << 20, 64 << 20)
LARGEST_REQUEST, LARGEST_FILE, UNFINISHED_BOARDS, BLANK_BOARDS = 64 << 10, 128 << 10, 60, 4
_SECONDS_OF_A_BURST, _SECONDS_FOR_A_SLOT, _LEAST_SIZE = 10, 2, 4096
_ALL = "all"

_TOO_FAST = Message("this device asks too much at once; wait a moment")
_BUSY = Message("the computer has too many searches to do; try again in a moment")
_FULL = Message("there is no more room for guests' games; ask the owner of the computer")
_TOO_LONG = Message("this record is as long as a guest's may be")
_TOO_MANY = Message(
    "you have {n} unfinished board; finish it, or remove it on the first page",
    "you have {n} unfinished boards; finish one, or remove one on the first page",
)


class _Slots:
    """So many things at once."""

    def __init__(self, most: Most) -> None:
        self._most, self._used, self._lock = most, Counter[str](), threading.Condition()

    def take(self, device: str, seconds: float = 0) -> bool:
        def has_room() -> bool:
            return self._used[device] < self._most.each and self._used.total() < self._most.together

        with self._lock:
            if is_taken := self._lock.wait_for(has_room, seconds):
                self._used[device] += 1
            return is_taken

    def give_back(self, device: str) -> None:
        with self._lock:
            self._used -= Counter([device])
            self._lock.notify_all()


class Limits:
    def __init__(self) -> None:
        self.requests, self._searches = _Slots(REQUESTS_AT_ONCE), _Slots(SEARCHES)
        self._paid_until: dict[str, float] = {}
        """Each request costs time, of which a device may owe a burst's worth."""
        self._lock = threading.Lock()

    def begin_request(self, device: str) -> None:
        """Unless it raises, the device must give a slot of `requests` back."""
        with self._lock:
            now = time.perf_counter()
            owing = self._paid_until = {it: at for it, at in self._paid_until.items() if at > now}
            if max(owing.get(device, 0), owing.get(_ALL, 0)) > now + _SECONDS_OF_A_BURST:
                raise TooManyRequests(_TOO_FAST)  # type: ignore[arg-type]
            for payer, rate in zip((device, _ALL), REQUESTS_A_SECOND, strict=True):
                owing[payer] = owing.get(payer, now) + 1 / rate
        if not self.requests.take(device):
            raise TooManyRequests(_TOO_FAST)  # type: ignore[arg-type]

    @contextmanager
    def searching(self, device: str) -> Iterator[None]:
        if device != OWNER and not self._searches.take(device, _SECONDS_FOR_A_SLOT):
            raise LattjoError(_BUSY)
        try:
            yield
        finally:
            self._searches.give_back(device)


def check_new_board(unfinished: int, own_size: int, size_of_all: int) -> None:
    if unfinished >= UNFINISHED_BOARDS:
        raise LattjoError(_TOO_MANY.of(n=unfinished))
    if own_size >= DISK.each or size_of_all >= DISK.together:
        raise LattjoError(_FULL)


def check_file(size: int) -> None:
    if size >= LARGEST_FILE:
        raise LattjoError(_TOO_LONG)


def on_disk(size: int) -> int:
    return size and max(size, _LEAST_SIZE)
