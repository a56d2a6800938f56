"""The HTML page, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.support import FIXTURES

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@pytest.fixture
def open_page(browser, lattjo):
    faults, requests = [], []

    def open_(*arguments, width=1100, height=700, stdin=""):
        lattjo("replay", *arguments, "--format", "html", "-o", "page.html", stdin=stdin)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(Path("page.html").resolve().as_uri())
        return page

    yield open_
    assert (faults, len(requests)) == ([], 1)


def current(page):
    return page.locator("section:visible [aria-current]").all_inner_texts()


def test_keys_buttons_and_variations(open_page):
    page = open_page(FIXTURES / "valid/annotated.txt")
    assert (current(page), page.locator("#pieces circle").count()) == ([], 0)
    page.keyboard.press("ArrowRight")
    page.click("[data-go=next]")
    assert current(page) == ["d6"]
    assert page.locator("#pieces text").all_text_contents() == ["W", "B"]
    page.click(".variation >> text=f6xd6")
    page.keyboard.press("ArrowLeft")
    assert current(page) == ["b2"]
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowRight")
    assert current(page) == ["f6!?"]
    page.keyboard.press("End")
    assert page.inner_text("#status") == "White to move; in hand: White 5, Black 5"
    assert "White had two threats." in page.inner_text("main")


def test_every_game_fits_a_phone(open_page):
    games = ("morris", "halma", "solitaire", "race")
    page = open_page(*(FIXTURES / f"valid/{game}.txt" for game in games), width=360, height=640)
    for index in range(len(games)):
        page.select_option("select", index=index)
        page.keyboard.press("End")
        assert "won" in page.inner_text("#status")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        for part in ("svg", "nav", "section:visible [aria-current]"):
            box = page.locator(part).bounding_box()
            assert box["y"] >= 0 and box["y"] + box["height"] <= 640


def test_users_text_stays_text(open_page):
    attack = "</script><img src=x onerror=alert(1)>"
    page = open_page("--ply", 1, stdin=f'[Black "{attack}"] d2 {{{attack}}}')
    assert page.locator("img").count() == 0
    assert attack in page.inner_text("#status")
    assert page.inner_text(".comment") == attack
