import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import haggis_replay as hr
from tests.helpers import EXAMPLE, SAMPLES, WALKOVER, game, round_, text_of
from tests.rules.test_round import simulated

NOTED = {
    "id": "club-1",
    "players": ["North", "East"],
    "tags": {"venue": "secret"},
    "comment": "secret",
    "room": ["secret"],
    "conceded": "East",
    "rounds": [
        {
            "moves": [{"player": "North", "play": "2r", "comment": "secret", "clock": "secret"}],
            "scores": {"North": {"cards": 0, "pen": "secret"}},
            "dealer": "secret",
        }
    ],
}


@pytest.mark.slow
@given(simulated, st.text(min_size=1).filter(str.strip), st.sampled_from(["a.json", "a.jsonl"]))
def test_write_then_read_gives_the_same_game(tmp_path_factory, record, comment, name):
    record.comment = record.rounds[0].moves[0].comment = comment
    path = tmp_path_factory.getbasetemp() / name
    hr.write([record, record], path)
    assert list(hr.read_all(path)) == [record, record]


def test_a_failed_write_leaves_the_old_file_and_no_litter(saved, tmp_path):
    def failing():
        yield from [game(EXAMPLE)] * 3
        raise KeyboardInterrupt

    path = saved(game(WALKOVER))
    with pytest.raises(KeyboardInterrupt):
        hr.write(failing(), path)
    assert hr.read(path) == game(WALKOVER)
    assert list(tmp_path.iterdir()) == [path]


def test_convert_keeps_comments_and_unknown_fields(saved, tmp_path):
    hr.convert(saved(json.dumps(NOTED).replace("2r", "2H")), tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_bytes()) == NOTED | {"format": "haggis-log/1"}


def test_anonymise_leaves_no_name_id_or_note(saved, tmp_path):
    hr.convert(saved(json.dumps(NOTED)), out := tmp_path / "out.json", anonymise=True)
    assert not [word for word in ("secret", "North", "East", "club") if word in out.read_text()]
    assert hr.audit(hr.read(out)).winner == "Player 1"


def test_fill_scores_writes_the_computed_ones(saved, tmp_path):
    wrong = game(round_(WALKOVER, scores=[1, 2], totals=[1, 2]), "E 2r")
    hr.convert(saved(wrong), out := tmp_path / "out.json", fill_scores=True)
    filled = hr.read(out)
    assert filled.rounds[0].scores == filled.rounds[0].totals == {"North": 91, "East": 10}
    assert (filled.rounds[1].scores, hr.audit(filled).status) == ({}, "ok")


def test_convert_overwrites_only_by_force_and_never_an_input(saved):
    source, other = saved(game(WALKOVER)), saved(game(EXAMPLE), "other.json")
    with pytest.raises(hr.HaggisError, match="force=True"):
        hr.convert(source, other)
    with pytest.raises(hr.HaggisError, match="one of the inputs"):
        hr.convert(source.parent, other, force=True)
    assert hr.read(other) == game(EXAMPLE)
    hr.convert(source, other, force=True)
    assert hr.read(other) == game(WALKOVER)


def test_the_schema_takes_clean_logs_and_unknown_fields():
    jsonschema.Draft202012Validator.check_schema(hr.schema())
    validator = jsonschema.Draft202012Validator(hr.schema())
    documents = [json.loads(path.read_bytes()) for path in SAMPLES.rglob("*.json")]
    assert all(map(validator.is_valid, [*documents, NOTED, [NOTED, NOTED]]))
    good = text_of(game(WALKOVER))
    for old, new in [
        ("2b", "1b"),
        ('"pass": true', '"pass": true, "bet": 0'),
        ("players", "people"),
    ]:
        assert not validator.is_valid(json.loads(good.replace(old, new)))


def test_filling_scores_keeps_the_winner_and_says_what_changed(saved, tmp_path):
    late = game(round_(scores=[165, 0]), round_(WALKOVER, scores=[81, 10]), "E 2r")
    done = hr.convert(saved(late), out := tmp_path / "out.json", fill_scores=True)
    assert "should have ended after round 2" in done.notes[0]
    assert hr.audit(hr.read(out)).winner == hr.audit(late).winner == "North"
