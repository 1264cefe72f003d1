"""The coach and the review on the replay page, in a browser."""

from dataclasses import replace

import pytest

import haggis_replay as hr
from tests.helpers import EAST_WALKOVER, EXAMPLE, game
from tests.views.conftest import CUT_OFF, DESK, PHONE, in_browser, reviewed
from tests.views.pages.games import annotated

pytestmark = in_browser
BOMB = "#r1m3&player=North"


@pytest.fixture(scope="module")
def html():
    return hr.replay_html(annotated())


def cards(page, selector):
    return page.locator(selector).evaluate_all("(cards) => cards.map((card) => card.dataset.card)")


def test_a_mistake_opens_before_the_choice_with_its_cards_marked_once(visit, html):
    page = visit(html, BOMB)
    for player in ("East", "North", "North"):
        page.click(f".segmented >> text={player}")
        assert cards(page, ".card.played") == ["J", "Q", "K"]
        assert cards(page, ".card.best") == ["8r"]
        assert page.locator(".card > .mark").count() == 4
    assert cards(page, ".to-beat .card") == ["3g"]


def test_stepping_through_a_mistaken_bomb_makes_it_the_play_to_beat(visit, html):
    for link in (BOMB, "#r1m2"):
        page = visit(html, link)
        page.keyboard.press("ArrowRight")
        assert cards(page, ".to-beat .card") == ["J", "Q", "K"]
        assert cards(page, ".caption .card") == ["8r"]
    page.click(".caption button")
    assert cards(page, ".card.best") == ["8r"]


def test_both_lines_are_stepped_through_on_the_table(visit, html):
    page = visit(html, BOMB)
    page.click(".choices .best")
    assert cards(page, ".sampled .to-beat .card") == ["8r"]
    assert "not the real one" in page.inner_text(".lines")
    page.keyboard.press("ArrowRight")
    page.get_by_label("Forward", exact=True).click()
    assert page.inner_text(".caption") == "Better line, 3 of 9 · sampled deal"
    tricks = [trick.locator("button").count() for trick in page.locator(".line-moves li").all()]
    assert tricks == [2, 2, 2, 2, 1]
    page.keyboard.press("w")
    assert cards(page, ".sampled .to-beat .card") == ["J", "Q", "K"]
    page.keyboard.press("End")
    assert "out first" in page.inner_text(".near .plate")
    page.keyboard.press("Escape")
    assert not page.is_visible(".sampled")
    assert (page.inner_text(".where"), cards(page, ".card.best")) == ("Round 1, move 3", ["8r"])


def test_the_lines_work_in_a_notebook(visit):
    inline = replace(annotated(), start=3)._repr_mimebundle_()["text/html"]
    viewer = visit(f"<link rel=icon href=data:,>{inline}").frame_locator("iframe")
    viewer.locator(".choices .best").click()
    viewer.get_by_label("Forward", exact=True).click()
    assert viewer.locator(".caption").inner_text().startswith("Better line, 2 of 9")
    viewer.get_by_text("Back to the game").click()
    assert viewer.locator(".sampled").count() == 0


def test_on_a_phone_the_first_screen_leads_to_the_mistakes_and_each_tap_shows_its_result(
    visit, html
):
    page = visit(html, "#r1m0&player=North", PHONE)
    assert page.get_by_text("3 mistakes").bounding_box()["y"] < PHONE["height"] / 4
    for targets, where in [
        (["text=3 mistakes"], "1, move 3"),
        ([".mistakes a >> nth=1"], "2, move 5"),
        ([".dot.grade-blunder"], "1, move 3"),
        ([".choices .played"], "1, move 3"),
        ([".tabs >> text=Moves", ".moves a >> nth=4"], "1, move 4"),
    ]:
        for target in targets:
            page.tap(target)
        table, grade = (page.locator(each).bounding_box() for each in (".card-table", ".grade"))
        assert page.inner_text(".where") == f"Round {where}"
        assert 0 <= table["y"] < grade["y"] < PHONE["height"] - 60
        assert page.evaluate(CUT_OFF) == []


def test_the_story_the_seat_and_the_costly_moves_follow_the_player_through_a_reload(visit, html):
    page = visit(html)
    for player, costly in [("East", "1, move 4"), ("North", "1, move 3")]:
        page.click(f".segmented >> text={player}")
        page.keyboard.press("Home")
        page.reload()
        page.keyboard.press("m")
        assert page.inner_text(".story") == f"{player}'s story."
        assert page.inner_text(".near .name") == player
        assert page.inner_text(".where") == f"Round {costly}"


def test_the_marks_and_the_figures_are_explained(visit, html):
    page = visit(html, BOMB)
    assert [key.split(":")[0].strip() for key in page.locator(".key").all_inner_texts()] == [
        "better",
        "played",
    ]
    assert "≈ marks an estimate" in page.inner_text(".mistakes")
    page.click("summary")
    assert "The margin is" in page.inner_text("details")


def test_the_best_option_is_first_and_all_options_unfold_and_fold_again(visit, html):
    page = visit(html, BOMB)
    for button, rows in [("Show all 9 options", 9), ("Show fewer", 6)]:
        page.get_by_text(button).click()
        assert page.locator(".options tbody tr").count() == rows
        assert cards(page, ".options tr.best:first-child .card") == ["8r"]


def test_mistakes_are_listed_worst_first_and_enter_keeps_the_focus(visit, html):
    page = visit(html, "#r1m0&player=North")
    assert page.locator(".loss").all_inner_texts() == ["≈40", "≈17", "≈11"]
    page.locator(".mistakes a").nth(1).press("Enter")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    assert page.inner_text(".where") == "Round 2, move 1"


def test_options_that_were_not_searched_are_set_apart_from_those_ranked_above_them(visit):
    replay = annotated()
    step = replay.timeline[3]
    best, *others, played = step.error.options
    searched = best._replace(basis="search"), played._replace(basis="search")
    options = *searched, others[0]._replace(basis="net")
    error = step.error._replace(best=searched[0], played=searched[1], options=options)
    steps = *replay.timeline[:3], replace(step, lessons=(error,)), *replay.timeline[4:]
    page = visit(hr.replay_html(replace(replay, timeline=steps)), BOMB)
    rows = page.locator(".options tbody tr").all_inner_texts()
    assert [row.split()[-1] for row in rows] == ["searched", "searched", "last", "look"]


def test_at_a_desk_the_mistakes_the_graph_and_an_open_line_are_all_on_the_screen(visit, html):
    page = visit(html, BOMB)
    page.click(".choices .best")
    for part in (".mistakes a >> nth=-1", ".graph", ".line-moves", ".card-table"):
        box = page.locator(part).bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] < DESK["height"]


def test_the_graph_can_be_clicked(visit, html):
    page = visit(html)
    page.click(".graph", position={"x": page.locator(".graph").bounding_box()["width"] / 3, "y": 2})
    assert page.inner_text(".where") == "Round 1, move 5"


def test_a_point_of_view_shows_only_its_own_annotations_so_far(visit, html):
    page = visit(html, "#r1m2&pov=North")
    assert "story" not in page.inner_text(".story")
    assert page.get_attribute(".graph polyline", "points") == "0,50"
    shown = []
    for _ in range(3):
        shown.append([page.locator(each).count() for each in (".annotation", ".mistakes a")])
        page.keyboard.press("ArrowRight")
    assert shown == [[0, 0], [1, 1], [0, 1]]


def test_a_review_is_drawn_as_the_coach_is_and_a_point_of_view_hides_its_line(visit):
    replay = hr.replay(game(EXAMPLE, EAST_WALKOVER))
    steps = [reviewed(s) if s.move in (5, 8) else s for s in replay.timeline]
    page = visit(hr.replay_html(replace(replay, timeline=tuple(steps))), "#r1m0&pov=north")
    page.keyboard.press("m")
    assert page.inner_text(".where") == "Round 1, move 8"
    assert page.inner_text(".annotation").startswith("? Mistake With the cards face up")
    assert (page.inner_text(".loss"), "Line:" in page.inner_text(".annotation")) == ("9", False)
    page.get_by_label("Point of view").select_option("All hands")
    assert "Line:" in page.inner_text(".annotation")
