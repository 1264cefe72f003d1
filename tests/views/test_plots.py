import datetime
import sys

import matplotlib
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import haggis_replay as hr
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.logs.names import renamed
from haggis_replay.views.charts.canvas import image_bytes
from tests.helpers import EXAMPLE, game

QUESTIONS = sorted({topic.function for topic in TOPICS.values()})


@pytest.fixture(scope="module")
def crowd():
    """Two hundred players, with names that would be bad mathtext."""
    record = next(hr.simulate(seed=1))
    record.date = datetime.date(2026, 1, 1)
    return hr.load([renamed(record, lambda name, n=n: f"_${n}^{name}\\x$") for n in range(100)])


@pytest.mark.parametrize("question", QUESTIONS)
def test_a_plot_is_labelled_and_readable_with_many_players(question, crowd):
    figure = getattr(hr.plot, question)(crowd)
    (ax,) = figure.axes
    assert image_bytes(figure, "png", dpi=30).startswith(b"\x89PNG")
    assert "95% interval" in ax.get_xlabel() + ax.get_ylabel()
    assert any("n=" in text.get_text() for text in figure.findobj(Text))
    assert len(ax.get_yticks()) <= 25
    assert figure.get_figheight() < 14


def test_plotting_changes_no_global_state(league):
    before = repr(matplotlib.rcParams), "matplotlib.pyplot" in sys.modules
    image_bytes(hr.plot.point_sources(league), "svg")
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
