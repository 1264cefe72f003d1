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


def with_fields(**fields):
    return json.dumps(json.loads(CLEAN) | fields)


def warnings_of(path):
    return [finding.code for finding in only_audit(path).findings if finding.severity == "warning"]


@pytest.mark.parametrize(
    "typed", ["Friday March 2026", "2026-03 10:00", "2026-03 10h", "2026 3 7pm", "Mar 14 75"]
)
def test_no_part_of_a_date_is_invented(saved, typed):
    path = saved(with_fields(date=typed))
    assert (hr.read(path).date, hr.read(path).time) == (None, None)
    assert "bad_date" in warnings_of(path)


@pytest.mark.parametrize(
    ("fields", "time"),
    [
        ({"time": "19:30"}, "19:30"),
        ({"time": "7.30 PM"}, "19:30"),
        ({"time": "12am"}, "00:00"),
        ({"date": "2026-03-14T23:30:05-05:00"}, "23:30:05"),
        ({"date": "14 March 2026, 7pm", "time": "8:00"}, "08:00"),
    ],
)
def test_time_of_day(saved, fields, time):
    game = hr.read(saved(with_fields(**fields)))
    assert (game.date, game.time) == (datetime.date(2026, 3, 14), time)


@pytest.mark.parametrize("odd", ["evening", "24:60", 1930.5, [19, 30], {"start": 1}])
def test_odd_values_under_the_newer_names_are_kept_whole(saved, odd):
    scores = {"Zoë": {"cards": 36, "score": odd, "bet": odd, "out": odd}}
    path = saved(with_fields(time=odd, rounds=[{"scores": scores}]))
    assert hr.read(path).to_dict() == json.loads(path.read_text())
    assert {"bad_date", "unknown_field"} <= set(warnings_of(path))


def test_a_written_sum_with_its_bet_and_a_result_with_no_rounds(saved):
    scores = {"Zoë": {"score": 77, "bet": 15, "out": True}, "East": {"score": 9, "out": False}}
    path = saved(with_fields(rounds=[{"scores": scores}]))
    assert hr.read(path).rounds[0].scores["Zoë"].bet == 15
    assert hr.read(path).to_dict()["rounds"] == [{"scores": scores}]
    result = '{"players": ["A", "B"], "totals": {"A": 260, "B": 100}}'
    assert hr.read(saved(result)).rounds == []
    assert only_audit(saved('{"players": ["A", "B"]}')).status == "unreadable"


@pytest.mark.parametrize(
    ("once", "twice"),
    [
        ('"target": 250', '"target": 250, "target": 250'),
        ('"target": 250', '"target": 250, "Target": null'),
        ('"East": 0', '"East": 0, "EAST": 0'),
        ('"target": 250', '"rules": {"base": "basic", "Base": "bga"}'),
        ('"format": "haggis-log/1"', '"tags": {"format": "cup"}, "target": 350'),
        ('"target": 250', r'"id": "a\u003ab", "target": 350, "target": 250'),
    ],
)
def test_a_key_given_twice_is_always_refused(saved, once, twice):
    assert "given twice" in only_audit(saved(CLEAN.replace(once, twice))).findings[0].message


def test_invisible_characters_do_not_make_another_name(saved):
    unseen = CLEAN.replace('"player": "East"', '"player": "\u200eEa\u00adst\ufe0f "')
    assert hr.read(saved(unseen)) == hr.read(saved(CLEAN))


def test_convert_says_that_it_drops_comments(saved, haggis):
    line = json.dumps(json.loads(CLEAN))
    for text in [f"// ours\n{CLEAN}", f"[{line}, /* next */ {line}]", f"{line}\n{line}\n// end"]:
        assert "comments" in haggis("convert", saved(text), "-o", "-").err
    assert "comments" not in haggis("convert", saved(CLEAN), "-o", "-").err
