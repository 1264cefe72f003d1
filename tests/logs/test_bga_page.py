import codecs
import gzip
import quopri
import re
import zipfile
from datetime import date

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from haggis_replay.logs.records import Itemised
from scripts.make_pages import as_html, as_text
from tests.helpers import SAMPLES
from tests.logs.pages import PAGE, START, log, simulated
from tests.logs.test_files import reason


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


def mhtml(page):
    return (
        b"From: <Saved by Blink>\r\nSubject: =?utf-8?Q?Board=20Game?=\r\n =?utf-8?Q?=20Arena?=\r\n"
        b'Content-Type: multipart/related;\r\n\ttype="text/html";\r\n\tboundary="--cut"\r\n\r\n'
        b"----cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n"
        + quopri.encodestring(page.encode()).replace(b"\n", b"\r\n")
        + b"\r\n----cut\r\nContent-Type: text/html\r\n\r\n<p>A frame</p>\r\n----cut--\r\n"
    )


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
    ("lines", "declared"),
    [
        (["North plays 7-J-8-8-9-9"], ["7-9"]),
        (["North plays 5-5-J-6-Q-K"], ["5-6"]),
        (["North plays J-7-8"], ["6-8"]),
        (["North plays J-7-Q"], ["6-8"]),
        (["North plays 9-10-J"], ["9-J"]),
        (["North plays 5-5-Q-K as a sequence", "East plays 8-8-J-Q"], ["5-6", "8-9"]),
        (["North plays 5-5-Q-K as a set", "East plays 8-8-J-Q"], ["set", "set"]),
        (["North plays 2-3-4", "East plays 7-J-Q", "North plays J-Q"], [None, "7-9", None]),
        (["North plays 2-2-2", "East plays J-Q-7"], [None, "set"]),
        (["North plays 3-J-Q-K as a sequence", "East plays 5-6-7-8"], ["3-6", None]),
        (["North plays 3-J-Q-K as a sequence"], ["3-4"]),
        (["North plays 3-J-Q"], [None]),
    ],
)
def test_the_order_and_the_trick_show_the_reading(saved, lines, declared):
    game = hr.read(saved(log("East bets 5 points", *lines), "a.txt"))
    assert [move.declared for move in game.rounds[0].moves[1:]] == declared
    assert hr.audit(game).status == "ok"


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
        ("09/11/2024 20:35:27", "", None, "20:35:27"),
        ("09/11/2024 8:35:27 PM", "", None, "20:35:27"),
        ("9/11/2024 20:35:27", "", None, "20:35:27"),
        ("9/11/2024 8:35:27 pm", "", None, "20:35:27"),
    ],
)
def test_dates_follow_the_locale_or_stay_unknown(saved, first, later, day, time):
    page = PAGE.replace("9/11/2024 8:35:27 PM", first).replace("8:38:00 PM", later)
    game = hr.read(saved(page, "a.txt"))
    assert (game.date, game.time) == (day, time)
    assert ("bad_date" in [finding.code for finding in hr.audit(game).findings]) == (day is None)


def test_every_way_of_keeping_a_page_gives_the_same_game(saved, tmp_path, haggis):
    original = renamed(simulated(2, 1), lambda name: f"Zoë {name}")
    text, page = as_text(original, 1, START), as_html(original, 1, START)
    fragment = page[page.index("<h1") :].replace(" plays ", "&nbsp;plays\n  ")
    for name, content in {
        "1.txt": codecs.BOM_UTF8 + text.replace("\n", "\r\n\r\n").encode(),
        "2.log": text.replace("\n", " \r").replace(" ", "\xa0").encode("utf-16"),
        "3.txt.gz": gzip.compress(text.encode()),
        "4.html": re.sub(' (class|id|style)="[^"]*"', "", page),
        "5.htm": page.encode("utf-16"),
        "6.mhtml": mhtml(page),
        "7.txt": f"Version:0.9\r\nStartHTML:0000000105\r\n{fragment}",
        "8.html": page.replace("<b ", "<div ").replace("</b>", "</div>"),
        "notes.txt": "North plays 4-4 too often.\nMove 1 : think",
        "notes.htm": "<p>Haggis on Tuesday</p>",
        "empty.log": "",
        "5_files/frame.html": "<html>",
    }.items():
        saved(content, f"in/{name}")
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as packed:
        for path in (tmp_path / "in").rglob("*.*"):
            packed.write(path, path.relative_to(tmp_path))
    expected = [hr.read(saved(text, "a.txt"))] * 4 + [hr.read(saved(page, "a.html"))] * 4
    assert list(hr.read_all(tmp_path / "in")) == list(hr.read_all(tmp_path / "in.zip")) == expected
    assert haggis("audit", "-", stdin=text).code == haggis("audit", "-", stdin=page).code == 0


@pytest.mark.parametrize(
    "blue",
    [
        "#0157A9",
        "rgba(1,87,169,1)",
        "rgb(0% 34% 66%)",
        "hsl(209 99% 33%) !important; color: red",
        "navy",
    ],
)
def test_a_colour_may_have_any_spelling_and_a_strange_one_takes_a_free_suit(saved, blue):
    page = as_html(simulated(2, 1), 1, START).replace("rgb(240, 110, 20)", "rgb(1, 87, 169)")
    respelt = page.replace("color: rgb(1, 87, 169)", f"background-color: red; COLOR:{blue}")
    assert respelt != page
    assert hr.read(saved(respelt, "a.html")) == hr.read(saved(page, "b.html"))


def test_one_colour_for_all_is_no_suit(saved):
    page = re.sub(r"rgb\(.*?\)", "black", as_html(simulated(2, 1), 1, START))
    assert hr.read(saved(page, "a.html")) == hr.read(saved(as_text(simulated(2, 1), 1, START)))


def test_several_games_in_a_file(saved):
    whole = PAGE[: PAGE.index("East starts")]
    alone = whole[whole.index("Move 1") :]
    cut, odd = (
        alone[: alone.index("Move 4")] + "East bets 5 points\n",
        PAGE.replace("bets", "risks"),
    )
    path = saved(PAGE + alone + cut + alone + odd + PAGE + "Replay Haggis #9\nHelp\n", "a.txt")
    assert [(audit.id, audit.status) for audit in hr.audit_all(path)] == [
        ("77", "ok"),
        *[(None, "ok")] * 3,
        (None, "unreadable"),
        ("77", "ok"),
    ]


def test_a_log_quoted_in_an_e_mail_is_the_same_game(saved):
    quoted = "Look at this one:\n" + re.sub(r"(?m)^", "> > ", PAGE)
    assert hr.read(saved(quoted, "quoted.txt")) == hr.read(saved(PAGE, "plain.txt"))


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


@pytest.mark.parametrize(
    "line",
    [
        "North discards 7",
        "North swaps 3, 4",
        "A penalty of 10 points",
        "Nroth plays 4",
        "North plays 4-",
        "North plays 4-11",
        "North: 5",
    ],
)
def test_an_unknown_line_with_cards_or_points_is_quoted(saved, line):
    with pytest.raises(hr.LogError, match=f'line 15, the site\'s move 2: the line "{line}"'):
        hr.read(saved(PAGE.replace("Move 3", f"{line}\nMove 3"), "a.txt"))


@pytest.mark.parametrize("line", ["North 2 days", "East 3 min", "North passes", "2", "East 4:05"])
def test_other_lines_are_skipped(saved, line):
    assert hr.read(saved(PAGE.replace("Move 3", f"{line}\nMove 3"))) == hr.read(saved(PAGE))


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
    ],
)
def test_a_page_that_cannot_be_read_says_why_even_in_a_folder(saved, name, content, words):
    assert words in next(iter(hr.audit_all(saved(content, name).parent))).findings[0].message


def test_other_text_gets_one_sentence_when_it_is_named(saved):
    assert "'Bring crisps', is no record of Haggis: give" in reason(saved("Bring crisps", "a.txt"))
    assert "from Move 1" in reason(saved(PAGE[PAGE.index("Move 3") :], "b.txt"))


def test_a_document_is_named_for_what_it_is(saved, tmp_path):
    assert "this is rich text" in reason(saved("{\\rtf1\\ansi Move 1 :}", "a.rtf"))
    assert "Safari web archive" in reason(saved(b"bplist00\0", "a.webarchive"))
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as document:
        document.writestr("word/document.xml", "<w:document/>")
    assert "Word document, which is not read: copy" in reason(tmp_path / "a.docx")


def test_the_samples_are_sound():
    assert [len(audit.findings) for audit in hr.audit_all(SAMPLES / "bga")] == [0, 0]
