import pytest
from playwright.sync_api import expect

import haggis_replay as hr
from tests.app.browser.steps import add, assert_fits, button, link, paste, thrown_game
from tests.helpers import SAMPLES, WALKOVER, game, round_, text_of
from tests.views.conftest import in_browser

pytestmark = [in_browser, pytest.mark.slow]

DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def rows(tab):
    return tab.locator(".game-list li")


def test_a_first_visit_explains_offers_a_sample_and_asks_once_who_the_user_is(
    start_app, open_tab, tmp_path
):
    tab = open_tab(start_app(tmp_path), phone=True)
    assert "token" not in tab.url
    expect(tab.locator(".welcome")).to_contain_text("View game replay")
    assert_fits(tab)
    button(tab, "Open a simulated sample").tap()
    expect(tab.locator(".card-table")).to_be_visible()
    tab.locator("#who").get_by_role("button", name="East").tap()
    expect(tab.locator("#me")).to_have_text("East")
    tab.go_back()
    tab.reload()
    expect(rows(tab)).to_contain_text(["East v North"])
    expect(tab.locator("#who")).to_be_hidden()
    assert_fits(tab)


def test_a_page_copied_in_the_browser_brings_its_suits_and_replaces_a_copy_without(app, open_tab):
    tab = open_tab(app)
    site = tab.context.new_page()
    site.set_content((SAMPLES / "bga/saved.html").read_text(encoding="utf-8"))
    for expected in ("", "already in the library"):
        paste(tab, site.inner_text("body"))
        expect(tab.locator(".audit")).to_contain_text("no illegal move")
        expect(tab.locator("#toasts")).to_contain_text(expected)
        tab.go_back()
        expect(rows(tab)).to_contain_text(["no suits"])

    site.keyboard.press("ControlOrMeta+a")
    site.keyboard.press("ControlOrMeta+c")
    tab.keyboard.press("ControlOrMeta+v")
    expect(tab.locator("#toasts")).to_contain_text("takes its place")
    assert [row["suits"] for row in app.get("/api/games")["games"]] == [True]


def test_what_cannot_be_read_stays_to_be_corrected_even_after_a_reload(app, open_tab):
    tab = open_tab(app)
    text = (SAMPLES / "bga/pasted.txt").read_text(encoding="utf-8")
    wrong = next(line for line in text.splitlines() if " plays " in line)
    paste(tab, text.replace(wrong, wrong.replace("plays", "flings"), 1))
    expect(tab.locator(".problems")).to_contain_text("flings")
    tab.reload()
    button(tab, "Show the line").click()
    tab.keyboard.type(wrong)
    button(tab, "Read it").click()
    expect(tab.locator(".audit")).to_contain_text("no illegal move")


def test_a_second_paste_into_the_box_replaces_one_that_failed(app, open_tab):
    tab = open_tab(app)
    tab.get_by_label("A game to add").focus()
    paste(tab, "not a game")
    expect(tab.locator(".problems .error")).to_be_visible()
    paste(tab, text_of(thrown_game()))
    expect(tab.locator(".title-bar h1")).to_have_text("North v East")


def test_files_are_chosen_or_dropped_and_a_bad_one_stops_no_other(app, open_tab, saved):
    tab = open_tab(app)
    files = [saved(b"\0\1", "bad.json"), saved([thrown_game(), game(WALKOVER)], "two.jsonl")]
    tab.locator("input[type=file]").set_input_files(files)
    expect(tab.locator(".problems")).to_contain_text("bad.json")
    expect(tab.locator("#toasts")).to_contain_text("2 games added.")
    expect(rows(tab)).to_have_count(2)
    tab.evaluate(DROP, ["sums.json", text_of(game(round_(WALKOVER, scores=[19, 10]), id="sums"))])
    expect(tab.locator(".findings")).to_contain_text("19")


def test_removing_and_hiding_can_be_undone_and_another_tab_follows(app, open_tab):
    add(app, thrown_game())
    hr.write(game(WALKOVER, players=2, id="theirs"), app.folder / "theirs.json")
    tab, other = open_tab(app), open_tab(app)
    button(tab, "Remove North v East").click()
    expect(rows(other)).to_have_count(1)
    button(tab, "Undo").click()
    expect(rows(other)).to_have_count(2)

    button(tab, "Remove North v East").click()
    other.get_by_text("removed game").click()
    button(other, "Restore").click()
    expect(rows(tab)).to_have_count(2)

    button(other, "Hide North v East").click()
    expect(rows(tab)).to_have_count(1)
    tab.get_by_label("Hidden").check()
    button(tab, "Show North v East").click()
    expect(rows(other)).to_have_count(2)


def test_a_long_list_comes_in_pages_and_back_returns_to_the_same_place(app, open_tab):
    sheets = [
        hr.Game(
            players=["Ann", f"Rival {n}"], rounds=[hr.Round(scores={"Ann": 91, f"Rival {n}": 10})]
        )
        for n in range(120)
    ]
    hr.write(sheets, app.folder / "club.jsonl")
    tab = open_tab(app)
    expect(rows(tab)).to_have_count(50)
    button(tab, "Show more").click()
    last = rows(tab).nth(119).get_by_role("link")
    last.click()
    expect(tab.locator(".findings")).to_be_visible()
    tab.go_back()
    expect(last).to_be_in_viewport()
    tab.get_by_role("searchbox").fill("rival 117")
    expect(rows(tab).locator("b")).to_have_text(["Ann v Rival 117"])


def test_the_user_can_become_another_player(app, open_tab):
    add(app, thrown_game())
    tab = open_tab(app)
    expect(tab.locator(".result")).to_have_text("lost")
    tab.locator("#me").click()
    tab.get_by_label("Your name").fill("East")
    tab.keyboard.press("Enter")
    expect(tab.locator(".result")).to_have_text("won")


def test_an_address_that_names_no_game_says_so_and_leads_back(app, open_tab):
    tab = open_tab(app)
    tab.goto(f"{app.url}/#/game/gone/")
    expect(tab.locator(".empty-state")).to_contain_text("cannot be shown")
    link(tab, "Your games").click()
    expect(tab.locator(".welcome")).to_be_visible()
