"""The page itself, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support import read_one
from tests.web.tab import SIZES


@pytest.mark.parametrize("size", SIZES)
def test_a_game_of_each_kind_is_finished(serve, open_tab, tmp_path, size):
    tab = open_tab(serve().address, size)
    page = tab.page
    tab.start("morris?pieces=3", "human", "human")
    tab.play("d2 d6 b2 f6")
    tab.pick("f2")
    tab.shows("h1", "Which piece do you take?")
    assert page.locator(".marks .takeable").count() == 2
    tab.pick("f6")
    tab.shows("h1", "White won")

    tab.start("solitaire?pattern=cross")
    tab.drag("d3", "b3")
    tab.shows(".moves", "d3-b3")
    tab.play("d5-d3 e3-c3 b3-d3 d2-d4")
    tab.shows("h1", "Won")
    tab.shows(".message", "One peg left on d4")

    tab.start("halma?size=1&pieces=1", "human", "human")
    tab.pick("a2")
    assert page.locator(".marks .target").count() == 2
    tab.pick("a2")
    assert page.locator(".marks .target").count() == 0
    tab.play("a2-b2 e4-d4 b2-c2 d4-d5 c2-d3 d5-c4 d3-e4")
    tab.shows("h1", "Player 1 won")

    tab.start("race?zones=2,1&die=2")
    while page.wait_for_selector(".won, .roll[aria-disabled=false]"):
        if page.locator(".won").count():
            break
        before = page.locator(".moves").text_content()
        tab.click(page.locator(".roll"))
        expect(page.locator(".moves")).not_to_have_text(before)
    saved = [read_one(it.read_text()) for it in sorted(tmp_path.glob("*.txt"))]
    assert [it.game.name for it in saved if it.finished] == ["halma", "morris", "race", "solitaire"]


def test_a_variant_brings_its_board_and_its_moves(serve, open_tab, tmp_path):
    tab = open_tab(serve().address)
    page = tab.page
    tab.go("new/morris")
    page.get_by_text("More rules").click()
    page.locator("[name=variant]").select_option("six")
    expect(page.locator("[name=flying]")).to_have_value("false")
    expect(page.locator("[name=pieces]")).to_have_value("6")

    tab.start("morris?variant=lasker", "human", "human")
    tab.play("d2 d6 d2-d3 f4 d2")
    tab.start("morris?variant=twelve&pieces=3", "human", "human")
    tab.play("a7 d6 b6 f4 c5xf4")
    tab.shows("h1", "White won")
    saved = [read_one(it.read_text()) for it in tmp_path.glob("*.txt")]
    assert {it.game.rules.variant for it in saved} == {"lasker", "twelve"}


def test_a_bot_answers_and_a_chain_needs_only_its_end(serve, open_tab):
    tab = open_tab(serve().address, reduced_motion="no-preference")
    tab.start("halma?.position=a5,b5,d5/p12,p13,q13 1")
    tab.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (frames, how) {
            window.stops ??= frames.length;
            return animate.call(this, frames, how);
        };
    }""")
    tab.pick("a5 e5")
    tab.shows(".moves", "a5-c5-e5")
    assert tab.page.evaluate("stops") == 3
    tab.shows(".said", "Level 3")
    tab.press("Hint")
    tab.shows(".message", "Try ")
    assert tab.page.locator(".marks .arrow").count() == 1
    tab.press("Undo")
    expect(tab.page.locator(".moves")).to_be_empty()
    tab.press("Resign")
    tab.press("Yes, resign")
    tab.shows("h1", "Level 3 won")


def test_the_keyboard_is_enough(serve, open_tab):
    tab = open_tab(serve().address + "#new/solitaire")
    page, keys = tab.page, tab.page.keyboard

    def tab_to(selector):
        page.wait_for_selector(selector)
        for _ in range(30):
            keys.press("Tab")
            if page.evaluate("it => document.activeElement.matches(it)", selector):
                return
        pytest.fail(f"Tab never comes to {selector}")

    tab_to(".primary")
    keys.press("Enter")
    tab_to(".live [data-point]")
    for key in ("ArrowRight", "ArrowDown", "Enter", "ArrowDown", "ArrowDown"):
        keys.press(key)
    assert page.evaluate("document.activeElement.ariaLabel") == "d4, empty, target"
    keys.press("Enter")
    tab.shows(".moves", "d2-d4")
    assert page.evaluate("document.activeElement.ariaLabel").startswith("d4, Player 1")
    tab_to("form input")
    keys.type("f3 d3\n")
    tab.shows(".moves", "f3-d3")


def test_a_game_survives_a_reload_a_second_tab_and_a_killed_server(serve, open_tab):
    server = serve()
    first = open_tab(server.address)
    first.start("morris", "human", "human")
    first.play("d2")
    first.page.reload()
    first.shows(".moves", "d2")
    second = open_tab(first.page.url)
    second.play("d6")
    first.shows(".moves", "d6")
    assert not open_tab.errors
    server.process.kill()
    expect(first.page.locator("#offline")).to_be_visible()
    for tab in (first, second):
        tab.page.goto("about:blank")
    open_tab.expected = "Failed to load resource"
    again = open_tab(serve().address)
    again.click(again.page.locator(".saved a"))
    again.play("f4")
    with again.page.expect_download() as download:
        again.page.get_by_role("link", name="Download").click()
    assert "1. d2 d6 2. f4 *" in download.value.path().read_text()


def test_analysis_shows_values_faults_and_text_as_text(serve, open_tab, tmp_path):
    tab, text = open_tab(serve().address), "<img src=x onerror=alert(1)>"
    page = tab.page
    tab.paste(f'[White "{text}"] [Rules "pieces: 4"]\n1. d2 {{{text}}} d6 2. d6 *')
    tab.shows(".faults", "d6 is occupied")
    assert page.inner_text(".faults mark") == "d6"
    tab.shows(".verdict", "Proved")
    assert page.locator(".badge").count() == 22 and not page.locator(".badge.estimate").count()
    page.keyboard.press("ArrowLeft")
    tab.shows("h1", "Black to move")
    tab.play("a1")
    page.get_by_label("Comment").fill(text + "!")
    tab.press("First move")
    tab.shows(".variation", f"a1 {text}!")
    tab.shows("h1", text)
    assert not page.locator("img").count()
    assert f"a1 {{{text}!}})" in " ".join(next(tmp_path.glob("*.txt")).read_text().split())
    page.get_by_label("Comment").fill("in haste")
    page.reload()
    tab.shows(".moves", "in haste")
    tab.paste("1. d2 d6 *")
    tab.shows(".build", "Build the tables")
    assert page.locator(".badge.estimate").count() == 24
    tab.press("Annotate")
    tab.shows(".panel", "A search suspects")


@pytest.mark.parametrize("size", SIZES)
def test_positions_are_set_up_and_solved(serve, open_tab, size):
    tab = open_tab(serve().address + "#setup/morris", size)
    tab.pick("a1 a1 b6 d7 e3")
    expect(tab.page.locator("[name=position]")).to_have_value("b6,d7,e3/- 1 6,9")
    tab.page.reload()
    tab.press("Black")
    tab.pick("c5 d3 g1")
    tab.press("None is left in hand")
    tab.press("Solve")
    tab.shows(".panel", "Step through it")
    tab.shows(".moves", "White wins in 3 plies")
    tab.press("Last move")
    tab.shows("h1", "White won")
    tab.page.goto(tab.address + "#setup/solitaire")
    tab.page.get_by_label("Draw on").select_option("square")
    tab.press("Clear")
    tab.pick("c3 d3 e4")
    tab.press("Empty hole")
    tab.pick("e3 e5")
    tab.press("Solve")
    tab.shows(".moves", "1. a1-c1 2. c1-c3")


def test_a_file_of_puzzles_opens_as_puzzles(serve, open_tab, lattjo):
    made = ["puzzles", "morris", "--pieces", 4, "--n", 2, "--seed", 1, "--max-plies", 3]
    lattjo(*made, "-o", "puzzles.txt")
    moves = lattjo(*made, "--format", "json").rows[1]["moves"]
    tab = open_tab(serve("puzzles.txt").address)
    tab.press("Next")
    expect(tab.page.get_by_label("Number of the record")).to_have_value("2")
    tab.shows(".task", "and win in 2 moves")
    tab.play(moves[0])
    tab.shows(".moves", moves[1])
    tab.play(moves[2])
    tab.shows("h1", "Solved!")


def test_six_play_halma_and_a_mill_can_be_typed(serve, open_tab):
    tab = open_tab(serve().address + "#new/halma")
    tab.page.locator("[name=players]").select_option("6")
    tab.shows(".message", "pieces: 10")
    tab.press("Start")
    expect(tab.page.locator(".players li")).to_have_count(6)
    tab.start("morris?.position=a1,a4/b2,b4 1 7,7", "human", "human")
    for typed, then in [("a7", "Which piece do you take?"), ("b2", "Black to move")]:
        tab.page.get_by_label("Type a move").fill(typed)
        tab.page.keyboard.press("Enter")
        tab.shows("h1", then)


def test_a_halma_hint_rates_the_best_moves_and_draws_their_ladders(serve, open_tab):
    tab = open_tab(serve().address)
    tab.start("halma", "human", "human")
    tab.play("e7-f7 m11-l11")
    tab.press("Hint")
    choices = tab.page.locator(".choices button")
    expect(choices).to_have_count(4)
    expect(tab.page.locator(".ladders .built")).to_have_count(1)
    arrow = tab.page.locator(".marks .arrow")
    first = arrow.bounding_box()
    choices.last.hover()
    assert arrow.bounding_box() != first


def test_a_solitaire_board_is_chosen_by_its_picture(serve, open_tab):
    tab = open_tab(serve().address, "phone")
    tab.go("new/solitaire")
    tab.click(tab.page.get_by_text("Choose a board by its picture"))
    tab.press("hexagon5")
    expect(tab.page.locator(".board [data-point]")).to_have_count(61)
    expect(tab.page.locator(".gallery [aria-pressed=true]")).to_have_text("hexagon5")
