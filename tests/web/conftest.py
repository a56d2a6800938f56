import http.client
import json
import os
import re
from contextlib import ExitStack
from functools import cached_property
from urllib.parse import parse_qsl, urlsplit

import pytest

from lattjo_cli.notation.detect.setups import Hints
from lattjo_cli.web import playing
from lattjo_cli.web.app import make_app
from lattjo_cli.web.guards import Guard
from lattjo_cli.web.guests import Guests
from lattjo_cli.web.library import Library
from tests.support import spawn
from tests.web.tab import SIZES, Tab


class Served:
    """A real server on the loopback address."""

    def __init__(self, process):
        self.process, self.address = process, process.stdout.readline().decode().strip()
        parts = urlsplit(self.address)
        self.port, self.token = parts.port, parts.query.removeprefix("token=")

    @cached_property
    def link(self):
        return self.process.stdout.readline().decode().strip()

    def request(self, method, path, body=None, at="127.0.0.1", **headers):
        connection = http.client.HTTPConnection(at, self.port, timeout=30)
        connection.request(method, path, body, headers)
        response = connection.getresponse()
        return response.status, response.read().decode(), response.headers

    def post(self, path, **data):
        return json.loads(self.request("POST", f"/{self.token}/{path}", json.dumps(data))[1])


@pytest.fixture
def serve(tmp_path):
    """Starts servers in an empty folder. None may print a traceback."""
    started = []
    with ExitStack() as stack:

        def start(*arguments):
            command = spawn("serve", "--port", 0, "--no-open", *arguments, cwd=tmp_path)
            started.append(stack.enter_context(command))
            stack.callback(started[-1].kill)
            return Served(started[-1])

        yield start
        for process in started:
            process.kill()
            assert b"Traceback" not in process.stderr.read()


class Client:
    """Asks the application in this process, and keeps the latest view of one board."""

    def __init__(self, library, app, secret=""):
        """With a secret it is a guest's device."""
        self.library, self.app, self.query = library, app, {"device": secret}
        self.token = library.guests.key if secret else "t"

    @classmethod
    def of_a_new_server(cls, is_shared=False):
        library = Library(os.getcwd(), guests := Guests(os.getcwd() if is_shared else None))
        return cls(library, make_app(library, Guard(80, "t", guests)))

    def guest(self, name):
        return Client(self.library, self.app, name.ljust(16))

    def fetch(self, path, method, **body):
        path, _, query = path.partition("?")
        query = self.query | dict(parse_qsl(query))
        client = self.app.test_client()
        return client.open(f"/{self.token}/{path}", method=method, query_string=query, **body)

    def look(self):
        return self.send(f"boards/{self.view['id']}")

    def send(self, path, **body):
        response = self.fetch(path, "POST" if body else "GET", **body)
        assert response.status_code == 200
        if "id" in (answer := response.json or {"text": response.text}):
            self.view = answer
        return answer

    def post(self, path, **data):
        return self.send(path, json=data)

    def new(self, game, *players, **start):
        return self.post("games", game=game, seats=[{"player": it} for it in players], **start)

    def paste(self, text):
        return self.send("records", data=text)

    def act(self, action, **data):
        data = {"revision": self.view["revision"], **data}
        return self.post(f"boards/{self.view['id']}/{action}", **data)

    def open(self, path):
        return self.send(f"boards/{self.library.open_file(str(path), Hints(), None).id}")

    def go(self, moves):
        """To the first node that these moves lead to, from the start."""
        self.act("go", way="first")
        self.play(moves)
        return self.view

    def comment(self, text):
        return self.act("comment", node=self.view["cursor"], was=self.view["comment"], text=text)

    def wait_for_bots(self):
        while self.view["awaits_bot"]:
            self.send(f"boards/{self.view['id']}?since={self.view['version']}")
        return self.view

    def set_up(self, game, *changes, **start):
        """Each change is its kind, name and text."""
        view = self.post("setup", draft={"game": game, **start})
        for change in changes:
            asked = dict(zip(("kind", "name", "text"), change, strict=False))
            view = self.post("setup", draft=view["draft"], change=asked)
        return view

    def play(self, moves):
        for move in moves.split():
            assert "error" not in self.act("move", move=move)

    @property
    def record(self):
        return self.send(f"boards/{self.view['id']}/record")["text"]

    @property
    def movetext(self):
        return " ".join(self.record.partition("\n\n")[2].split())


@pytest.fixture
def client(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for pause in ("_PAUSE", "_PAUSE_FOR_DIE"):
        monkeypatch.setattr(playing, pause, 0)
    yield (client := Client.of_a_new_server())
    client.library.close()


@pytest.fixture
def open_tab(browser):
    contexts, errors = [], []

    def open_one(address, size="desktop", **more):
        contexts.append(
            browser.new_context(
                viewport=size if isinstance(size, dict) else SIZES[size],
                has_touch=size == "phone",
                **{"reduced_motion": "reduce"} | more,
            )
        )
        page = contexts[-1].new_page()
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", errors.append)
        return Tab(page, address, size == "phone")

    # A failed request may be logged at any later time, so a test says which ones it expects.
    open_one.errors, open_one.expected = errors, "^$"
    yield open_one
    for context in contexts:
        page = context.pages[0]
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        context.close()
    assert not [it for it in errors if not re.search(open_one.expected, str(it))]
