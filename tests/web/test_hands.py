"""The page under hasty hands."""

import json
import re
import signal
import socket
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from playwright.sync_api import expect

from lattjo_cli.core import registry
from lattjo_cli.storage.locks import FileLock
from tests.support import read_one, spawn
from tests.web.conftest import Served

BRANCHED = "1. d2 d6 (1... f4 2. b4) (1... g7) (1... a1) 2. f2 *"
SEARCHES = re.compile(r"/(values|exact|graph|solve)\?")
OTHER_VALUES = {
    "morris": "pieces 4, flying false, double_mill two, protected never, repetition 3, "
    "quiet_limit 40, variant five, board six, mixed true, reclose false, full_board loss, "
    "endgame_limit 10, repetition_counts quiet",
    "halma": "players 3, pieces 3, size 5, corners ne,sw, blocking none, board square, hops long, "
    "leave_goal false, side_corners closed",
    "solitaire": "board french, lattice square, vacancy d1, finish a4, pattern cross",
    "race": "players 1, zones 4,2, die 4, bounce_hit knock_out, turn until_next_zone, gates stop, "
    "again 6",
}
# A question lies over other buttons.
_BUTTONS = """() => [...(document.querySelector(".question") ?? document.querySelector("main"))
    .querySelectorAll("button:not(.move, .choices *, [data-repeats])")]
    .filter((it) => it.checkVisibility())"""
_PLACE_OF_BUTTON = f"""(name) => {{
    const button = ({_BUTTONS})().find((it) => it.innerText === name);
    button.scrollIntoView({{ block: "nearest" }});
    const {{ x, y }} = button.getBoundingClientRect();
    return [x + 9, y + 9];
}}"""


def box(tab, selector):
    return tab.page.locator(selector).first.bounding_box()


def movetext(tab):
    text = tab.page.evaluate(
        "async () => (await fetch(document.querySelector('[download]').href)).text()"
    )
    return " ".join(text.partition("\n\n")[2].split())


@pytest.mark.parametrize("game", OTHER_VALUES)
def test_each_rule_field_gives_the_problem_that_solve_answers(serve, open_tab, lattjo, game):
    tab, values = (
        open_tab(serve().address),
        dict(it.split() for it in OTHER_VALUES[game].split(", ")),
    )
    page, asked = tab.page, []
    page.on("response", lambda it: "/analyses?" in it.url and asked.append(it))
    small = {"morris": {"pieces": "3"}, "race": {"zones": "3"}}.get(game, {})
    if game in ("morris", "halma"):
        page.route(SEARCHES, lambda it: it.fulfill(json={"error": "not needed"}))
    for name in registry.find(game).options:
        tab.go(f"setup/{game}?{'&'.join(map('='.join, small.items()))}")
        page.evaluate("document.querySelector('.rules details:last-child').open = true")
        field = page.locator(f"[name={name}]")
        is_list = field.evaluate("it => it.tagName") == "SELECT"
        field.select_option(values[name]) if is_list else field.fill(values[name])
        tab.press("Solve")
        page.wait_for_selector(".analysis")
        view, rules = asked[-1].json(), json.dumps(small | {name: values[name]})
        limit = ["--time", 5] if game in ("solitaire", "race") else ["--nodes", 50]
        row = lattjo("solve", game, "--rules", rules, *limit, "--format", "json").row
        game_of_record = read_one(view["record"]).game
        assert view["position"] == row["position"]
        assert game_of_record.options == registry.load_game(game, json.loads(rules)).options
        if game == "solitaire":
            tab.shows(
                ".report", "This can be won" if row["status"] == "solved" else "This can't be won"
            )
        elif game == "race":
            tab.shows(".odds", f"{100 * row['win_probability'][0]:.1f}%")


def test_solve_waits_for_a_typed_field_and_not_past_a_refused_one(serve, open_tab):
    tab = open_tab(serve().address + "#setup/morris")
    page = tab.page
    page.get_by_label("In hand: White").fill("8")
    tab.pick("a1")
    expect(page.locator("[name=position]")).to_have_value("a1/- 1 7,9")
    page.locator("[name=position]").fill("zz")
    tab.press("Play")
    tab.shows(".toast", "The position is wrong")
    expect(page.locator("[name=position]")).to_have_attribute("aria-invalid", "true")
    assert "#setup" in page.url
    tab.press("Undo")
    page.locator("[name=variant]").select_option("six")
    tab.shows(".message", "back at the start")
    page.reload()
    tab.press("Undo")
    expect(page.locator("[name=position]")).to_have_value("a1/- 1 7,9")


def test_a_double_click_on_any_button_counts_once(serve, open_tab):
    server = serve()
    tab = open_tab(server.address)
    page, sent = tab.page, []
    page.on(
        "request", lambda it: it.method == "POST" and sent.append(Path(urlsplit(it.url).path).name)
    )
    page.context.grant_permissions(["clipboard-write"])
    # Two clicks are a double click however slow the machine is, and no search or sheet is needed.
    page.evaluate("performance.now = () => 0; window.open = () => null; null")
    page.route(SEARCHES, lambda it: it.fulfill(json={"error": "not needed"}))

    def after(view, *actions):
        for action in actions:
            path = f"boards/{view['id']}/{action if action == 'draw' else 'move'}"
            view = server.post(path, revision=view["revision"], move=action)
        return f"board/{view['id']}"

    def game(name, **rules):
        return server.post("games", game=name, rules=rules, seats=[{"player": "human"}] * 2)

    def record():
        text = f'[Rules "pieces: 3"] {BRANCHED}'
        return json.loads(server.request("POST", f"/{server.token}/records", text)[1])

    pressed = set()
    for route in [
        lambda: "",
        lambda: "new/race",
        lambda: "setup/morris?pieces=3",
        lambda: after(game("race", zones="7")),
        lambda: after(game("morris", pieces="3"), "d2", "d6"),
        lambda: after(game("morris"), "draw"),
        lambda: after(record(), "d2", "f4"),
    ]:
        tab.go(route())
        for name in sorted({*page.evaluate(f"({_BUTTONS})().map((it) => it.innerText)")} - pressed):
            tab.go(route())
            place = page.evaluate(_PLACE_OF_BUTTON, name)
            tab.forget_last_press()
            sent.clear()
            for _ in range(2):
                page.mouse.click(*place)
                page.wait_for_timeout(70)
            acts = [
                it
                for it in sent
                if it not in ("values", "exact", "graph", "setup") or name == "Clear"
            ]
            assert len(acts) <= 1 + (name == "Solve" and "analyses" in acts), (name, acts)
            pressed.add(name)
    assert {"Start", "Yes", "Undo", "Delete from here", "Offer a draw", "New puzzle"} <= pressed


def test_a_question_and_its_refusal_are_in_sight_on_a_phone(serve, open_tab):
    tab = open_tab(serve().address, {"width": 320, "height": 400})
    tab.start("morris", "human", "human")
    tab.page.evaluate("scrollTo(0, 10000)")
    tab.page.get_by_role("button", name="Offer a draw").dispatch_event("click")
    expect(tab.page.locator(".question")).to_be_in_viewport(ratio=1)
    tab.press("No, play on")
    tab.shows(".toast", "Black would rather play on")


def test_a_connection_that_died_in_silence_is_given_up(serve, open_tab):
    server = serve()
    tab, view = open_tab(server.address), server.post("analyses", game="race", rules={"zones": "7"})
    tab.page.clock.install()
    tab.page.route("**/boards/*since=*", lambda _: None, times=1)
    with tab.page.expect_request("**/boards/*since=*"):
        tab.go(f"board/{view['id']}")
    server.post(f"boards/{view['id']}/move", revision=view["revision"], move="3")
    tab.page.clock.fast_forward(20_000)
    tab.shows(".moves", "3:a3")


def test_editing_the_tree_moves_nothing(serve, open_tab):
    tab = open_tab(serve().address)
    tab.paste(BRANCHED)
    tab.shows(".verdict", "Estimate")
    watched = [".moves", ".tools", ".verdict", ".bar", "textarea", ".stage"]
    before = [box(tab, it) for it in watched]
    tab.press("2. b4")
    for name, after in [
        ("Make main line", "1. d2 f4 (1... d6 2. f2) (1... g7) (1... a1) 2. b4 *"),
        ("Delete from here", "1. d2 f4 (1... d6 2. f2) (1... g7) (1... a1) *"),
        ("Undo", "1. d2 f4 (1... d6 2. f2) (1... g7) (1... a1) 2. b4 *"),
        ("Undo", BRANCHED),
    ]:
        with tab.page.expect_response(
            lambda it: Path(urlsplit(it.url).path).name in ("mainline", "delete", "undo")
        ):
            tab.press(name)
        assert movetext(tab) == after and [box(tab, it) for it in watched] == before


def test_a_comment_is_kept_until_it_is_saved_and_never_replaces_another(serve, open_tab, tmp_path):
    first = open_tab(serve().address)
    first.paste("1. d2 d6 *")
    first.play("d2 f4")
    (path,) = tmp_path.glob("*.txt")
    with closing(FileLock(str(path))):
        first.page.get_by_label("Comment").fill("mine")
        first.shows(".file", "Not saved")
    first.shows(".moves", "mine")
    first.shows(".file", "Saved in")
    second = open_tab(first.page.url)
    held = []
    second.page.route("**/comment?*", lambda route: held.append(route))
    second.page.get_by_label("Comment").fill("theirs")
    first.page.get_by_label("Comment").fill("mine, and more")
    first.shows(".moves", "mine, and more")
    second.shows(".moves", "mine, and more")
    second.page.unroute("**/comment?*")
    second.shows(".clash", "You wrote: theirs")
    second.press("Keep both")
    first.shows(".moves", "mine, and more theirs")


def test_mending_puts_the_caret_at_the_fault(serve, open_tab):
    tab = open_tab(serve().address)
    tab.paste("{😀} 1. d2 d6\n{😀} 2. f4 (2. b4 d2) *")
    tab.click(tab.page.get_by_role("link", name="Mend the text"))
    expect(tab.page.locator("#text")).to_be_focused()
    assert tab.page.evaluate("text.value.slice(text.selectionStart)") == "d2) *\n"


def test_a_capture_is_explained_and_undone_alone(serve, open_tab):
    tab = open_tab(serve().address)
    tab.start("morris?.position=a1,a4/b2,b4,b6 2 6,6", "human", "human")
    tab.play("g1")
    tab.pick("a7 b4")
    tab.shows(".toast", "in a mill")
    tab.press("Undo")
    tab.shows("h1", "White to move")
    tab.shows(".moves", "g1")
    tab.press("Rules")
    expect(tab.page.locator("dialog figure")).to_have_count(5)


def test_a_file_past_the_limit_and_a_stale_address_are_explained(serve, open_tab, tmp_path):
    tab = open_tab(serve().address + "#open")
    with open(tmp_path / "large", "wb") as file:
        file.truncate(33 << 20)
    tab.page.locator("[type=file]").set_input_files(tmp_path / "large")
    tab.shows(".toast", "larger than the limit")
    expect(tab.page.locator("#offline")).to_be_hidden()
    tab.page.goto(tab.address + "x")
    tab.shows("main", "from an earlier start")
    open_tab.expected = "Failed to load resource"


def test_the_browser_gets_a_private_file_and_ctrl_c_ends_a_search(tmp_path):
    (spy := tmp_path / "spy").write_text('#!/bin/sh\necho "$1"\n')
    spy.chmod(0o700)
    with spawn("serve", "--port", 0, cwd=tmp_path, environment={"BROWSER": str(spy)}) as process:
        served, opened = Served(process), process.stdout.readline().decode().strip()
        page = Path(url2pathname(urlsplit(opened).path))
        assert served.token in page.read_text() and served.token not in opened
        assert page.parent.stat().st_mode & 0o077 == 0
        view = served.post(
            "analyses", game="solitaire", rules={"board": "wiegleb", "vacancy": "e1"}
        )
        with socket.create_connection(("127.0.0.1", served.port)) as solving:
            body = json.dumps({"revision": view["revision"]})
            path = f"/{served.token}/boards/{view['id']}/solve"
            head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1:{served.port}"
            solving.sendall(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
            served.request("GET", f"/{served.token}/home")
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130 and not page.exists()
