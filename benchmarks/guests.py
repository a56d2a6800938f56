"""How soon a move reaches the other devices, with 12 games and 30 devices, while a bot thinks."""

import http.client
import json
import random
import subprocess
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import quantiles
from typing import Any
from urllib.parse import urlsplit

from benchmarks.measuring import LATTJO, Result, at_most

_TABLES = [("morris", 2)] * 4 + [("halma", 2), ("halma", 3), ("halma", 3), ("halma", 6)]
_TABLES += [("race", 2), ("race", 2)]
_AGAINST_BOTS, _WATCHERS, _SECONDS, _PAUSE = ("halma", "morris"), 2, 40, 1.0


class _Device:
    """It asks as the page does, and moves about a second after its turn has come."""

    def __init__(self, link: str, sent: dict[object, float], delays: list[float]) -> None:
        parts = urlsplit(link)
        self._connection = http.client.HTTPConnection(parts.netloc)
        self._root, self._secret = parts.query.removeprefix("token="), f"{id(self):020}"
        self._sent, self._delays, self.view = sent, delays, dict[str, Any]()

    def ask(self, path: str, since: int = 0, **data: object) -> dict[str, Any]:
        url = f"/{self._root}/{path}?device={self._secret}&lang=de&since={since}"
        self._connection.request(
            "POST" if data else "GET", url, (data and json.dumps(data)) or None
        )
        answer: dict[str, Any] = json.load(self._connection.getresponse())
        assert "error" not in answer or answer["is_stale"], answer
        self.view = answer if "id" in answer else self.view
        return answer

    def act(self, action: str, **data: object) -> dict[str, Any]:
        return self.ask(
            f"boards/{self.view['id']}/{action}", revision=self.view["revision"], **data
        )

    def play(self, until: float, pause: float) -> None:
        lots = random.Random(self.ask(f"boards/{self.view['id']}")["position"])
        while time.perf_counter() < until and not self.view["is_over"]:
            was = self.view
            if was["moves"] or was["can_roll"]:
                time.sleep(pause * 2 * lots.random())
                self._sent[was["id"], len(was["outline"])] = time.perf_counter()
                self.act("move", move=lots.choice(was["moves"])["token"] if was["moves"] else "1")
                continue
            self.ask(f"boards/{was['id']}", was["version"])
            for ply in range(len(was["outline"]), len(self.view["outline"])):
                if sent := self._sent.get((was["id"], ply)):
                    self._delays.append(1000 * (time.perf_counter() - sent))


def _seated(link: str, delays: list[float]) -> Iterator[tuple[_Device, float]]:
    sent: dict[object, float] = {}
    for at, (game, players) in enumerate(_TABLES):
        rules = {"halma": {"players": str(players), "pieces": "10"}, "race": {}}.get(game, {})
        seats = [{"player": "human"}, *[{"player": "elsewhere"}] * (players - 1)]
        board = (host := _Device(link, sent, delays)).ask(
            "games", game=game, rules=rules, seats=seats
        )
        code = host.act("invitation")["link"].rpartition("=")[2]
        for seat in range(2, players + 1 + (at < _WATCHERS)):
            (guest := _Device(link, sent, delays)).ask(f"boards/{board['id']}/join", code=code)
            if seat <= players:
                guest.act("sit", seat=seat)
            yield guest, _PAUSE
        yield host, _PAUSE
    for game in _AGAINST_BOTS:
        device = _Device(link, sent, delays)
        device.ask("games", game=game, seats=[{"player": "human"}, {"player": "8"}])
        yield device, 0


def measure(folder: Path) -> Iterator[Result]:
    command = [LATTJO, "serve", "--port", "0", "--no-open", "--host", "127.0.0.2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as server:
        try:
            _, link = (server.stdout.readline().strip() for _ in range(2))
            devices, until = list(_seated(link, delays := [])), time.perf_counter() + _SECONDS
            threads = [
                threading.Thread(target=it.play, args=[until, pause]) for it, pause in devices
            ]
            for thread in threads:
                thread.start()
            for thread in threads:
                thread.join()
        finally:
            server.kill()
    what = f"a move reaches the others of {len(devices)} devices, 95th percentile of {len(delays)}"
    yield at_most(what, quantiles(delays, n=20)[-1], 300, "ms")
