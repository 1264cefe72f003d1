import codecs
import gzip
import re
import textwrap
import zipfile
from itertools import product

import pytest

import haggis_replay as hr
from haggis_replay.logs.names import renamed
from scripts.make_pages import as_html, as_text
from tests.logs.formats.bga_page.helpers import PAGE, START, mhtml, reason, simulated, statuses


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


def test_other_text_gets_one_sentence_when_it_is_named(saved):
    assert "'Bring crisps', is no record of Haggis: give" in reason(saved("Bring crisps", "a.txt"))
    assert "from Move 1" in reason(saved(PAGE[PAGE.index("Move 3") :], "b.txt"))


def test_a_document_is_named_for_what_it_is(saved, tmp_path):
    assert "this is rich text" in reason(saved("{\\rtf1\\ansi Move 1 :}", "a.rtf"))
    assert "Safari web archive" in reason(saved(b"bplist00\0", "a.webarchive"))
    with zipfile.ZipFile(tmp_path / "a.docx", "w") as document:
        document.writestr("word/document.xml", "<w:document/>")
    assert "Word document, which is not read: copy" in reason(tmp_path / "a.docx")


def copies(game, table):
    """The ways in which one game may stand in a file, each with the status that it gets."""
    text = as_text(game, table, START)
    alone = text[text.index("Move 1 ") : text.index("Thinking")]
    no_headings = re.sub(r"(?m)^Move .*\n", "", alone)

    def french(page):
        words = {"Replay": "Revoir", "Move": "Coup", "plays": "joue", "starts": "x", "end": "fin"}
        return re.sub("|".join(words), lambda found: words[found[0]], page)

    readable = [text, alone, no_headings, as_html(game, table, START)]
    return [(each, "ok") for each in readable] + [
        (french(each), "unreadable") for each in readable[:2]
    ]


def test_no_game_is_lost_however_two_were_copied(saved):
    first, second = (next(hr.simulate(seed=seed, rules="bga", target=60)) for seed in (1, 2))
    for (one, status), (other, next_status) in product(copies(first, 1), copies(second, 2)):
        assert statuses(saved(one + other)) == [status, next_status], (one[:40], other[:40])


@pytest.mark.parametrize("width", [20, 27, 30, 40, 76])
def test_a_log_wrapped_at_any_width_is_the_same_game(saved, width):
    page = as_text(simulated(2, 1), 1, START)
    page = page.replace("North", "Wilhelmina Vos").replace("East", "Maximilian the 1st")
    wrapped = "\n".join(textwrap.fill(line, width) for line in page.splitlines())
    assert hr.read(saved(wrapped, "wrapped.txt")) == hr.read(saved(page, "plain.txt"))


def test_logs_with_no_heading_or_end_line_part_where_a_game_is_won(saved):
    games = [next(hr.simulate(seed=seed, rules="bga", target=350)) for seed in (1, 2)]
    pages = (as_text(game, 1, START) for game in games)
    logs = "".join(page[page.index("Move 1 ") : page.index("The end")] for page in pages)
    audits = hr.audit_all(saved(re.sub(r"(?m)^Move .*\n", "", logs)))
    assert [(a.status, a.totals) for a in audits] == [("ok", hr.audit(g).totals) for g in games]


def test_a_short_page_with_only_its_headings_in_english_spoils_no_other(saved):
    italian = "Replay Haggis #1\nMove 1 : 20:01:02\nAna inizia\nMove 2 : 20:01:30\nAna gioca 4-4\n"
    assert statuses(saved(italian + PAGE[PAGE.index("Move 1") :])) == ["unreadable", "ok"]
