import json
import socket
import threading
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import pytest

import lattjo_cli
from lattjo_cli.core.errors import LattjoError
from lattjo_cli.jobs.serve import ServeSpec
from lattjo_cli.play import timer
from lattjo_cli.play.session import GameSession
from lattjo_cli.storage.locks import FileLock
from lattjo_cli.web import library, limits, network, session
from lattjo_cli.web.server import Server
from lattjo_cli.web.values import Values
from tests.web.conftest import Client


def stop(owner):
    owner.library.close()
    owner.library.guests.close()


@pytest.fixture
def start(client):
    """Each call starts a sharing server anew in the one folder, and gives its owner."""
    started = []

    def start_anew():
        for old in started:
            stop(old)
        started.append(Client.of_a_new_server(is_shared=True))
        return started[-1]

    yield start_anew
    stop(started[-1])


def invited(host, name, seat=None):
    link = host.post(f"boards/{host.view['id']}/invitation")["link"]
    guest = host.guest(name)
    guest.post(f"boards/{host.view['id']}/join", code=link.rpartition("=")[2])
    if seat:
        assert "error" not in guest.act("sit", seat=seat, name=name)
    return guest


def act(device, action, **data):
    """Its error, if it is refused."""
    device.look()
    return device.act(action, **data).get("error")


# Who gets an answer: the owner, the guest in the seat to move, another guest, or a stranger.
OWNER, SEATED, ANY_GUEST = {"owner"}, {"owner", "seated"}, {"owner", "seated", "other"}
MORRIS, PEOPLE = {"game": "morris"}, {"seats": [{"player": "human"}] * 2}
ROUTES = [
    ("GET", "assets/main.js", None, ANY_GUEST),
    ("GET", "welcome", None, ANY_GUEST),
    ("GET", "home", None, ANY_GUEST),
    ("GET", "saved", None, ANY_GUEST),
    ("POST", "setup", {"draft": MORRIS}, ANY_GUEST),
    ("POST", "primer", {"game": "race"}, ANY_GUEST),
    ("POST", "games", MORRIS | PEOPLE, ANY_GUEST),
    ("POST", "analyses", MORRIS, ANY_GUEST),
    ("POST", "puzzles", {"game": "solitaire", "rules": {"board": "triangle5"}}, ANY_GUEST),
    ("GET", "boards/{board}", None, SEATED),
    ("GET", "boards/{board}/record", None, SEATED),
    ("GET", "boards/{board}/sheet", None, SEATED),
    ("POST", "boards/{board}/analysis", {}, SEATED),
    ("POST", "boards/{board}/invitation", {}, SEATED),
    ("POST", "boards/{board}/join", {"code": "wrong"}, SEATED),
    ("POST", "boards/{board}/leave", {}, ANY_GUEST),
    ("POST", "boards/{board}/move", {"move": "d6"}, {"seated"}),
    ("POST", "boards/{board}/draw", {}, {"seated"}),
    ("POST", "boards/{board}/resign", {}, SEATED),
    ("POST", "boards/{board}/undo", {}, OWNER),
    ("POST", "boards/{board}/answer", {"accepts": True}, set()),
    ("POST", "boards/{board}/sit", {"seat": 2}, {"seated"}),
    ("POST", "boards/{board}/free", {"seat": 1}, OWNER),
    ("POST", "boards/{board}/free", {"seat": 2}, SEATED),
    ("GET", "boards/{source}.1", None, OWNER),
    ("GET", "link", None, OWNER),
    ("POST", "link/end", {}, OWNER),
    ("GET", "tables", None, OWNER),
    ("POST", "tables", {"game": "morris", "rules": {"pieces": "3"}}, OWNER),
    ("POST", "tables/stop", {}, OWNER),
    ("POST", "records", "1. d2 *", OWNER),
    ("GET", "collections/{source}", None, OWNER),
    ("GET", "collections/{source}/text", None, OWNER),
]


def test_every_route_in_every_role(start):
    owner, reached, is_spent = start(), set(), True
    source = owner.paste("1. d2 *")["source"]
    for method, route, body, allowed in ROUTES:
        for role in ("stranger", "other", "seated", "owner"):
            if is_spent:
                board = owner.new("morris", "human", "elsewhere")["id"]
                owner.play("d2")
                seated = invited(owner, f"seated {board}", 2)
            device = {"owner": owner, "seated": seated}.get(role) or owner.guest(f"other {board}")
            device.token = "x" * 22 if role == "stranger" else device.token
            path = route.format(board=board, source=source)
            sent = body | {"revision": seated.view["revision"]} if isinstance(body, dict) else body
            response = device.fetch(
                path, method, data=sent if isinstance(sent, str) else json.dumps(sent)
            )
            is_answered = response.status_code == 200 and "error" not in (response.json or {})
            assert is_answered == (role in allowed), (route, role, response.text[:200])
            assert role != "stranger" or response.status_code == 403
            is_spent = is_answered and method == "POST" and route.startswith(("boards", "link"))
        reached.add(owner.app.url_map.bind("").match(f"/t/{path}", method)[0])
    assert reached | {"page.first_page"} == owner.app.view_functions.keys()


def test_a_guest_sees_no_other_game_and_no_file(start):
    owner = start()
    private = owner.new("morris", "human", "human")["id"]
    owner.play("d2")
    anna, ben = owner.guest("anna"), owner.guest("ben")
    anna.new("race", "human", "human")
    assert anna.act("roll")["file"] is None
    assert [it["id"] for it in anna.send("saved")["rows"]] == [anna.view["id"]]
    assert ben.send("saved") == {"rows": [], "found": 0} and owner.send("saved")["found"] == 2
    assert ben.send(f"boards/{private}") == ben.send("boards/none")
    assert owner.set_up("morris")["tables"] and not ben.set_up("morris")["tables"]
    assert "at least one person" in ben.new("morris", "1", "1")["error"]


def test_a_seat_is_its_devices_through_a_restart_until_it_is_freed(start):
    owner = start()
    owner.new("morris", "elsewhere", "elsewhere")
    anna, ben, watcher = invited(owner, "anna", 1), invited(owner, "ben", 2), invited(owner, "w")
    assert "someone else" in act(watcher, "sit", seat=1)
    assert act(ben, "move", move="d2") == act(owner, "move", move="d2") == "it is not your turn"
    assert not act(anna, "move", move="d2") and not anna.view["moves"]
    view, owner = owner.view, start()
    anna, ben, watcher = map(owner.guest, ("anna", "ben", "w"))
    owner.view = anna.view = ben.view = watcher.view = view
    assert act(anna, "move", move="d6") and not act(ben, "move", move="d6")
    assert [it["state"] for it in anna.look()["table"]["seats"]] == ["yours", "here"]
    assert act(watcher, "free", seat=1) and not act(owner, "free", seat=1)
    assert act(anna, "move", move="f4") and not act(ben, "sit", seat=1)
    ben.play("f4 b4")
    assert (
        '[Player1 "anna"]' in ben.record and Path(".lattjo-guests.json").stat().st_mode & 0o77 == 0
    )


def test_who_is_connected(start, monkeypatch):
    owner = start()
    owner.new("morris", "human", "elsewhere")
    invited(owner, "anna", 2).look(), invited(owner, "w").look()
    assert (owner.look()["table"]["seats"][1]["state"], owner.view["table"]["watchers"]) == (
        "here",
        1,
    )
    monkeypatch.setattr(session, "_SECONDS_UNTIL_GONE", 0)
    assert (owner.look()["table"]["seats"][1]["state"], owner.view["table"]["watchers"]) == (
        "away",
        0,
    )


def test_undo_needs_the_consent_of_every_other_device(start):
    owner = start()
    owner.new("race", "human", "elsewhere", "elsewhere", "elsewhere", rules={"players": "4"})
    anna, ben = invited(owner, "anna", 2), invited(owner, "ben", 3)
    assert not (
        act(ben, "sit", seat=4) or act(owner, "move", move="1") or act(anna, "move", move="2")
    )
    assert "no move of yours" in act(ben, "undo")
    assert not act(owner, "undo") and act(owner, "answer", accepts=True) and act(ben, "roll")
    assert not act(anna, "answer", accepts=True) and not act(ben, "answer", accepts=False)
    assert owner.look()["turn"] == 3 and "would rather play on" in owner.view["notice"]
    assert (
        not (act(owner, "undo") or act(owner, "answer", accepts=False)) and not owner.view["offer"]
    )
    assert not (act(owner, "undo") or act(ben, "answer", accepts=True)) and ben.view["turn"] == 3
    assert not act(anna, "answer", accepts=True) and anna.view["turn"] == 1


def test_only_the_asked_seat_takes_a_draw_and_anyone_may_resign_out_of_turn(start):
    owner = start()
    owner.new("morris", "human", "elsewhere")
    anna = invited(owner, "anna", 2)
    assert not act(anna, "resign") and '"anna resigned"' in anna.record
    assert not (act(anna, "undo") or act(owner, "answer", accepts=True) or act(owner, "draw"))
    assert act(owner, "answer", accepts=True) and not act(anna, "answer", accepts=True)
    assert anna.movetext == "1/2-1/2"


def test_a_finished_game_opens_as_the_guests_own_copy(start):
    anna = start().guest("anna")
    game = anna.new("morris", "human", "human")["id"]
    anna.play("d2")
    anna.act("resign")
    anna = start().guest("anna")
    view = anna.send(f"boards/{game}")
    assert (view["kind"], "source" in view, anna.movetext) == ("analysis", False, "1. d2 1-0")


def test_a_guests_copy_neither_shows_nor_disturbs_the_owners_analysis(start):
    owner = start()
    game = owner.new("morris", "human", "elsewhere")["id"]
    owner.play("d2")
    assert not act(invited(owner, "anna", 2), "resign")
    owner = start()
    owner.send(f"boards/{game}")
    owner.comment("private")
    before = owner.act("go", way="first")
    assert "private" not in json.dumps(owner.guest("anna").send(f"boards/{game}"))
    assert owner.look() == before


def test_a_watcher_neither_ends_a_question_nor_signs_a_finished_game(start):
    owner = start()
    board = owner.new("morris", "human", "elsewhere")["id"]
    invited(owner, "anna", 2)
    assert not act(owner, "draw")
    invited(owner, "w").post(f"boards/{board}/leave")
    assert owner.look()["offer"]
    assert not (act(owner, "resign") or act(owner, "free", seat=2))
    assert act(invited(owner, "w"), "sit", seat=2, name="w") == "the game is over"


def test_a_guest_is_not_told_which_file_holds_a_bot_up(start, monkeypatch):
    thinks = threading.Event()
    monkeypatch.setattr(GameSession, "thinker", lambda *_: lambda: thinks.wait(30))
    anna = (owner := start()).guest("anna")
    owner.view = anna.new("race", "1", "human")
    with closing(FileLock(owner.library.board(anna.view["id"]).file.path)):
        thinks.set()
        while not anna.view["notice"]:
            anna.send(f"boards/{anna.view['id']}?since={anna.view['version']}")
        assert ".txt" in owner.look()["notice"] and ".txt" not in anna.view["notice"]
        stop(owner)


def test_a_board_that_is_on_a_screen_stays_open(start, monkeypatch):
    monkeypatch.setattr(library, "_MOST_OPEN", 1)
    monkeypatch.setattr(session, "_SECONDS_UNTIL_GONE", 1000)
    anna = (owner := start()).guest("anna")
    anna.post("analyses", game="race")
    anna.look()
    owner.post("analyses", game="race")
    assert "error" not in anna.look()


def test_perfect_is_offered_to_a_guest_only_where_it_can_play(start):
    anna = (owner := start()).guest("anna")
    players = dict(anna.set_up("morris")["players"])
    assert "perfect" not in players and players["8"] == "Level 8 (hard)"
    assert "perfect" in dict(anna.set_up("morris", rules={"pieces": "3"})["players"])
    assert "Building them takes" in owner.new("morris", "human", "perfect")["error"]


def test_a_child_may_leave_many_games_unfinished(start):
    anna = start().guest("anna")
    for _ in range(12):
        assert "error" not in anna.new("race", "human", "human")
        anna.play("1")


def test_ending_the_links_shuts_every_guest_out(start):
    owner = start()
    board = owner.new("morris", "human", "elsewhere")["id"]
    anna, old = invited(owner, "anna", 2), owner.post(f"boards/{board}/invitation")["link"]
    assert anna.token not in owner.post("link/end")["link"]
    assert anna.fetch("home", "GET").status_code == 403
    assert owner.look()["table"]["seats"][1]["state"] == "free"
    assert "error" in start().guest("anna").post(
        f"boards/{board}/join", code=old.rpartition("=")[2]
    )


def test_without_sharing_the_owner_has_every_seat(start):
    owner = start()
    view = owner.new("morris", "elsewhere", "elsewhere")
    stop(owner)
    alone = Client.of_a_new_server()
    assert alone.send(f"boards/{view['id']}")["table"] is None
    alone.play("d2 d6")
    assert "error" in alone.new("morris", "human", "elsewhere") and "error" in alone.send("link")


class Time:
    now = 0.0

    def perf_counter(self):
        return self.now


def test_the_clock(start, monkeypatch):
    monkeypatch.setattr(timer, "time", time := Time())
    owner = start()
    assert "as in 5+3" in owner.new("morris", "human", "human", clock="5:3")["error"]
    view = owner.new("morris", "human", "human", clock="5 + 3")
    for move, seconds in [("d2", 1000), ("d6", 1000), ("f4", 10), ("b4", 20)]:
        time.now += seconds
        owner.play(move)
    assert (owner.view["clocks"], owner.view["running"]) == ([293, 283], 1)
    owner = start()
    owner.library.board(view["id"])
    time.now += 1000
    assert owner.send(f"boards/{view['id']}")["clocks"] == [293, 283]
    owner.act("free", seat=2)
    time.now += 1000
    assert owner.act("sit", seat=2)["clocks"] == [293, 283]
    time.now += 293
    assert "error" in owner.act("move", move="f2")
    owner.library.reseat()
    while not owner.view["is_over"]:
        owner.send(f"boards/{view['id']}?since={owner.view['version']}")
    assert owner.view["notice"] == "White ran out of time" and not owner.view["can_undo"]
    assert lattjo_cli.parse_record(owner.record).result == "0-1"


def test_a_question_costs_only_the_askers_time(start):
    owner = start()
    owner.new("morris", "human", "elsewhere", clock="5")
    anna = invited(owner, "anna", 2)
    assert not (act(owner, "move", move="d2") or act(anna, "move", move="d6"))
    assert not act(anna, "undo") and anna.view["running"] is None
    assert not (act(owner, "answer", accepts=False) or act(owner, "draw"))
    assert owner.view["running"] == 1


def test_a_guests_boards_and_disk_are_limited(start, monkeypatch):
    anna = (owner := start()).guest("anna")
    monkeypatch.setattr(limits, "UNFINISHED_BOARDS", 10)
    for game in ["solitaire"] + ["race"] * limits.BLANK_BOARDS:
        anna.post("analyses", game=game)
    assert [it.game.name for it in owner.library._boards.values()] == ["race"] * 4
    for _ in range(limits.UNFINISHED_BOARDS):
        anna.new("morris", "human", "human")
        anna.play("d2")
    assert "10 unfinished boards" in anna.post("analyses", game="race")["error"]
    anna.post(f"boards/{anna.view['id']}/leave")
    assert "id" in anna.post("analyses", game="race") and owner.send("saved")["found"] == 10
    monkeypatch.setattr(limits, "LARGEST_FILE", 1000)
    anna.comment("long " * 200)
    assert "as long as" in anna.act("roll")["error"]
    assert anna.fetch("setup", "POST", data=" " * 70_000).status_code == 413
    anna.post(f"boards/{anna.view['id']}/leave")
    for most, is_ben_refused in [
        (limits.Most(40_000, 10**6), False),
        (limits.Most(10**6, 40_000), True),
    ]:
        monkeypatch.setattr(limits, "DISK", most)
        assert "no more room" in anna.post("analyses", game="race")["error"]
        assert ("error" in owner.guest("ben").post("analyses", game="race")) == is_ben_refused
    assert "id" in owner.post("analyses", game="race")


def test_a_guests_requests_are_limited(start, monkeypatch):
    monkeypatch.setattr(limits, "time", time := Time())
    monkeypatch.setattr(limits, "REQUESTS_A_SECOND", limits.Most(1, 2))
    owner = start()

    def answered(device):
        return sum(device.fetch("saved", "GET").status_code == 200 for _ in range(15))

    assert [answered(it) for it in (*map(owner.guest, "abc"), owner)] == [11, 10, 0, 15]
    assert "wait a moment" in owner.guest("a").fetch("saved", "GET").json["error"]
    time.now += 3
    assert answered(owner.guest("a")) == 3


def test_a_guests_searches_are_limited(start, monkeypatch):
    monkeypatch.setattr(limits, "_SECONDS_FOR_A_SLOT", 0)
    entered, done = threading.Semaphore(0), threading.Event()
    monkeypatch.setattr(
        "lattjo_cli.web.routes.primer", lambda _: entered.release() or (done.wait() and {})
    )
    anna = (owner := start()).guest("anna")
    anna.post("analyses", game="race")
    with ExitStack() as stack:
        for _ in range(limits.SEARCHES.each):
            thread = threading.Thread(target=anna.post, args=["primer"], kwargs={"game": "race"})
            thread.start()
            stack.callback(thread.join)
            entered.acquire()
        stack.callback(done.set)
        assert "too many searches" in anna.act("values")["error"] and "id" in anna.act("roll")
        owner.guest("ben").post("analyses", game="race")
    assert "odds" in anna.act("values")


def test_a_search_ends_when_its_page_is_left(start, monkeypatch):
    stopped = []
    monkeypatch.setattr(Values, "odds", lambda *it: stopped.append(it[-1].is_stopped()) or {})
    anna = start().guest("anna")
    view = anna.post("analyses", game="race")
    for has_left in (False, True):
        page = {"waitress.client_disconnected": partial(bool, has_left)}
        anna.send(f"boards/{view['id']}/exact", json=view, environ_overrides=page)
    assert stopped == [False, True]


def test_a_named_host_has_its_checks_and_keeps_its_link(serve, lattjo):
    server = serve("--host", "127.0.0.2")
    origin, _, key = server.link.partition("/?token=")

    def status(token=key, **headers):
        return server.request("GET", f"/?token={token}", at="127.0.0.2", **headers)[0]

    assert origin == f"http://127.0.0.2:{server.port}" and status() == status(Origin=origin) == 200
    assert status("x") == status(Origin="http://other.test") == 403
    assert (
        status(Host=f"127.0.0.3:{server.port}") == status(Host=f"other.test:{server.port}") == 403
    )
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.3", server.port))
    assert "shares this folder already" in lattjo("serve", "--host", "127.0.0.2").err
    server.process.kill()
    assert "▀" in server.process.stderr.read().decode()
    assert serve("--host", "127.0.0.2").link == server.link


def test_share_looks_the_home_address_up(client, monkeypatch):
    monkeypatch.setattr(network, "_routed_address", lambda: "127.0.0.2")
    server = Server(ServeSpec(share=True, port=0))
    assert server.link.startswith("http://127.0.0.2:") and "127.0.0.1" in server.address
    server.close()
    monkeypatch.setattr(network, "_routed_address", lambda: "8.8.8.8")
    with pytest.raises(LattjoError, match="not one of a home network"):
        network.home_address()


@pytest.mark.parametrize("text", ["{", "[]", '{"version": 2}', '{"version": 1, "key": 1}'])
def test_a_damaged_list_of_guests_is_named_and_kept(lattjo, text):
    Path(".lattjo-guests.json").write_text(text)
    assert "delete it" in lattjo("serve", "--host", "127.0.0.2").err
    assert Path(".lattjo-guests.json").read_text() == text
