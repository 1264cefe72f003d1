"""Playing the expert, and what the page says while it waits for the server."""

import pytest
from playwright.sync_api import expect

from tests.app.browser.steps import assert_fits, button, hand, link, play, wait_for_turn
from tests.views.conftest import in_browser

pytestmark = [in_browser, pytest.mark.slow]


def deal(tab, *options):
    for option in options:
        tab.get_by_label(option, exact=True).check()
    button(tab, "Deal").click()
    wait_for_turn(tab)


def move(tab):
    """Makes the simplest move: a pass, or else a lead of the lowest card."""
    wait_for_turn(tab)
    if button(tab, "Pass").is_visible():
        button(tab, "Pass").click()
    else:
        play(tab, 0)
    wait_for_turn(tab)


def test_a_game_is_played_round_by_round_and_ends_in_the_library(app, open_tab):
    tab = open_tab(app, "#/play")
    tab.add_init_script("const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms / 20)")
    tab.reload()
    deal(tab, "Two", "Beginner", "Tournament")
    while not button(tab, "Next round").is_visible():
        move(tab)
    expect(tab.locator(".scores")).to_contain_text("North")
    button(tab, "Next round").click()
    expect(tab.locator("h1")).to_have_text("Round 2")
    wait_for_turn(tab)
    button(tab, "Resign").click()
    tab.get_by_role("dialog").get_by_role("button", name="Resign").click()
    link(tab, "See what the coach says").click()
    expect(tab.locator("h1")).to_have_text("North v Beginner")
    expect(link(tab, "Practise my mistakes")).to_be_visible()


def test_three_players_bet_first_under_the_basic_rules_on_a_phone(app, open_tab):
    tab = open_tab(app, "#/play", phone=True)
    assert_fits(tab)
    deal(tab, "Three", "Beginner", "Basic")
    expect(tab.locator(".seat")).to_have_count(3)
    button(tab, "Bet 15").tap()
    expect(hand(tab)).to_have_count(17)
    expect(tab.get_by_role("region", name="North")).to_contain_text("bet 15")
    assert_fits(tab)


def test_a_move_from_a_stale_tab_is_not_made_and_the_tab_catches_up(app, open_tab):
    tab = open_tab(app, "#/play")
    deal(tab, "Two", "Beginner", "Basic")
    stale = open_tab(app, "#/play")
    stale.locator(f".unfinished a[href$='{tab.url.rpartition('/')[2]}']").click()
    wait_for_turn(stale)
    button(tab, "Bet 15").click()
    wait_for_turn(tab)
    button(stale, "Bet 30").click()
    expect(stale.get_by_role("region", name="North")).to_contain_text("bet 15")
    tab.reload()
    expect(tab.get_by_role("region", name="North")).to_contain_text("bet 15")


def test_the_page_says_that_it_waits_for_the_expert_or_that_the_app_has_stopped(app, open_tab):
    tab = open_tab(app, "#/play")
    compiling = {"expert": {"ready": False, "failed": False, "message": "Compiling the expert."}}
    tab.route("**/api/state", lambda route: route.fulfill(json=app.get("/api/state") | compiling))
    tab.route("**/api/play", lambda route: route.fulfill(status=503, json={"error": "Not yet."}))
    expect(tab.locator("#activity")).to_have_text("Compiling the expert.")
    button(tab, "Deal").click()
    expect(button(tab, "Waiting for the expert…")).to_be_disabled()
    tab.unroute_all()
    wait_for_turn(tab)

    tab.route("**/api/**", lambda route: route.abort())
    expect(tab.locator("#trouble")).to_contain_text("The app has stopped")
    tab.unroute_all()
    expect(tab.locator("#trouble")).to_be_hidden()
