"""A game with its coach, trying a move, practice and progress."""

import re

import pytest
from playwright.sync_api import expect

from tests.app.browser.steps import add, assert_fits, button, hand, link, paste, play, thrown_game
from tests.helpers import text_of
from tests.views.conftest import in_browser

pytestmark = [in_browser, pytest.mark.slow]


@pytest.fixture
def thrown(app):
    """The id of a coached game in which North failed to go out."""
    id = add(app, thrown_game())
    app.wait_for_coach()
    return id


def test_the_coach_fills_in_and_a_tried_move_is_graded_and_taken_back(app, open_tab):
    tab = open_tab(app)
    paste(tab, text_of(thrown_game()))
    expect(link(tab, "Practise my mistakes")).to_be_visible()
    mistake = re.sub("[^/]*$", "r1m3", tab.url)
    tab.goto(mistake)
    expect(tab.locator(".viewer .grade").first).to_contain_text("Blunder")
    tab.get_by_role("button", name="Try").first.click()

    play(tab, *range(14))
    expect(tab.locator(".feedback .grade")).to_contain_text("Best")
    expect(tab.locator(".scores")).to_contain_text("85")  # the reply comes after the grade
    tab.reload()
    expect(tab.locator(".scores")).to_contain_text("85")
    button(tab, "Take back").click()
    expect(hand(tab)).to_have_count(14)
    button(tab, "Back to the game").click()
    expect(tab).to_have_url(mistake)


def test_by_keyboard_an_illegal_choice_is_explained_and_a_reading_is_asked_for(
    app, thrown, open_tab
):
    tab = open_tab(app, f"#/try/{thrown}/1/0/North")
    for key in ("Space", "ArrowRight", "ArrowRight", "Space", "Enter"):  # a 2 and a 3
        tab.keyboard.press(key)
    expect(tab.locator(".move-message .error .card")).to_have_text(["2", "3"])
    for key in ("Escape", "Space", "End", "Space", "ArrowLeft", "Space", "Enter"):  # 3, Q and K
        tab.keyboard.press(key)
    readings = tab.locator(".move-message button")
    expect(readings).to_have_count(3)  # three 3s, 2-3-4 and 3-4-5
    expect(readings.first).to_be_focused()
    tab.keyboard.press("Enter")
    expect(tab.locator(".feedback .grade")).to_be_visible()
    expect(tab.locator(".move-list li").first).to_contain_text("East")
    expect(tab.locator(".move-table")).not_to_have_attribute("aria-busy", "true")
    tab.keyboard.press("u")
    expect(hand(tab)).to_have_count(17)


def test_a_failed_puzzle_returns_and_a_good_move_solves_it_by_touch(app, thrown, open_tab):
    tab = open_tab(app, f"#/practice/game/{thrown}", phone=True)
    expect(hand(tab)).to_have_count(14)
    expect(tab.locator(".grade, .marked")).to_have_count(0)
    expect(tab.locator(".move-list li")).to_contain_text(["East passes", "North plays"])
    hand(tab).first.tap()
    button(tab, "Play").tap()
    expect(tab.locator(".verdict")).to_contain_text("come back")
    assert_fits(tab)
    link(tab, "See the game").tap()
    expect(tab.locator(".viewer")).to_be_visible()
    assert_fits(tab)
    tab.go_back()
    button(tab, "Next puzzle").tap()

    expect(tab.locator(".feedback")).to_contain_text("missed this one before")
    for card in hand(tab).all():
        card.tap()
    button(tab, "Play").tap()
    expect(tab.locator(".verdict")).to_contain_text("Solved")
    expect(tab.locator(".lines")).to_be_visible()
    expect(tab.locator(".title-bar")).to_contain_text("1 of 1 puzzle solved")
    button(tab, "Next puzzle").tap()
    expect(tab.locator(".empty-state")).to_contain_text("All solved")


def test_progress_leads_to_examples_puzzles_by_theme_and_reports(app, thrown, open_tab):
    tab = open_tab(app, "#/progress", phone=True)
    expect(tab.locator(".loss-chart a")).to_have_count(1)
    assert_fits(tab)
    theme = tab.locator(".leaks summary b").first.inner_text()
    tab.locator(".leaks li a").first.tap()
    expect(tab.locator(".viewer .grade").first).to_contain_text("Blunder")
    tab.go_back()
    link(tab, "Practise these").tap()
    expect(tab.get_by_label("Theme").locator(":checked")).to_contain_text(theme)
    expect(hand(tab)).to_have_count(14)
    tab.go_back()
    with tab.expect_popup() as report:
        tab.locator(".opponents").get_by_role("link", name="East").tap()
    expect(report.value.locator("h1")).to_contain_text("East")


def test_names_like_markup_stay_text_on_every_screen(app, open_tab):
    name = "<img src=x onerror=alert(1)>"
    (added,) = app.post("/api/games", {"text": text_of(thrown_game()).replace("East", name)})[
        "games"
    ]
    app.wait_for_coach()
    tab, id = open_tab(app, phone=True), added["id"]
    for address in ("", f"game/{id}/", f"try/{id}/1/2/North", "practice", "progress"):
        tab.goto(f"{app.url}/#/{address}")
        expect(tab.locator("#screen")).to_contain_text(name)
        expect(tab.locator("#screen img")).to_have_count(0)
        assert_fits(tab)
