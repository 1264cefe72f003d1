import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

import haggis_replay as hr
from haggis_replay.replays.annotations import Annotation, Choice, Improvement, Solution
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, WALKOVER, game, needs, round_

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
in_browser = needs(CHROMIUM, "Chromium")
PHONE = {"width": 360, "height": 740}
DESK = {"width": 1280, "height": 800}
CUT_OFF = """[...document.querySelectorAll("td, th, button, select, .hand > *, .graph")]
    .filter((each) => each.getBoundingClientRect().right > innerWidth)
    .map((each) => each.outerHTML)"""
HANDS = [RED_AND_BLUE, GREEN_AND_YELLOW]
COACHED = game(
    round_(WALKOVER, hands=HANDS), round_("N 2r / E 3g / N J Q K / E pass / N 2b", hands=HANDS)
)
"""In round 2, North throws all three wilds at a 3."""


def reviewed(step, grade="mistake"):
    """The step with a review's annotation, which says that a bomb was better."""
    better = Improvement("J Q", 8.0, 1.0, "East J Q, North pass") if grade == "mistake" else None
    where = step.player, step.round, step.move, "play", step.move - 1
    choices = Choice("pass", 0, 0), Choice("J Q", 9, 0)
    mark = Annotation(*where, grade, 9, *choices, solution=Solution(20, False, better))
    return replace(step, mark=mark)


@pytest.fixture(scope="session")
def coached():
    return hr.replay(COACHED, coach=True)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="module")
def watched_page(browser):
    """A module's one page, and its console errors, dialogs and requests."""
    page, trouble = browser.new_page(has_touch=True, reduced_motion="reduce"), []
    page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog.dismiss()))
    page.on(
        "request",
        lambda r: r.is_navigation_request() or r.url.startswith("blob:") or trouble.append(r.url),
    )
    return page, trouble


@pytest.fixture
def visit(watched_page, saved):
    """Opens a page afresh. Any console error, dialog or request then fails the test."""
    page, trouble = watched_page
    trouble.clear()

    def open_(html, link="", size=DESK):
        page.goto("about:blank")
        page.set_viewport_size(size)
        page.goto(saved(html, "page.html").as_uri() + link)
        return page

    yield open_
    assert trouble == []
