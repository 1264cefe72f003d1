import re

import pytest

import haggis_replay as hr
from haggis_replay.analysis import questions, topics
from haggis_replay.analysis.topics import COACH_TOPICS, TOPICS
from tests.helpers import (
    REPO,
    SAMPLES,
    WALKOVER,
    game,
    round_,
)


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_no_games_one_game_and_a_sheet_give_the_same_columns(topic, small):
    expected = TOPICS[topic].answer(small).schema
    assert TOPICS[topic].answer(hr.load([])).is_empty()
    for games in ([], [game(WALKOVER)], [game(round_(scores=[130, 5]), target=100)]):
        assert TOPICS[topic].answer(hr.load(games)).schema == expected
    assert "table" in TOPICS[topic].answer(small, "table").columns


def test_every_public_question_is_a_topic_and_a_plot():
    functions = {name: getattr(hr, name) for name in hr.__all__}
    public = {
        name: function
        for name, function in functions.items()
        if ".questions." in getattr(function, "__module__", "")
    }
    assert {topic.function: topic.question for topic in (TOPICS | COACH_TOPICS).values()} == public
    assert public.keys() <= set(hr.plot.__all__)


def test_the_manuals_new_question_becomes_a_topic(haggis, tmp_path, monkeypatch):
    manual = (REPO / "docs/reference/analysis.md").read_text("utf-8")
    section = manual.partition("## Adding a question")[2]
    function, entry = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)
    (tmp_path / "tricks.py").write_text(function)
    monkeypatch.setattr(questions, "__path__", [*questions.__path__, str(tmp_path)])
    monkeypatch.setitem(TOPICS, *eval(f"{{{entry}}}", vars(topics)).popitem())
    done = haggis("stats", "long-tricks", SAMPLES / "two_players.json", "--format", "csv")
    assert done.out.startswith("player,led,mean_plays,")
