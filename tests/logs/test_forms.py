"""What people type and how they save it."""

import datetime
import json

import pytest

import haggis_replay as hr

CLEAN = """{
"format": "haggis-log/1", "date": "2026-03-14", "players": ["Zoë", "East"], "target": 250,
"rounds": [{"moves": [
{"player": "Zoë", "bet": 15},
{"player": "Zoë", "play": "9r 10r J", "as": "9-J", "comment": "see http://a.b/c, ]"},
{"player": "East", "pass": true}
], "scores": {"Zoë": 71, "East": 0}}]}"""


def only_audit(path, **options):
    (audit,) = hr.audit_all(path, **options)
    return audit


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        *(
            ('"9r 10r J"', cards)
            for cards in [
                '"j 10R 9R"',
                '"r9,rT,J"',
                '"9h-10h-Jh"',
                '"9♥️ T♥ J♠"',
                '["9r", "10r", "J"]',
            ]
        ),
        *(('"bet": 15', f'"bet": {bet}') for bet in ['"15"', "15.0", '"Little"', '"small"']),
        ('"pass": true', '"play": "PASS"'),
        ('"pass": true', '"pass": true, "play": null, "bet": ""'),
        ('"player": "Zoë"', '"PLAYER": " zoe\u0308 "'),
        ('"9-J"', '"9 - j"'),
        ("71", '"71"'),
        ("2026-03-14", "14/03/2026"),
        ("2026-03-14", "March 14, 2026"),
        ("2026-03-14", "2026年3月14日"),
        ("\n", "\r\n"),
        ("true}", "true,}, // nothing to play"),
    ],
)
def test_typed_forms_read_as_the_clean_one_and_strict_tells(saved, clean, typed):
    path = saved(CLEAN.replace(clean, typed), "typed.json")
    assert hr.read(path) == hr.read(saved(CLEAN))
    assert "not_clean" in [finding.code for finding in only_audit(path, strict=True).findings]


def test_strict_passes_the_clean_form(saved):
    assert "not_clean" not in [f.code for f in only_audit(saved(CLEAN), strict=True).findings]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("name", ["a.json", "a.jsonl"])
def test_encodings_line_ends_and_layouts(saved, encoding, name):
    expected, line = hr.read(saved(CLEAN)), CLEAN.replace("\n", " ")
    for text, count in [(CLEAN, 1), (f"\n{line}\n\n{line}", 2), (f"[{CLEAN},\n{line},]", 2)]:
        path = saved(text.replace("\n", "\r\n").encode(encoding), name)
        assert list(hr.read_all(path)) == [expected] * count


@pytest.mark.parametrize(
    "date", ["03/04/2026", "March 2026", "2026", "2026-02-30", "soon", "1/2/03"]
)
def test_a_doubtful_date_is_a_warning_and_is_kept(saved, date):
    record = hr.read(saved(CLEAN.replace("2026-03-14", date)))
    assert record.date is None
    assert hr.audit(record).findings[0].code == "bad_date"
    assert json.loads(saved(record, "again.json").read_bytes())["date"] == date


def test_a_year_first_date_is_never_flipped(saved):
    assert hr.read(saved(CLEAN.replace("03-14", "03-04"))).date == datetime.date(2026, 3, 4)


@pytest.mark.parametrize(
    ("field", "warned"),
    [("scoers", True), ("score", True), ("venue", False), ("origin", False), ("extra", False)],
)
def test_unknown_fields_are_kept_and_near_misses_warned_of(saved, field, warned):
    record = hr.read(saved(CLEAN.replace('"scores"', f'"{field}"')))
    assert ("unknown_field" in [f.code for f in hr.audit(record).findings]) == warned
    assert json.loads(saved(record, "again.json").read_bytes())["rounds"][0][field]["East"] == 0


@pytest.mark.parametrize(
    ("clean", "broken", "words", "line"),
    [
        ("10r", "11r", "unknown card '11r'", 5),
        ('"9-J"', '"run"', "unknown reading", 5),
        ('"East", "pass"', '"Est", "pass"', "did you mean East", 6),
        ('"pass": true', '"pass": true, "bet": 0', "exactly one of", 6),
        ('"pass": true', '"pass": false', "exactly one of", 6),
        ('"bet": 15', '"bet": 15.5', "unknown bet", 4),
        ('"bet": 15', '"bet": true', "unknown bet", 4),
        ('"bet": 15', '"bet": 15, "bet": 30', "given twice", 4),
        ("log/1", "log/2", "unknown format", 2),
        ('"East"]', '"zoË"]', "a name of their own", 2),
        ('"target": 250', '"rules": "rulbook"', "did you mean rulebook", 2),
        ('"target": 250', '"target": 0', "above 0", 2),
        ("http://a.b/c", "C:\\games", "backslash", 5),
        ("71", '"1.234"', "not a whole number", 7),
        ("71", "1e99", "past the limit", 7),
        ("71", "NaN", "not a number", 7),
        ("http", "\\ud800", "half a character", None),
        ("0}}]}", "0}", "cut short", 7),
    ],
)
def test_a_broken_game_names_the_file_the_line_and_the_cause(saved, clean, broken, words, line):
    path = saved(CLEAN.replace(clean, broken))
    (finding,) = only_audit(path).findings
    assert (finding.code, finding.line) == ("unreadable", line)
    assert words in finding.message
    with pytest.raises(hr.LogError, match=path.name):
        hr.read(path)


def test_damaged_utf8_is_not_read_as_windows_1252(saved):
    assert only_audit(saved(CLEAN.encode().replace(b"see", b"\xe9"))).status == "unreadable"
