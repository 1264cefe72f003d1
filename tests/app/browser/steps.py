"""What a user does on the app's screens, and a short game to do it with."""

from itertools import count

from playwright.sync_api import expect

from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, game, round_, text_of

_numbers = count()


def thrown_game(**fields):
    """A new game in which North could go out with 14 cards at move 3, but leads a 2 and loses."""
    moves = f"N J Q K / E pass / N 2r / E J Q K / N pass / E {GREEN_AND_YELLOW}"
    played = round_(moves, hands=[RED_AND_BLUE, GREEN_AND_YELLOW])
    return game(played, id=f"game {next(_numbers)}", target=10, **fields)


def add(app, record):
    """Adds a game behind the page's back, and returns its id."""
    return app.post("/api/games", {"text": text_of(record)})["games"][0]["id"]


def paste(tab, text):
    """Pastes text through the browser's own clipboard."""
    tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    tab.keyboard.press("ControlOrMeta+v")


def button(tab, name):
    return tab.get_by_role("button", name=name, exact=True).first


def link(tab, name):
    return tab.get_by_role("link", name=name).first


def hand(tab):
    """The cards that can be picked."""
    return tab.locator(".hand.pickable .card")


def wait_for_turn(tab):
    expect(tab.locator(".move-table:not([aria-busy]) .actions > *").first).to_be_visible()


def play(tab, *places):
    """Picks the cards at these places in the hand, and plays them."""
    wait_for_turn(tab)
    for place in places:
        hand(tab).nth(place).click()
    button(tab, "Play").click()


def assert_fits(tab):
    assert tab.evaluate("document.documentElement.scrollWidth") <= tab.viewport_size["width"]
