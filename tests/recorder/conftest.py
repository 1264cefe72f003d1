"""Types lines into `haggis record`."""

import pytest

import haggis_replay as hr


@pytest.fixture
def record(haggis, tmp_path):
    def type_(*lines, options=("--players", "North,East")):
        done = haggis("record", tmp_path / "game.json", *options, stdin="\n".join(lines))
        done.game = hr.read(tmp_path / "game.json")
        return done

    return type_
