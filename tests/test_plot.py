import datetime
import sys
import warnings
from pathlib import Path

import matplotlib
import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.text import Text

import haggis_replay as hr
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.logs.names import renamed
from haggis_replay.views.charts import canvas
from haggis_replay.views.charts.canvas import image_bytes
from tests.helpers import EAST_WALKOVER, EXAMPLE, WALKOVER, game

QUESTIONS = sorted({topic.function for topic in TOPICS.values()})


@pytest.fixture(scope="module")
def crowd():
    """Two hundred players, with names that would be bad mathtext."""
    record = next(hr.simulate(seed=1))
    record.date = datetime.date(2026, 1, 1)
    return hr.load([renamed(record, lambda name, n=n: f"_${n}^{name}\\x$") for n in range(100)])


@pytest.mark.slow
@pytest.mark.parametrize("question", QUESTIONS)
def test_a_plot_is_labelled_and_readable_with_many_players(question, crowd):
    figure = getattr(hr.plot, question)(crowd)
    (ax,) = figure.axes
    assert image_bytes(figure, "png", dpi=30).startswith(b"\x89PNG")
    assert ax.get_xlabel()
    assert any("n=" in text.get_text() for text in figure.findobj(Text))
    assert len(ax.get_yticks()) <= 25
    assert figure.get_figheight() < 14


def test_plotting_changes_no_global_state():
    before = repr(matplotlib.rcParams), "matplotlib.pyplot" in sys.modules
    image_bytes(hr.plot.point_sources(hr.load(game(EXAMPLE))), "svg")
    assert (repr(matplotlib.rcParams), "matplotlib.pyplot" in sys.modules) == before


def test_a_plot_draws_the_answer_on_the_axes_given():
    figure = Figure()
    ax = figure.add_subplot()
    assert hr.plot.bet_success(hr.load(game(EXAMPLE)), by="player", ax=ax) is figure
    assert [label.get_text() for label in ax.get_yticklabels()] == ["East", "North"]
    assert list(ax.lines[-1].get_xdata()) == [0, 1]


def test_a_plot_says_when_it_leaves_players_out_or_has_nothing(crowd):
    assert "25 of 200" in hr.plot.standings(crowd).axes[0].get_title("left")
    assert "Nothing to count" in hr.plot.standings(hr.load([])).axes[0].texts[0].get_text()


def test_the_standings_plot_and_table_have_one_order_and_name_it():
    """West has the best win rate, and North the most wins."""
    games = [game(moves, target=50, id=str(n)) for n, moves in enumerate([WALKOVER] * 3)]
    games[2] = renamed(games[2], {"North": "West", "East": "North"}.get)
    tables = hr.load(games)
    (ax,) = hr.plot.standings(tables).axes
    names = [label.get_text() for label in ax.get_yticklabels()]
    assert names == hr.standings(tables)["player"].to_list() == ["North", "West", "East"]
    assert "most games won first" in ax.get_title("left")


def test_months_are_spaced_by_time():
    days = [datetime.date(2025, 11, 5), datetime.date(2025, 12, 5), datetime.date(2026, 6, 5)]
    tables = hr.load([game(EAST_WALKOVER, target=50, date=day) for day in days], player="East")
    for plot in (hr.plot.form, hr.plot.rating_history):
        assert [0, 1, 7] in [list(line.get_xdata()) for line in plot(tables).axes[0].lines]


@pytest.mark.slow
@pytest.mark.parametrize("question", ["bomb_gifts", "head_to_head", "form", "rating_history"])
@pytest.mark.parametrize("letters", ["W" * 44, "一二三四五六七八九十" * 2 + "甲乙丙"])
def test_long_names_stay_inside_a_plot(question, letters):
    record = game(WALKOVER, target=50, date=datetime.date(2026, 1, 1))
    names = [{"North": f"{letters}{n}", "East": f"{letters}{(n + 1) % 3}"} for n in range(3)]
    figure = getattr(hr.plot, question)(hr.load([renamed(record, new.get) for new in names]))
    with warnings.catch_warnings(action="error"):
        image_bytes(figure, "png", dpi=30)
        warnings.filterwarnings("ignore", "Glyph")
        drawn = figure.get_tightbbox()
    assert figure.bbox_inches.padded(0.05).count_contains(drawn.corners()) == 4


def test_a_character_that_the_usual_font_lacks_comes_from_another():
    """Of matplotlib's own fonts, only STIX has this one."""
    tables = hr.load(renamed(game(WALKOVER, target=50), lambda name: f"{name} の"))
    with warnings.catch_warnings(action="error"):
        hr.plot.standings(tables).draw_without_rendering()


@pytest.mark.parametrize(("name", "is_noted"), [("a.png", True), ("a.svg", False)])
def test_a_character_drawn_as_a_box_is_noted(haggis, folder, saved, monkeypatch, name, is_noted):
    monkeypatch.setattr(canvas, "_FALLBACK_FONTS", ())
    log = saved(renamed(game(WALKOVER, target=50), lambda player: f"{player} 北"))
    done = haggis("stats", "players", log, "--plot", name)
    assert (done.code, "shows boxes for '北'" in done.err) == (0, is_noted)


def test_an_installed_font_that_matplotlib_rejects_does_not_stop_a_page(
    haggis, folder, saved, monkeypatch
):
    """As it rejects macOS's LastResort.otf."""

    def reject(_):
        raise TypeError("a font without a name")

    saved(Path(font_manager.findfont("DejaVu Sans")).read_bytes(), "fonts/LastResort.ttf")
    monkeypatch.setattr(font_manager, "X11FontDirectories", [str(folder / "fonts")])
    monkeypatch.setattr(font_manager, "ttfFontProperty", reject)
    log = saved(renamed(game(WALKOVER, target=50), lambda player: f"{player} 北"))
    assert haggis("report", log, "-o", "page.html").code == 0
    assert "North 北: 91</text>" in (folder / "page.html").read_text("utf-8")


def test_one_group_has_a_row_for_each_source():
    ax = hr.plot.point_sources(hr.load(game(EXAMPLE)), by="player_count,source").axes[0]
    assert [label.get_text() for label in ax.get_yticklabels()][:2] == ["going out", "tricks"]
