"""What every command that reads logs says about them."""

import datetime

import pytest

from haggis_replay.logs.options import ReadOptions
from tests.cli.invocations import READERS, arguments, options
from tests.helpers import EXAMPLE, WALKOVER, game, text_of

each_reader = pytest.mark.parametrize("command", READERS)
FILTER_BY_DAY = [name for name, option in options() if option.opts == ["--since"]]


@each_reader
@pytest.mark.parametrize(
    "path", ["absent", "~nobody-at-all/log", "loop", "x" * 300], ids=lambda p: p[:9]
)
def test_a_path_that_leads_nowhere_is_named(haggis, folder, command, path):
    (folder / "loop").symlink_to("loop")
    done = haggis(*arguments(READERS[command], path, "out"))
    assert (done.code, path in done.out + done.err) == (2, True)


@each_reader
def test_every_command_that_reads_logs_has_every_reading_option(command):
    # A flag that is repeated has a singular name.
    flags = {field.replace("columns", "column") for field in ReadOptions._fields}
    assert flags <= {option.name for name, option in options() if name == command}


@pytest.mark.slow
@each_reader
def test_a_guessed_encoding_is_noted_once(haggis, folder, saved, command):
    text = text_of(game(EXAMPLE, id="CAFE")).replace("CAFE", "café")
    done = haggis(*arguments(READERS[command], saved(text.encode("cp1252")), "out"))
    assert (done.code, (done.out + done.err).count("not UTF-8")) == (0, 1)
    assert command == "report" or "not UTF-8" not in done.out


@pytest.mark.slow
@pytest.mark.parametrize("command", FILTER_BY_DAY)
def test_games_left_out_for_want_of_a_date_are_counted(haggis, folder, saved, command):
    log = saved([game(EXAMPLE, date=datetime.date(2026, 3, 1)), game(WALKOVER)])
    done = haggis(*arguments(READERS[command], log, "out"), "--since", "2026-01-01")
    assert (done.out + done.err).count("Left out 1 game with no date") == 1


def test_an_address_or_a_logs_text_is_no_path(haggis):
    assert (
        "nothing is fetched from the web" in haggis("report", "https://site.invalid/?table=1").err
    )
    assert "expected the path of a log" in haggis("report", "Move 1 :\n" * 9).err
