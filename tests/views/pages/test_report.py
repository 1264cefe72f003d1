"""The three reports in a browser."""

import datetime

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from tests.helpers import EAST_WALKOVER, EXAMPLE, SAMPLES, game
from tests.views.conftest import in_browser

pytestmark = in_browser
SCRIPT = '</script><script>alert(1)</script> style="#000000"'
NAMES = ["Maximiliana Featherstonehaugh-Cholmondeley II", "一二三四五六七八九十" * 2, SCRIPT, "Bo"]

FAULTS = """() => {
  for (const fold of document.querySelectorAll("details")) fold.open = true;
  const faults = [], page = document.documentElement;
  const each = (selector, isFaulty, what) => document.querySelectorAll(selector).forEach(
    (element) => isFaulty(element) && faults.push(`${what}: ${element.textContent.slice(0, 40)}`));
  const box = (element) => element.getBoundingClientRect();
  const leaves = (a, b) => a.left < b.left - 1 || a.right > b.right + 1 || a.top < b.top - 1
    || a.bottom > b.bottom + 1;
  const light = (colour) => colour.match(/[\\d.]+/g).slice(0, 3).reduce((a, b) => +a + +b) / 765;
  const paper = light(getComputedStyle(document.querySelector("body > section")).backgroundColor);

  if (page.scrollWidth > page.clientWidth) faults.push("the page scrolls sideways");
  each(".table", (table) => table.scrollWidth > table.clientWidth + 1, "table cut off");
  each("svg", (svg) => box(svg).right > page.clientWidth, "plot cut off");
  each("svg", (svg) => page.clientWidth < 400 && box(svg).height > innerHeight, "plot too tall");
  each("svg text", (text) => leaves(box(text), box(text.ownerSVGElement)), "label cut off");
  each("svg text", (text) => parseFloat(getComputedStyle(text).fontSize)
    * text.ownerSVGElement.getScreenCTM().a < 9, "label too small");
  each("svg text", (text) => Math.abs(light(getComputedStyle(text).fill) - paper) < 0.4, "faint");
  return { faults, isDark: paper < 0.5, plots: document.querySelectorAll("svg").length };
}"""


@pytest.fixture(scope="module")
def pages():
    records = [hr.read(SAMPLES / f"{name}_players.json") for name in ("two", "three")]
    games = []
    for number in range(4):
        names = dict(zip(records[0].players, [*NAMES, *NAMES][number:], strict=False))
        games.append(renamed(records[0], names.get))
        games[-1].date = datetime.date(2026, 1 + 3 * number, 1)
    league = hr.load(games)
    three = renamed(records[1], dict(zip(records[1].players, NAMES, strict=False)).get)
    reports = {"game": hr.load(three), "player": league.filter(player=NAMES[0]), "league": league}
    return {kind: hr.report_html(tables) for kind, tables in reports.items()}


@pytest.mark.parametrize("kind", ["game", "player", "league"])
def test_nothing_is_cut_off_or_faint(visit, pages, kind):
    page = visit(pages[kind])
    for width in (360, 1280):
        for scheme in ("light", "dark"):
            page.set_viewport_size({"width": width, "height": 740})
            page.emulate_media(color_scheme=scheme)
            seen = page.evaluate(FAULTS)
            assert seen["faults"] == [], (width, scheme)
            assert seen["isDark"] == (scheme == "dark")
            assert seen["plots"] >= {"game": 1, "player": 5, "league": 15}[kind]


def test_a_league_opens_on_its_standings_and_three_plots(visit, pages):
    page = visit(pages["league"])
    page.set_viewport_size({"width": 1280, "height": 740})
    standings = page.locator("section").first.bounding_box()
    assert standings["y"] + standings["height"] < 740
    assert page.locator("svg:visible").count() == 3
    assert SCRIPT in page.inner_text("table")


def test_each_round_opens_in_the_viewer(visit):
    record = renamed(game(EXAMPLE, EAST_WALKOVER), {"North": SCRIPT, "East": "East"}.get)
    page = visit(hr.report_html(hr.load(record)))
    assert SCRIPT in page.inner_text("h1")
    for number in (2, 1):
        page.get_by_label(f"Replay round {number}").click()
        viewer = page.frame_locator("#viewer iframe")
        viewer.get_by_text(f"Round {number}, move 0").wait_for()
        viewer.get_by_label("Forward", exact=True).click()
        assert viewer.locator(".where").inner_text() == f"Round {number}, move 1"
        page.get_by_text("Back to the report").click()
        assert not page.is_visible("#viewer")


def test_escape_closes_the_viewers_own_dialog_and_then_the_viewer(visit):
    page = visit(hr.report_html(hr.load(game(EXAMPLE))))
    page.get_by_label("Replay round 1").click()
    viewer = page.frame_locator("#viewer iframe")
    viewer.get_by_label("Help").click()
    page.keyboard.press("Escape")
    viewer.locator("dialog").wait_for(state="detached")
    assert page.is_visible("#viewer")
    page.keyboard.press("Escape")
    page.locator("#viewer").wait_for(state="hidden")
