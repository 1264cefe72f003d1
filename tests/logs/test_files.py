import gzip
import json
import tracemalloc
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import haggis_replay as hr
from haggis_replay.logs import files, limits, pieces
from haggis_replay.views.pages.replay import replay_html
from tests.helpers import SAMPLES, WALKOVER, game, text_of
from tests.logs.formats.test_bga_archive import archive

GOOD = text_of(game(WALKOVER))


def statuses(paths):
    return [audit.status for audit in hr.audit_all(paths)]


def reason(path):
    (audit,) = hr.audit_all(path)
    assert audit.status == "unreadable"
    return audit.findings[0].message


@pytest.mark.slow
def test_pages_written_beside_a_log_are_not_logs(saved, tmp_path, haggis):
    folder = saved(GOOD, "club/game.json").parent
    assert haggis("replay", folder, "--html", folder / "replay.html").code == 0
    for _ in range(2):
        assert haggis("report", folder, "-o", folder / "report.html").code == 0
    with zipfile.ZipFile(tmp_path / "club.zip", "w") as packed:
        for path in folder.iterdir():
            packed.write(path, path.name)
    for path in (folder, folder / "*", folder / "*.[jh]*[nl]", tmp_path / "club.zip"):
        assert statuses(path) == ["ok"]
    assert "a page that haggis wrote" in reason(folder / "report.html")


def test_a_folder_gives_its_logs_in_order_and_skips_clutter(saved, tmp_path):
    for name in ["b.JSON", "a/z.jsonl", "README.md", ".DS_Store", "._b.json", "__MACOSX/b.json"]:
        saved(GOOD, name)
    saved(gzip.compress(GOOD.encode()), "c.json.gz")
    with zipfile.ZipFile(tmp_path / "d.zip", "w") as packed:
        for member in ["y.json", "x/1.json", "__MACOSX/._y.json", "notes.md"]:
            packed.writestr(member, GOOD)
    found = [
        audit.source.removeprefix(f"{tmp_path}/")
        for audit in hr.audit_all(tmp_path)
        if audit.players
    ]
    assert found == ["a/z.jsonl", "b.JSON", "c.json.gz", "d.zip/x/1.json", "d.zip/y.json"]
    assert hr.read(tmp_path / "d.zip/y.json") == game(WALKOVER)
    assert statuses(tmp_path / "*.gz") == ["ok"]


def test_what_is_missing_or_empty_says_so(saved, tmp_path):
    assert "holds no logs" in reason(tmp_path)
    assert "no such file" in reason(tmp_path / "absent.json")
    assert "no log matches" in reason(tmp_path / "*.json")
    assert "empty" in reason(saved(" \n"))
    assert "no games" in reason(saved("[]"))
    assert "cannot be unpacked" in reason(saved(gzip.compress(GOOD.encode())[:-12], "a.gz"))
    assert "cannot be unpacked" in reason(saved(b"PK\x03\x04 and no more", "a.zip"))


@pytest.mark.parametrize(
    "bad",
    ['{"players": ["a", "b"] "rounds": []}', "7", '{"a": ' + "[" * 5000 + "]" * 5000 + "}"],
    ids=["comma", "number", "deep"],
)
def test_one_bad_game_never_stops_the_others(saved, bad):
    assert statuses(saved(f"[{GOOD},\n{bad},\n{GOOD}]")) == ["ok", "unreadable", "ok"]
    assert statuses(saved(f"{bad}\n{GOOD}\n{bad}\n", "a.jsonl")) == [
        "unreadable",
        "ok",
        "unreadable",
    ]
    with pytest.warns(UserWarning, match="a.jsonl"):
        assert len(list(hr.read_all(saved(f"{bad}\n{GOOD}", "a.jsonl")))) == 1


def test_lines_are_whole_across_blocks(saved, monkeypatch):
    monkeypatch.setattr(files, "BLOCK_SIZE", len(GOOD) + 1)
    found = pieces.pieces(saved(f"{GOOD}\r\n" * 3, "a.jsonl"))
    assert [(piece.part.line, piece.data.decode()) for piece in found] == [
        (n, GOOD) for n in (1, 2, 3)
    ]


def test_the_limits_of_length_and_nesting(saved):
    def nested(depth):
        return GOOD[:-1] + ', "x": ' + "[" * (depth - 1) + "]" * (depth - 1) + "}"

    def sheet(rounds):
        return json.dumps({"players": ["a", "b"], "rounds": [{"scores": {"a": 0}}] * rounds})

    assert statuses(saved(nested(100))) == statuses(saved(sheet(1000))) == ["ok"]
    assert "100 levels" in reason(saved(nested(101)))
    assert "1,000 rounds" in reason(saved(sheet(1001)))
    for moves in (1001, 20_000):
        assert "1,000 moves" in reason(saved(text_of(game(" / ".join(["N pass"] * moves)))))


def test_a_large_document_is_refused_in_little_memory_and_lines_are_streamed(saved, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 2 << 20)
    bomb = saved(gzip.compress(b"[" + b" " * (60 << 20)), "a.json.gz")
    tracemalloc.start()
    message = reason(bomb)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ".jsonl" in message
    assert peak < 10 << 20
    long_line = '{"comment": "' + "x" * (4 << 20) + '"}'
    assert statuses(saved(f"{GOOD}\n{long_line}\n{GOOD}", "a.jsonl")) == ["ok", "unreadable", "ok"]


SEEDS = [
    json.loads((SAMPLES / name).read_bytes())
    for name in ("rulebook.json", "with_mistakes/score_sheet.json")
]
SEEDS[0]["rounds"] = SEEDS[0]["rounds"][:1]
SEEDS.append(archive())
WORDS = [
    "North",
    "East",
    "West",
    "J J",
    "2r",
    "3r 5r 7r 9r",
    "pass",
    "set",
    "none",
    "",
    "give",
    "bet",
    "as",
    "play",
    "conceded",
    "totals",
]
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=4)
    | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3)
    ),
    max_leaves=4,
)


def places(value):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:.*encoding was guessed")
@settings(max_examples=400)
@given(st.data())
def test_no_mutation_lets_an_exception_escape(tmp_path_factory, data):
    document = json.loads(json.dumps(data.draw(st.sampled_from(SEEDS))))
    random = data.draw(st.randoms(use_true_random=False))
    parent, key = random.choice(places(document))
    change = data.draw(st.sampled_from(["value", "drop", "move", "bytes"]))
    if change == "value":
        parent[key] = data.draw(VALUES)
    elif change != "bytes":
        value = parent.pop(key)
        if change == "move" and isinstance(parent, list):
            parent.insert(random.randint(0, len(parent)), value)
        elif change == "move":
            parent[random.choice(WORDS)] = value
    text = json.dumps(document, indent=1).encode()
    if change == "bytes":
        at = random.randrange(len(text))
        text = (
            text[:at] + data.draw(st.binary(max_size=3)) + text[at + random.choice([0, 1, 9999]) :]
        )
    path = tmp_path_factory.getbasetemp() / "mutated.json"
    path.write_bytes(text)
    audits = list(hr.audit_all(path, strict=True))
    assert audits
    assert json.dumps([audit.to_dict() for audit in audits])
    if len(audits) == 1 and audits[0].rounds and audits[0].status != "ok":
        assert replay_html(hr.replay(hr.read(path)))


@pytest.mark.parametrize("field", ['"uid": 1', '"channel": "chat"', '"tags": {"channel": "chat"}'])
def test_a_list_of_games_is_not_taken_for_packets(saved, field):
    assert statuses(saved(f"[{{{field}, {GOOD[1:]}, {json.dumps(archive())}]")) == ["ok", "ok"]


def test_untidy_lines(saved):
    path = saved(f"<junk>\n{GOOD}, // first\n{GOOD}\n\n{GOOD}\n{GOOD}", "a.jsonl")
    untidy = ["not_clean" in [f.code for f in a.findings] for a in hr.audit_all(path, strict=True)]
    assert (statuses(path), untidy) == (
        ["unreadable"] + ["ok"] * 4,
        [False, True, False, True, False],
    )


def test_a_saved_pages_folder_is_skipped(saved, tmp_path):
    saved(f"<script>g_gamelogs = {json.dumps(archive())};", "table.html")
    saved("<html>", "table_files/frame.html")
    assert statuses(tmp_path) == ["ok"]


def test_an_overlong_round_is_refused_in_little_memory_however_it_is_typed(saved):
    path = saved(
        '{"Rounds": [{"Moves": [\n' + '{"player": "a", "pass": true},\n' * 200_000 + "]}]}"
    )
    tracemalloc.start()
    message = reason(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "1,000 moves" in message
    assert peak < 7 * path.stat().st_size


def test_a_zip_member_opens_by_the_name_that_is_printed(tmp_path):
    path = tmp_path / "a.zip"
    with zipfile.ZipFile(path, "w") as packed:
        for member in ["./g.json", "ZoXX.json", "club\\h.json"]:
            packed.writestr(member, GOOD)
    path.write_bytes(path.read_bytes().replace(b"ZoXX", "Zoë".encode()))  # without the UTF-8 flag
    sources = [audit.source for audit in hr.audit_all(path)]
    assert sources == [f"{path}/{name}" for name in ("Zoë.json", "club/h.json", "g.json")]
    for source in [*sources, f"{path}/./g.json", f"{path}\\club\\h.json", f"{path}/club"]:
        assert hr.read(source) == game(WALKOVER)
    assert "no such log" in reason(f"{path}/h.json")


def test_a_folder_gives_text_files_only_if_they_hold_a_game(saved, tmp_path):
    for name, text in {
        "a.txt": "[todo]",
        "b.log": '{"level": "info"}',
        "c.txt": b"\xff\xfe\0",
    }.items():
        saved(text, name)
    assert "holds no logs" in reason(tmp_path)
    saved(GOOD, "d.txt")
    assert statuses(tmp_path) == statuses(tmp_path / "*") == ["ok"]


def test_a_missing_path_is_not_counted_as_a_game(saved, haggis):
    result = haggis("audit", saved(GOOD), "absent.json")
    assert result.code == 2
    assert "1 game" in result.out
    assert "2 games" not in result.out
