"""A game with annotations that are written out, so that the viewer's tests need no expert."""

from dataclasses import replace

import haggis_replay as hr
from haggis_replay.replays.annotations import AnnotatedRound, Annotation, Choice, Line, Lines
from haggis_replay.replays.timeline import with_annotations
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.rules.standing import Standing
from tests.helpers import game, round_
from tests.views.conftest import HANDS

LEAD = "N 2r / E 3g"
BOMBED = f"{LEAD} / N J Q K / E pass / N 2b / E pass / N 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r 8b 8r"
BETTER = (
    f"{LEAD} / N 8r / E pass / N 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r / E pass / N 2b / E pass / "
    "N 8b / E pass / N J Q K"
)
STORIES = {"North": ("North's story.",), "East": ("East's story.",)}


def _line(text):
    return Line(
        "North", round_(text, hands=HANDS), ["North", "East"], rule_set(None), 2, Standing()
    )


def _error(player, round, move, grade, loss, played, best, others=(), **fields):
    def choice(words, value):
        return Choice(words, value, 0.5, cards=() if words == "pass" else tuple(words.split()))

    options = choice(best, 30), *(choice(each, 29) for each in others), choice(played, 30 - loss)
    where = player, round, move, "play", move - 1
    return Annotation(*where, grade, loss, options[-1], options[0], options, **fields)


def annotated():
    """North wastes a bomb at r1m3, which has lines, and errs at r2m1 and r2m5; East at move 4."""
    replay = hr.replay(game(*[round_(BOMBED, hands=HANDS)] * 2, target=250))
    singles = ["4b", "4r", "5b", "5r", "6b", "6r", "7b"]
    lines = Lines(_line(BOMBED), _line(BETTER))
    errors = [
        _error("North", 1, 3, "blunder", 40, "J Q K", "8r", singles, lines=lines, reason="Why."),
        _error("East", 1, 4, "mistake", 12, "pass", "J Q K"),
        _error("North", 2, 1, "mistake", 11, "2r", "2b 2r"),
        _error("North", 2, 5, "mistake", 17, "2b", "8b"),
    ]
    chances = {"North": 0.5, "East": 0.5}, {"North": 0.7, "East": 0.3}
    for number in (1, 2):
        own = [each._replace(win_chance=0.4) for each in errors if each.round == number]
        replay = with_annotations(replay, AnnotatedRound(number, own, win_chances=chances))
    return replace(replay, is_coached=True, story=STORIES["East"], stories=STORIES)
