import re
import textwrap
from datetime import date

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from haggis_replay.logs.records import Itemised
from scripts.make_pages import as_html, as_text
from tests.helpers import SAMPLES
from tests.logs.formats.bga_page.helpers import PAGE, START, log, mhtml, simulated


def bare(cards):
    return re.sub("[bygro]", "", cards)


def plays(game, written=str):
    return [
        (move.player, move.play and written(move.play), move.give, move.bet)
        for round_ in game.rounds
        for move in round_.moves
        if move.bet != 0 and not move.passed and (len(game.players) == 3 or not move.give)
    ]


def sources(game):
    return [round_.sources for round_ in hr.audit(game).rounds]


def test_a_page_becomes_a_game(saved):
    game = hr.read(saved(PAGE, "a.txt"))
    hand = "2 2 3 3 4 4 5 5 6 6 7 7 8 8"
    assert game == hr.Game(
        id="77",
        bga_table="77",
        date=date(2024, 9, 11),
        time="20:35:27",
        players=["North", "East"],
        rules="bga",
        totals={"North": 116, "East": 10},
        rounds=[
            hr.Round(
                hands={"North": hand, "East": hand},
                haggis="9 9 9 9 10 10 10 10",
                moves=[
                    hr.Move("North", bet=5),
                    hr.Move("North", hand),
                    hr.Move("East", passed=True),
                    hr.Move("North", "J Q K"),
                ],
                scores={"North": Itemised(85, 26, 5), "East": Itemised(0, 10, 0)},
            )
        ],
    )
    assert hr.audit(game).status == "ok"


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(("write", "written"), [(as_text, bare), (as_html, str)])
def test_games_written_as_pages_read_back(saved, players, write, written):
    for seed in range(8):
        original = simulated(players, seed)
        game = hr.read(saved(write(original, seed, START), "page"))
        first = original.players.index(game.players[0])
        assert game.players == original.players[first:] + original.players[:first]
        assert plays(game) == plays(original, written)
        assert not hr.audit(game).findings
        assert sources(game) == sources(original)
        for read, dealt in zip(game.rounds, original.rounds, strict=True):
            assert read.hands == {player: written(hand) for player, hand in dealt.hands.items()}
            assert read.haggis == written(dealt.haggis)
            assert [m.player for m in read.moves if m.passed] == [
                m.player for m in dealt.moves if m.passed
            ]
        assert (game.date, game.time, game.totals) == (START.date(), "23:50:00", original.totals)


@pytest.mark.parametrize(
    "names",
    [
        ("Ann", "Ann Lee 2"),
        ("Ann plays 5", "Ann"),
        ("Haggis", "7"),
        ("J-Q", "10"),
        ("Move 1 : Bob", "1st"),
        ("<b>Ann</b> & co", "O'Neil's"),
        ("Bob sends love", "Al wins this trick"),
        ("Replay Haggis #5", "(9 pt)"),
        ("a.*(b", "山田 花"),
        ("The end of the game: Jo", "5 points"),
    ],
)
@pytest.mark.parametrize("write", [as_text, as_html])
def test_names_may_look_like_anything(saved, names, write):
    original = simulated(2, 0)
    original = renamed(original, dict(zip(original.players, names, strict=True)).get)
    game = hr.read(saved(write(original, 1, START), "page"))
    assert (game.totals, sources(game)) == (original.totals, sources(original))
    assert all(len(round_.hands) == 2 and round_.haggis for round_ in game.rounds)


@pytest.mark.parametrize(
    ("first", "later", "day", "time"),
    [
        ("9/11/2024 8:35:27 PM", "8:40:00 PM", date(2024, 9, 11), "20:35:27"),
        ("9/11/2024, 12:35:27\u202fAM", "", date(2024, 9, 11), "00:35:27"),
        ("12/11/2024 8:35:27 PM", "13/11/2024 8:40:00 AM", date(2024, 11, 12), "20:35:27"),
        ("09/12/2024 20:35:27", "09/13/2024 08:00:00", date(2024, 9, 12), "20:35:27"),
        ("14.3.2026 20.35.27", "", date(2026, 3, 14), "20:35:27"),
        ("\u200e14/\u200e03/26 20:35", "", date(2026, 3, 14), "20:35"),
        ("03/03/2026 20:35:27", "", date(2026, 3, 3), "20:35:27"),
        ("2026-03-04 8:35:27 p.m.", "", date(2026, 3, 4), "20:35:27"),
        ("2026. 3. 4. 오후 8:35:27", "", date(2026, 3, 4), "20:35:27"),
        ("\n3/14/2026 8:35:27 PM", "\n2026-03-15 8:35:27 PM", date(2026, 3, 14), "20:35:27"),
        ("14/03/99 20:35:27", "", None, "20:35:27"),
        ("09/11/2024 20:35:27", "", date(2024, 11, 9), "20:35:27"),
        ("09/11/2024 8:35:27 PM", "", None, "20:35:27"),
        ("9/11/2024 20:35:27", "", date(2024, 11, 9), "20:35:27"),
        ("9/11/2024 8:35:27 pm", "", None, "20:35:27"),
        ("9.11.2024 8:35:27 PM", "", date(2024, 11, 9), "20:35:27"),
        ("9/11/2024\n8:35:27 PM", "", date(2024, 9, 11), "20:35:27"),
        ("৪/৩/২০২৬, ৮:৩৫:২৭ PM", "", None, "20:35:27"),  # noqa: RUF001
        ("14/3/2569 20:35:27", "", None, "20:35:27"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*day first")
def test_dates_follow_the_locale_or_stay_unknown(saved, first, later, day, time):
    page = PAGE.replace("9/11/2024 8:35:27 PM", first).replace("8:38:00 PM", later)
    game = hr.read(saved(page, "a.txt"))
    assert (game.date, game.time) == (day, time)
    assert ("bad_date" in [finding.code for finding in hr.audit(game).findings]) == (day is None)


def test_a_concession_ends_the_game_and_voids_the_totals(saved):
    page = PAGE[: PAGE.index("Move 4")] + "North concedes the game\nThe end of the game: East wins!"
    game = hr.read(saved(page, "a.txt"))
    audit = hr.audit(game)
    assert (game.conceded, game.totals, audit.winner) == ("North", {}, "East")
    assert not audit.findings


def test_a_finding_gives_the_line_and_the_sites_move(saved):
    game = simulated(2, 1)
    for content in (as_text(game, 1, START), page := as_html(game, 1, START), mhtml(page)):
        data = content if isinstance(content, bytes) else content.encode()
        whole = re.sub(rb"=\r\n", b"", data)
        at = re.search(rb"goes out and scores (\d)", data)
        move = re.findall(rb"Move (\d+)", whole[: whole.index(b"goes out")])[-1].decode()
        edited = data[: at.start(1)] + b"1" + data[at.start(1) :]
        finding = hr.audit(hr.read(saved(edited, "page"))).findings[0]
        assert (finding.code, finding.spot) == ("score_mismatch", f"the site's move {move}")
        assert finding.line == data.count(b"\n", 0, data.rindex(b"\n", 0, at.start()) + 1) + 1


def test_errors_in_a_three_player_page_say_that_such_pages_are_untried(saved):
    page = as_text(simulated(3, 1), 1, START).replace("out and scores ", "out and scores 1", 1)
    assert "untried" in hr.audit(hr.read(saved(page, "a.txt"))).findings[0].message


def test_a_player_renamed_since_keeps_their_total(saved):
    game = hr.read(saved(PAGE.replace("1st\nNorth", "1st\nPolaris"), "a.txt"))
    assert (game.players, game.totals) == (["North", "East"], {"North": 116, "East": 10})


FRENCH = "Revoir Haggis #7\nCoup 1 : 14/03/2026 20:01:02\nA commence\nCoup 2 : 20:01:30\nA joue 4-4"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.txt", FRENCH, "set Board Game Arena to English"),
        ("a.txt", FRENCH.replace("Revoir", "Replay").replace("Coup", "Move"), "not in English"),
        ("a.htm", re.sub("(.+)", r'<p class="gamelogreview">\1</p>', FRENCH), "not in English"),
        ("a.txt", PAGE.replace("starts a", "will start a"), "four-player"),
        ("a.txt", PAGE.replace("Move 3", "East sends 2 cards to North\nMove 3"), "four-player"),
        ("a.txt", PAGE.replace("Game log", "3rd\nC\n(1 pt)\n4th\nD\n(0 pt)"), "four-player"),
        ("a.txt", PAGE[: PAGE.index("Move 1")], "holds no game log"),
        ("a.htm", '<h1 id="reviewtitle">Replay Haggis #7</h1><div id="gamelogs">', "HTML only"),
        ("a.html", "<html><script>var g_gamelogs;</script>", "HTML only"),
        ("a.txt", PAGE.replace("Haggis #", "Tichu #"), "'Tichu'"),
        (
            "a.txt",
            PAGE[PAGE.index("Move 3") : PAGE.index("The end")] + "East starts a new round",
            "starts after",
        ),
        ("a.txt", log("North plays 2"), "who all the players are"),
        ("a.html", '<div class="gamelogreview">' * 3000, "nested past"),
        ("a.html", '<div class="gamelogreview">' * 1900, "nested inside each other"),
        ("a.html", '<p class="gamelogreview">' + "<div/>" * 3000, "nested past"),
        ("a.html", '<p class="gamelogreview">' + "<div></b>" * 3000, "nested past"),
        ("a.txt", re.sub("(?m)^", "- ", PAGE), "each line starts with something like '-'"),
        (
            "a.txt",
            "".join(re.split("(?=Move)", PAGE.partition("East starts")[0])[:0:-1]),
            "newest first",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_that_cannot_be_read_says_why_even_in_a_folder(saved, name, content, words):
    assert words in next(iter(hr.audit_all(saved(content, name).parent))).findings[0].message


def test_the_samples_are_sound():
    assert [len(audit.findings) for audit in hr.audit_all(SAMPLES / "bga")] == [0, 0]


@pytest.mark.parametrize("width", [50, 60, 72])
@pytest.mark.parametrize("quote", ["", "> "])
def test_lines_that_an_e_mail_wrapped_are_joined(saved, width, quote):
    page = as_text(renamed(simulated(2, 1), lambda name: f"{name} of Hesse-Kassel"), 1, START)
    options = {"initial_indent": quote, "subsequent_indent": quote}
    wrapped = "\n".join(textwrap.fill(line, width, **options) for line in page.splitlines())
    assert hr.read(saved(wrapped, "wrapped.txt")) == hr.read(saved(page, "a.txt"))


def test_a_space_after_a_name_is_dropped(saved):
    spaced = PAGE.replace("North", "North ").replace("East", "East ")
    assert hr.read(saved(spaced, "spaced.txt")) == hr.read(saved(PAGE, "a.txt"))


def test_a_guessed_order_is_noted_and_a_given_one_overrules(saved):
    path = saved(PAGE.replace("9/11/2024 8:35:27 PM", "9.11.2024, 20:35:27"))
    with pytest.warns(hr.Note, match="day first, as 2024-11-09"):
        hr.read(path)
    assert hr.read(path, dates="mdy").date == date(2024, 9, 11)
    assert hr.read(saved(PAGE), dates="dmy").date == date(2024, 11, 9)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("as North won", "as East won", "North made the trick's last play"),
        ("17 cards", "16 cards", "East has 17 cards left"),
    ],
)
def test_an_edited_winner_or_count_is_a_mismatch(saved, old, new, words):
    (finding,) = hr.audit(saved(PAGE.replace(old, new))).findings
    assert (finding.code, words in finding.message) == ("score_mismatch", True)
