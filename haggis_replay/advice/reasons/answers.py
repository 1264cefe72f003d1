"""What can beat a play, in words: the opponents' face-up wilds, and the cards they may hold."""

from enum import IntEnum
from typing import TypeAlias

from haggis_replay.advice.reasons.knowledge import Knowledge, Opponent, ReadPlay
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import WILDS
from haggis_replay.rules.combinations import Reading
from haggis_replay.words import listing

Answers: TypeAlias = list[tuple[Opponent, ReadPlay]]


class Means(IntEnum):
    """What it takes to beat a play, from the rarest to the cheapest."""

    NOTHING, NATURAL_BOMB, WILD_BOMB, WILD, NATURAL_CARDS = range(5)


def means_to_beat(known: Knowledge, reading: Reading) -> Means:
    """The cheapest means by which an opponent might beat a reading."""
    answers = known.all_answers(reading)
    return max((_means_of(play) for _, play in answers), default=Means.NOTHING)


def how_beaten(known: Knowledge, reading: Reading, name: str) -> str:
    """A clause on the cheapest way to beat a play of this name, which something can beat."""
    means, answers = means_to_beat(known, reading), known.all_answers(reading)
    if means == Means.NATURAL_CARDS and reading[:2] != ("set", 1):
        return f"{name} might be beaten without a wild"
    cheapest = [pair for pair in answers if _means_of(pair[1]) == means]
    return f"{_answer_words(reading, cheapest)} can beat {name}"


def all_that_beats(known: Knowledge, reading: Reading) -> str:
    """All that can beat a reading, as the subject of "can beat": "nothing", or "only East's K"."""
    answers = known.all_answers(reading)
    return f"only {_answer_words(reading, answers)}" if answers else "nothing"


def any_of(ranks: list[int]) -> str:
    """One card of any of these ranks, such as "an 8 or 9"."""
    if len(ranks) > 3:
        return f"a card from {ranks[0]} to {ranks[-1]}"
    return f"{'an' if ranks[0] == 8 else 'a'} {listing(map(str, ranks), 'or')}"


def _answer_words(to_beat: Reading, answers: Answers) -> str:
    """Some possible answers to one play, in a few words, the cheapest first."""
    _, natural_bombs, wild_bombs, wilds, naturals = (
        [pair for pair in answers if _means_of(pair[1]) == means] for means in Means
    )
    if not (naturals or wilds):
        bombs = _wild_bombs(wild_bombs)
        if natural_bombs:
            bombs.append("a suited 3-5-7-9" if to_beat.kind == "bomb" else "a 3-5-7-9")
        if not wild_bombs:
            return f"{bombs[0]} bomb"
        return f"a {'higher ' if to_beat.kind == 'bomb' else ''}bomb ({', or '.join(bombs)})"
    if to_beat[:2] == ("set", 1):
        ranks = sorted({reading.top for _, (_, reading) in naturals})
        words = listing([*([any_of(ranks)] if ranks else []), *_single_wilds(wilds)], "or")
    else:
        kind = "pair" if to_beat[:2] == ("set", 2) else to_beat.kind
        words = f"a higher {kind}{'' if naturals else ' with a wild'}"
    return f"{words}, or a bomb," if wild_bombs or natural_bombs else words


def _single_wilds(answers: Answers) -> list[str]:
    owners = {opponent.name for opponent, _ in answers}
    wilds = [c.text(wild) for wild in sorted({cards for _, (cards, _) in answers})]
    owner = min(owners) if len(owners) == 1 else "an opponent"
    return [f"{owner}'s {listing(wilds, 'or')}"] if wilds else []


def _wild_bombs(answers: Answers) -> list[str]:
    if not answers:
        return []
    owners = listing(dict.fromkeys(f"{opponent.name}'s" for opponent, _ in answers), "or")
    bombs = {c.text(cards) for _, (cards, _) in answers}
    return [f"{owners} {min(bombs) if len(bombs) == 1 else 'wilds'}"]


def _means_of(answer: ReadPlay) -> Means:
    cards, reading = answer
    if reading.kind == "bomb":
        return Means.WILD_BOMB if cards & WILDS else Means.NATURAL_BOMB
    return Means.WILD if cards & WILDS else Means.NATURAL_CARDS
