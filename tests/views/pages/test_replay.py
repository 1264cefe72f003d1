"""The replay page: its controls, links and point of view."""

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
from tests.views.conftest import CUT_OFF, DESK, HANDS, PHONE, in_browser

SCRIPT = "</script><script>alert(1)</script>"
KNOWN = game(round_(WALKOVER, hands=HANDS))
TWO_ROUNDS = game(EXAMPLE, EAST_WALKOVER)


def page_of(record, **options):
    return hr.replay_html(hr.replay(record, **options))


@pytest.fixture(scope="module")
def two_rounds():
    return page_of(TWO_ROUNDS)


@pytest.fixture(scope="module")
def three_players():
    record = hr.read(SAMPLES / "three_players.json")
    del record.rounds[1:]
    return record


@in_browser
def test_keys_buttons_slider_and_links(visit, two_rounds):
    page = visit(two_rounds, "#r1m2")
    assert page.inner_text(".text") == "East bets 30"
    keys = {"ArrowRight": "r1m3", "ArrowDown": "r1m4", "b": "r1m8", "]": "r2m0", "T": "r1m2"}
    for key, link in (keys | {"End": "r2m3"}).items():
        page.keyboard.press(key)
        assert page.evaluate("location.hash") == f"#{link}"
    page.get_by_label("Back", exact=True).click()
    assert page.inner_text(".text") == "North passes"
    page.get_by_label("Place in the game").fill("14")
    north = page.locator(".scores td:nth-child(2)").all_inner_texts()
    assert north == ["77", "77", "20", "12", "0", "15", "30"]
    page.click("a[href='#r1m7']")
    assert page.inner_text(".to-beat p") == "To beat: single 6 by East"


@in_browser
@pytest.mark.parametrize(
    "name", ["rulebook", "with_mistakes/illegal_play", "with_mistakes/score_sheet"]
)
def test_every_step_draws_and_fits_a_phone(visit, name):
    record = hr.read(SAMPLES / f"{name}.json")
    del record.rounds[2:]
    replay = hr.replay(record)
    page = visit(hr.replay_html(replay), size=PHONE)
    seen = page.evaluate(
        """(steps) => Array.from({ length: steps }, (_, n) => {
            const press = (key) => document.body.dispatchEvent(
                new KeyboardEvent("keydown", { key, bubbles: true }));
            if (n) press("ArrowRight");
            if (n % 20 === 19) press("v");
            const where = document.querySelector(".where").textContent;
            return [where, document.documentElement.scrollWidth];
        })""",
        len(replay.timeline),
    )
    assert seen == [[f"Round {s.round}, move {s.move}", 360] for s in replay.timeline]


@in_browser
def test_point_of_view_and_legal_plays(visit):
    page = visit(page_of(KNOWN, move=1))
    page.keyboard.press("l")
    assert "JQK bomb" in page.inner_text("dialog")
    for key in ("Escape", "v", "l"):
        page.keyboard.press(key)
    assert "not all shown" in page.inner_text("dialog[open]")
    assert (page.locator(".back").count(), page.locator(".unseen .card").count()) == (14, 22)


@in_browser
def test_a_point_of_view_hides_later_moves_and_survives_a_reload(visit):
    html = page_of(renamed(TWO_ROUNDS, {"North": "Zoë & #1", "East": "East"}.get))
    page = visit(html, "#r1m2")
    assert page.locator(".moves a").count() == 15
    page.keyboard.press("v")
    page.reload()
    assert page.locator(".moves a").count() == 3
    page = visit(html, page.get_attribute(".moves a >> nth=1", "href"))
    assert page.get_by_label("Point of view").input_value() == "As Zoë & #1"
    assert page.locator(".moves a").count() == 2


@in_browser
@pytest.mark.parametrize("link", ["#r1m1&pov=Nort", "#r1m1&pvo=North", "#r1m1?pov=North", "#pov="])
def test_a_mistyped_point_of_view_shows_no_card_until_one_is_chosen(visit, link):
    page = visit(page_of(KNOWN), link)
    page.keyboard.press("ArrowRight")
    assert page.locator(".card:visible").count() == 0
    page.get_by_role("alert").get_by_text("As North").click()
    assert page.locator(".back:visible").count() == 14


@in_browser
def test_a_link_is_followed_or_explained(visit, two_rounds):
    page = visit(two_rounds)
    for link, where, notice in [
        ("#R1M7", "1, move 7", ""),
        ("#r2", "2, move 0", ""),
        ("#r1m99", "1, move 0", "Round 1 has no move 99: it stops at move 14."),
        ("#r3m1", "1, move 0", "There is no round 3"),
        ("#top%", "1, move 0", "names no move"),
        ("#r1m3&player=Nort", "1, move 3", "“Nort” is not in this game."),
    ]:
        page.evaluate(
            "(to) => new Promise((done) => { onhashchange = () => done(); location.hash = to; })",
            link,
        )
        assert page.inner_text(".where") == f"Round {where}"
        assert notice in page.inner_text(".banners")
        assert page.is_visible(".banner") == bool(notice)


@in_browser
def test_back_undoes_each_jump_and_each_run_of_steps(visit, two_rounds):
    page = visit(two_rounds)
    for key in ("ArrowRight", "ArrowRight", "b", "]"):
        page.keyboard.press(key)
    for where in ("1, move 8", "1, move 2", "1, move 0"):
        page.go_back()
        page.get_by_text(f"Round {where}").wait_for()


@in_browser
def test_the_address_is_seldom_rewritten_and_ends_right(visit, two_rounds):
    page = visit(two_rounds)
    rewrites = page.evaluate("""() => {
        let calls = 0;
        const real = history.replaceState.bind(history), slider = document.querySelector("input");
        history.replaceState = (...given) => { calls++; real(...given); };
        const now = performance.now();
        performance.now = () => now;  // all in one instant, however slow the machine
        for (let i = 0; i <= 80; i++) {
            slider.value = i < 80 ? i % 2 : 9;
            slider.dispatchEvent(new Event("input"));
        }
        delete performance.now;
        return calls;
    }""")
    assert 0 < rewrites < 50
    page.wait_for_function("location.hash === '#r1m9'")


@in_browser
def test_down_in_a_menu_moves_the_menu_and_not_the_game(visit, two_rounds):
    page = visit(two_rounds)
    page.get_by_label("Point of view").press("ArrowDown")
    assert page.evaluate("location.hash") == "#r1m0&pov=North"


@in_browser
def test_jumps_go_both_ways_on_a_phone_and_are_disabled_past_the_last_stop(visit, two_rounds):
    page = visit(two_rounds, size=PHONE)
    back, forward = (page.get_by_label(f"Jump {way}") for way in ("back", "forward"))
    page.get_by_label("What to jump to").select_option("round end")
    assert back.is_disabled()
    for button, where in [(forward, "1, move 14"), (forward, "2, move 3"), (back, "1, move 14")]:
        button.tap()
        assert page.inner_text(".where") == f"Round {where}"
    page.get_by_label("What to jump to").select_option("bet")
    assert (back.is_enabled(), forward.is_enabled()) == (True, False)


@in_browser
def test_a_rounds_scores_show_at_a_desk_and_page_down_scrolls(visit, three_players):
    page = visit(page_of(three_players))
    page.keyboard.press("e")
    scores, where = page.locator(".scores").bounding_box(), page.inner_text(".where")
    assert scores["y"] + scores["height"] < DESK["height"]
    page.set_viewport_size(DESK | {"height": 400})
    page.keyboard.press("PageDown")
    page.wait_for_function("scrollY > 0")
    assert page.inner_text(".where") == where


@in_browser
def test_a_score_is_the_rounds_and_a_total_is_the_games(visit, two_rounds):
    page = visit(two_rounds, "#r2m3")
    score, total = (page.inner_text(f".scores tr:nth-child({n})").split() for n in (2, 3))
    assert (score[:2], total[:2]) == (["score", "10"], ["total", "87"])
    assert "87 total" in page.inner_text(".near .plate")
    assert "score" not in page.inner_text(".card-table")


@in_browser
def test_the_scores_tab_lists_the_rounds_that_the_point_of_view_knows(visit, two_rounds):
    page = visit(two_rounds)
    page.click(".tabs >> text=Scores")
    assert page.inner_text(".totals tr:last-child td >> nth=0").split() == ["87", "10"]
    page.click(".totals >> text=Round 1")
    assert page.inner_text(".where") == "Round 1, move 14"
    page.keyboard.press("v")
    assert page.locator(".totals a").all_inner_texts() == ["Round 1"]


@in_browser
def test_a_score_sheet_opens_with_its_scores_and_shows_no_card_or_count_that_it_lacks(visit):
    page = visit(page_of(hr.read(SAMPLES / "with_mistakes/score_sheet.json")))
    assert page.locator(".totals a").count() == 8
    assert page.locator(".card").count() == 0
    assert page.inner_text(".near .plate").split() == ["North", "28", "total"]


@in_browser
def test_long_names_stay_distinct_and_fit_a_phone_and_the_buttons_are_large(visit, three_players):
    record = renamed(three_players, lambda name: f"{'Mac' * 6}{name}{'son' * 6}")
    page = visit(page_of(record), size=PHONE)
    page.keyboard.press("e")
    for labels in (".plate .name", ".segmented button"):
        assert len(set(page.locator(labels).all_inner_texts())) == 3
    assert page.evaluate(CUT_OFF) == []
    boxes = [each.bounding_box() for each in page.locator("button:visible, select").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


@in_browser
@pytest.mark.parametrize("pov", [None, "North"])
def test_an_illegal_log_says_so_at_once_and_at_the_end_in_words(visit, pov):
    page = visit(page_of(game(round_("N 9r / E 2r", scores=[91, 10]), target=50), pov=pov))
    assert "breaks the rules at round 1, move 2" in page.inner_text(".banner.error")
    page.click(".banner.error button")
    assert "does not beat" in page.inner_text(".said")
    assert "does_not_beat" not in page.inner_text("body")
    assert "unverified" in page.inner_text(".ending >> nth=-1")
    assert page.inner_text(".ending >> nth=0").startswith("As the log has it, North won: ")


@in_browser
def test_a_script_in_a_name_is_shown_as_text(visit):
    record = game(EXAMPLE, comment=SCRIPT, id=SCRIPT)
    page = visit(page_of(renamed(record, {"North": SCRIPT, "East": "East"}.get)))
    assert all(SCRIPT in page.inner_text(part) for part in ("h1", ".title p", ".comment"))
    assert page.get_attribute(".near .name", "title") == SCRIPT


@in_browser
def test_the_notebook_viewer_works_twice_on_a_page_and_is_as_tall_as_its_content(visit):
    inline = hr.replay(KNOWN)._repr_mimebundle_()["text/html"]
    page = visit(f"<link rel=icon href=data:,>{inline}{inline}", size=PHONE)
    page.wait_for_function("document.querySelectorAll('iframe').length == 2")
    first, second = (page.frame_locator("iframe").nth(n) for n in (0, 1))
    first.get_by_label("End", exact=True).click()
    assert first.locator(".where").inner_text() == "Round 1, move 3"
    assert second.locator(".where").inner_text() == "Round 1, move 0"
    heights = [each.locator("body").bounding_box()["height"] for each in (first, second)]
    assert heights[0] > heights[1]
    page.wait_for_function(
        "(wanted) => Math.abs(document.querySelector('iframe').clientHeight - wanted) < 2",
        arg=heights[0],
    )


@pytest.mark.parametrize("text", [WALKOVER, "N 2r / E 9g 10y", "N 8g"])
def test_with_a_point_of_view_the_page_is_the_same_wherever_the_hidden_cards_lay(text):
    pages = [
        [page_of(game(round_(text, hands=[RED_AND_BLUE, east])), pov=p) for p in ("North", None)]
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
