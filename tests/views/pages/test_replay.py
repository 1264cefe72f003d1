"""The replay page's links, jumps and point of view, in a browser."""

from dataclasses import replace

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from tests.helpers import EAST_WALKOVER, EXAMPLE, SAMPLES, game, round_
from tests.views.conftest import CUT_OFF, PHONE, in_browser, reviewed

pytestmark = in_browser
TWO_ROUNDS = game(EXAMPLE, EAST_WALKOVER)


def page_of(record, **options):
    return hr.replay_html(hr.replay(record, **options))


def test_a_point_of_view_hides_later_moves_and_survives_a_reload(visit):
    record = renamed(TWO_ROUNDS, {"North": "Zoë & #1", "East": "East"}.get)
    page = visit(page_of(record), "#r1m2")
    assert "2b 3b 4b" in page.inner_text("#moves")
    page.keyboard.press("v")
    page.reload()
    assert page.input_value("#view") == "As Zoë & #1"
    assert page.locator("#moves a").count() == 3
    link = page.get_attribute("#moves a >> nth=1", "href")
    page.fill("#slider", "5")
    assert "2b 3b 4b" in page.inner_text("#moves")
    page.goto("about:blank")
    page = visit(page_of(record), link)
    assert (page.input_value("#view"), page.locator("#moves a").count()) == ("As Zoë & #1", 2)


def test_jumps_go_both_ways_on_a_phone_and_are_disabled_past_the_last_stop(visit):
    page = visit(page_of(TWO_ROUNDS))
    page.set_viewport_size(PHONE)
    back, forward = (page.get_by_label(f"Jump {way}") for way in ("back", "forward"))
    page.select_option("#kind", "round end")
    assert back.is_disabled()
    for button, where in [(forward, "1, move 14"), (forward, "2, move 3"), (back, "1, move 14")]:
        button.click()
        assert page.inner_text("#where") == f"Round {where}"
    page.select_option("#kind", "bet")
    assert (back.is_enabled(), forward.is_enabled()) == (True, False)


def test_a_jump_skips_the_costly_moves_that_a_point_of_view_hides(visit):
    replay = hr.replay(TWO_ROUNDS)
    steps = [reviewed(s) if s.move in (5, 8) else s for s in replay.timeline]
    page = visit(hr.replay_html(replace(replay, timeline=tuple(steps))), "#r1m0&pov=north")
    page.keyboard.press("m")
    assert page.inner_text("#where") == "Round 1, move 8"
    assert page.inner_text(".mark").startswith("Mistake: ")


def test_a_link_is_followed_or_explained(visit):
    for link, where, notice in [
        ("#R1M7", "1, move 7", ""),
        ("#r2", "2, move 0", ""),
        ("#r1m99", "1, move 0", "Round 1 has no move 99: it stops at move 14."),
        ("#r3m1", "1, move 0", "There is no round 3"),
        ("#top%", "1, move 0", "names no move"),
        ("#r1m3&pov=Nort", "1, move 3", "no point of view for “Nort”"),
    ]:
        page = visit(page_of(TWO_ROUNDS), link)
        page.reload()
        assert page.inner_text("#where") == f"Round {where}"
        assert notice in page.inner_text("#notice")
        assert page.is_visible("#notice") == bool(notice)


def test_the_address_is_seldom_rewritten_and_ends_right(visit):
    page = visit(page_of(TWO_ROUNDS))
    rewrites = page.evaluate("""() => {
        let calls = 0;
        const real = history.replaceState.bind(history);
        history.replaceState = (...given) => { calls++; real(...given); };
        for (let i = 0; i < 150; i++) go(i % 2);
        go(9);
        return calls;
    }""")
    assert 0 < rewrites < 75
    page.wait_for_function("location.hash === '#r1m9'")


def test_the_play_to_beat_is_marked_and_on_screen_in_a_long_trick(visit):
    climb = " / ".join(f"{'NEW'[rank % 3]} {rank}r" for rank in range(3, 11))
    page = visit(page_of(game(f"{climb} / W J / N Q / E pass", players=3)), "#r1m11")
    page.set_viewport_size(PHONE)
    assert page.inner_text(".to-beat").split()[:2] == ["North", "Q"]
    page.wait_for_function("""() => {
        const { x, y, height } = document.querySelector(".to-beat").getBoundingClientRect();
        const shows = (top) => document.elementFromPoint(x + 20, top)?.closest(".to-beat");
        return shows(y + 2) && shows(y + height - 2);
    }""")


def test_scores_and_controls_fit_a_phone_and_the_buttons_are_large(visit):
    record = renamed(hr.read(SAMPLES / "three_players.json"), lambda name: name * 5)
    page = visit(page_of(record))
    page.set_viewport_size(PHONE)
    page.keyboard.press("e")
    assert "going out" in page.inner_text(".scores:visible")
    assert page.evaluate(CUT_OFF) == []
    boxes = [each.bounding_box() for each in page.locator("button:visible, select").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


@pytest.mark.parametrize("pov", [None, "North"])
def test_an_illegal_log_says_so_at_once_and_at_the_end(visit, pov):
    page = visit(page_of(game(round_("N 9r / E 2r", scores=[91, 10]), target=50), pov=pov))
    assert "breaks the rules at round 1, move 2" in page.inner_text("#alert")
    page.click("#alert button")
    assert "does not beat" in page.inner_text("#aftermath")
    assert "unverified" in page.inner_text(".ending >> nth=-1")
    assert page.inner_text(".ending >> nth=0").startswith("As the log has it, North won: ")


def test_cards_with_no_suit_are_plain_ranks(visit):
    page = visit(page_of(game("N 10 10r J")), "#r1m1")
    drawn = page.locator("#trick .card").evaluate_all(
        "cards => cards.map((card) => [card.textContent, card.className])"
    )
    assert drawn == [["10r", "card r"], ["10", "card"], ["J", "card wild"]]


def test_the_notebook_viewer_is_as_tall_as_its_content(visit):
    inline = hr.replay(game(EXAMPLE))._repr_mimebundle_()["text/html"]
    page = visit(f"<link rel=icon href=data:,>{inline}")
    page.set_viewport_size({"width": 600, "height": 700})
    viewer, heights = page.frame_locator("iframe"), []
    for label in ("Forward", "End"):
        viewer.get_by_label(label, exact=True).click()
        heights.append(viewer.locator("body").bounding_box()["height"])
        page.wait_for_function(
            "(wanted) => Math.abs(document.querySelector('iframe').clientHeight - wanted) < 2",
            arg=heights[-1],
        )
    assert heights[0] < heights[1]
