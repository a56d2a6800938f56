"""Several browsers at one board, each in its own language."""

import random

import pytest
from playwright.sync_api import expect

import lattjo_cli
from tests.support import game_of

SHARED = ("--host", "127.0.0.2")
PLAIN_HTTP = "delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID"


def seat_all(server, open_tab, route, locales):
    owner = open_tab(server.address, locale=locales[0])
    owner.go(f"new/{route}")
    for select in owner.page.locator(".seat select").all()[1:]:
        select.select_option("elsewhere")
    owner.press("Start")
    owner.press("Invite")
    link = owner.page.locator("dialog a").inner_text()
    owner.press("Close")
    tabs = [owner]
    for locale in locales[1:]:
        tabs.append(tab := open_tab(link, "phone", locale=locale))
        tab.page.add_init_script(PLAIN_HTTP)
        expect(tab.page.locator(".sitting")).to_have_count(len(locales) - len(tabs) + 1)
        tab.page.locator(".sitting input").first.fill(f"<b>{locale}")
        tab.page.keyboard.press("Enter")
        tab.shows(".players", f"<b>{locale}")
    expect(owner.page.locator(".presence.here")).to_have_count(len(locales) - 1)
    return tabs


def short_game(name, rules, plies):
    game = game_of(name, rules)
    for seed in range(10_000):
        state, line, lots = game.start(), [], random.Random(seed)
        while len(line) < plies[-1] and (moves := game.legal_moves(state)):
            move = lots.choice(moves)
            line.append((game.turn(state), game.format_move(state, move)))
            state = game.play(state, move)
        if game.outcome(state) and len(line) in plies:
            break
    return line, game.outcome(state).winner


@pytest.mark.parametrize(
    ("game", "rules", "locales"),
    [
        ("halma", "players: 3, pieces: 1, size: 1", ["de-AT", "hu", "fr"]),
        ("race", "players: 4, zones: 7", ["nl", "da", "is", "no"]),
    ],
)
def test_devices_finish_a_game_through_a_restart(serve, open_tab, tmp_path, game, rules, locales):
    server = serve(*SHARED)
    query = rules.replace(": ", "=").replace(", ", "&")
    tabs = seat_all(server, open_tab, f"{game}?{query}", locales)
    line, winner = short_game(game, rules, range(8, 12))
    for ply, (seat, token) in enumerate(line):
        if ply == 4:
            server.process.kill()
            tabs[1].shows(
                "#offline",
                tabs[1].word("The connection is lost. The game goes on when it is back."),
            )
            board = tabs[0].page.url.partition("#")[2]
            tabs[0].page.goto(f"{serve(*SHARED).address}#{board}")
            tabs[2].page.reload()
        tab = tabs[seat - 1]
        expect(tab.page.locator(".moves .move")).to_have_count(ply)
        expect(tab.page.locator("#offline")).to_be_hidden()
        if game == "race":
            tab.page.locator(".moves + form input").fill(token)
            tab.page.keyboard.press("Enter")
        else:
            tab.pick(" ".join([token.split("-")[0], token.split("-")[-1]]))
        expect(tab.page.locator(".moves .move")).to_have_count(ply + 1)
    for tab, code in zip(tabs, locales, strict=True):
        expect(tab.page.locator(".won")).to_be_visible()
        assert tab.page.evaluate("document.documentElement.lang") == {"no": "nb"}.get(
            code, code[:2]
        )
    tabs[2].press("Copy record")
    tabs[2].shows(".toast", tabs[2].word("It is copied."))
    (path,) = tmp_path.glob("*.txt")
    (record,) = lattjo_cli.read_records(path)
    assert record.game.outcome(record.end()).winner == winner and len(record.line.moves) == len(
        line
    )
    assert record.tags["Player2"] == f"<b>{locales[1]}"
    open_tab.expected = "net::ERR_|403"


def test_the_menu_beats_the_flag_and_ended_links_are_explained(serve, open_tab):
    server = serve(*SHARED, "--lang", "fr")
    owner, guest = open_tab(server.address, locale="de"), open_tab(server.link, locale="de")
    guest.shows("h1", "À quoi joue-t-on")
    guest.page.locator(".language select").select_option("hu")
    guest.shows("h1", "Mit játsszunk?")
    guest.page.reload()
    guest.shows("h1", "Mit játsszunk?")
    for name in ("Share", "End all links", "Yes, end them"):
        owner.press(name)
    expect(owner.page.locator("dialog a")).not_to_have_text(server.link)
    guest.press("Analyse")
    guest.shows("#offline", "Kérj újat")
    open_tab.expected = "Failed to load resource"
