import re
from collections import Counter
from random import Random

import pytest

from haggis_replay.play.run import run_round
from haggis_replay.play.suit_sampling import with_sampled_suits
from haggis_replay.rules.rulesets import NAMED
from tests.helpers import round_
from tests.play.rounds import PLAYERS, TERMS, played_out, stripped

SUITED_CARD = re.compile(r"\b\d+[bgory]\b")


@pytest.mark.parametrize(("rules", "seats"), TERMS[2:4])
def test_sampled_suits_fit_the_log_and_keep_its_scores(rules, seats):
    random = Random(seats)
    for deal, plays, hands in [(1, 1, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1), (0.5, 0.5, 0.7)] * 4:
        whole = played_out(rules, seats, random)
        bare = stripped(whole, random, deal=deal, plays=plays, hands=hands).rounds[0]
        sampled = with_sampled_suits(bare, whole.players, NAMED[rules], random)
        run = run_round(sampled, whole.players, NAMED[rules])
        assert not run.lacks_suits
        assert list(map(sum, run.points)) == list(whole.rounds[0].scores.values())
        for given, chosen in zip(*map(cards_of, (bare, sampled)), strict=True):
            assert set(SUITED_CARD.findall(given)) <= set(chosen.split())
            assert re.sub("[bgory]", "", given) == re.sub("[bgory]", "", chosen)


def cards_of(record):
    return [*record.hands.values(), record.haggis or "", *(m.play or "" for m in record.moves)]


def test_sampled_suits_are_even():
    random, record = Random(0), round_("N 3r / E pass / N 3 4 5")
    samples = (with_sampled_suits(record, PLAYERS[:2], NAMED["basic"], random) for _ in range(400))
    suits = Counter(sample.moves[2].play[-1] for sample in samples)
    assert set(suits) == set("bgoy")
    assert min(suits.values()) > 70
