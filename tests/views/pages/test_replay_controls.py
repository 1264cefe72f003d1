import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from tests.helpers import (
    EAST_WALKOVER,
    EXAMPLE,
    GREEN_AND_YELLOW,
    RED_AND_BLUE,
    SAMPLES,
    WALKOVER,
    game,
    round_,
)
from tests.views.conftest import in_browser

SCRIPT = "</script><script>alert(1)</script>"
KNOWN = game(round_(WALKOVER, hands=[RED_AND_BLUE, GREEN_AND_YELLOW]))


@in_browser
def test_keys_buttons_slider_and_links(visit):
    page = visit(hr.replay_html(hr.replay(game(EXAMPLE, EAST_WALKOVER))), "#r1m2")
    assert page.inner_text("#text") == "East bets 30"
    for key, link in [
        ("ArrowRight", "r1m3"),
        ("ArrowDown", "r1m4"),
        ("b", "r1m8"),
        ("]", "r2m0"),
        ("T", "r1m2"),
        ("End", "r2m3"),
    ]:
        page.keyboard.press(key)
        assert page.evaluate("location.hash") == f"#{link}"
    page.get_by_label("Back", exact=True).click()
    assert page.inner_text("#text") == "North passes"
    page.fill("#slider", "14")
    assert page.inner_text("#aftermath tr:nth-child(2)").split() == [
        "North",
        "77",
        "77",
        "20",
        "12",
        "0",
        "15",
        "30",
    ]
    page.click("a[href='#r1m7']")
    assert page.inner_text("#trick").split() == ["East", "6", "b", "single", "6", "to", "beat"]


@in_browser
@pytest.mark.parametrize(
    "name", ["rulebook", "with_mistakes/illegal_play", "with_mistakes/score_sheet"]
)
def test_every_step_draws_and_fits_a_phone(visit, name):
    replay = hr.replay(hr.read(SAMPLES / f"{name}.json"))
    page = visit(hr.replay_html(replay))
    page.set_viewport_size({"width": 360, "height": 740})
    widths = page.evaluate(
        "steps.map((_, i) => (go(i), i % 20 || switchView(), document.documentElement.scrollWidth))"
    )
    assert widths == [360] * len(replay.timeline)


@in_browser
def test_point_of_view_and_legal_plays(visit):
    page = visit(hr.replay_html(hr.replay(KNOWN, move=1)))
    page.keyboard.press("l")
    assert "JQK bomb" in page.inner_text("#legal")
    for key in ("Escape", "v", "l"):
        page.keyboard.press(key)
    assert "not all shown" in page.inner_text("#legal")
    assert (page.locator(".back").count(), page.locator("#unseen .card").count()) == (14, 22)


@in_browser
def test_a_script_in_a_name_is_shown_as_text(visit):
    record = renamed(
        game(EXAMPLE, comment=SCRIPT, id=SCRIPT), {"North": SCRIPT, "East": "East"}.get
    )
    page = visit(hr.replay_html(hr.replay(record)))
    assert all(SCRIPT in page.inner_text(part) for part in ("h1", "#seats", ".comment"))


@in_browser
def test_the_notebook_viewer_works_twice_on_a_page(visit):
    inline = hr.replay(KNOWN)._repr_mimebundle_()["text/html"]
    page = visit(f"<link rel=icon href=data:,>{inline}{inline}")
    page.wait_for_function("document.querySelectorAll('iframe').length == 2")
    first, second = (page.frame_locator("iframe").nth(n) for n in (0, 1))
    second.get_by_label("End", exact=True).click()
    assert first.locator("#where").inner_text() == "Round 1, move 0"
    assert second.locator("#where").inner_text() == "Round 1, move 3"


@pytest.mark.parametrize("text", [WALKOVER, "N 2r / E 9g 10y", "N 8g"])
def test_with_a_point_of_view_the_page_is_the_same_wherever_the_hidden_cards_lay(text):
    pages = [
        [
            hr.replay_html(hr.replay(game(round_(text, hands=[RED_AND_BLUE, east])), pov=pov))
            for pov in ("North", None)
        ]
        for east in (GREEN_AND_YELLOW, GREEN_AND_YELLOW.replace("8g 8y", "9b 10r"))
    ]
    assert pages[0][0] == pages[1][0]
    assert pages[0][1] != pages[1][1]


def test_a_notebook_gets_a_still_picture_and_a_table():
    replay = hr.replay(hr.read(SAMPLES / "two_players.json"))
    assert len(str(replay._repr_mimebundle_())) < 150_000
    assert replay[3].position._repr_png_().startswith(b"\x89PNG")
    table = hr.audit(
        renamed(game(round_(WALKOVER, scores=[90, 10])), lambda name: f"<{name}>")
    )._repr_html_()
    assert "91 (written 90)" in table
    assert "&lt;North&gt;" in table
