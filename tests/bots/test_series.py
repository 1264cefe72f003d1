from itertools import count

import pytest

import haggis_replay as hr
from haggis_replay.batch.workers import Workers
from haggis_replay.bots import series
from tests.bots.players import Timid


@pytest.mark.parametrize(
    ("bot", "seconds", "sent"),
    [(hr.bot("bold-early"), 4, [3, 4, 5]), (hr.bot("bold-early"), 3, []), (Timid(), 60, [])],
)
def test_a_short_series_goes_to_workers_if_slow_unless_a_bot_is_the_callers_own(
    monkeypatch, bot, seconds, sent
):
    seen = []

    def spread(self, task, parts, worth_processes):
        for part in parts:
            seen.extend(part)
            yield task(part)

    monkeypatch.setattr(Workers, "map", spread)
    monkeypatch.setattr(series, "process_time", count(step=seconds).__next__)
    assert list(series.series(str, 5, "deal", [bot], Workers())) == list("12345")
    assert seen == sent


@pytest.mark.parametrize("length", [1e3, "3", None])
def test_a_length_that_is_no_whole_number_is_refused(length):
    with pytest.raises(hr.HaggisError, match="deals is a whole number"):
        hr.match(["bold-early", "bold-late"], deals=length)
    with pytest.raises(hr.HaggisError, match="games is a whole number"):
        hr.simulate(length)
