"""What can beat a play, in words: the opponents' face-up wilds, and the cards they may hold."""

from enum import IntEnum

from haggis_replay.advice.reasons.knowledge import Knowledge, Opponent, ReadPlay
from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import WILDS
from haggis_replay.rules.combinations import Reading
from haggis_replay.words import listing


class Means(IntEnum):
    """What it takes to beat a play, from the rarest to the cheapest."""

    NOTHING, NATURAL_BOMB, WILD_BOMB, WILD, NATURAL_CARDS = range(5)


def means_to_beat(known: Knowledge, reading: Reading) -> Means:
    """The cheapest means by which an opponent might beat a reading."""
    answers = known.all_answers(reading)
    return max((_means_of(play) for _, play in answers), default=Means.NOTHING)


def cheapest_answers(known: Knowledge, reading: Reading) -> str:
    """The answers by those means, as the subject of "can beat", such as "a 9 or 10"."""
    means, answers = means_to_beat(known, reading), known.all_answers(reading)
    return _answer_words(reading, [pair for pair in answers if _means_of(pair[1]) == means])


def only_by(known: Knowledge, reading: Reading) -> str:
    """All that can beat a reading, as the subject of "can beat": "nothing", or "only East's K"."""
    answers = known.all_answers(reading)
    return f"only {_answer_words(reading, answers)}" if answers else "nothing"


def _answer_words(to_beat: Reading, answers: list[tuple[Opponent, ReadPlay]]) -> str:
    """Some possible answers to one play, in a few words, the cheapest first."""
    by_means = {
        means: [(each, play) for each, play in answers if _means_of(play) == means]
        for means in Means
    }
    plain = by_means[Means.NATURAL_CARDS] + by_means[Means.WILD]
    parts = []
    if plain and to_beat.width * to_beat.length > 1:
        kind = "pair" if to_beat[:2] == ("set", 2) else to_beat.kind
        parts.append(f"a higher {kind}{'' if by_means[Means.NATURAL_CARDS] else ' with a wild'}")
    elif plain:
        if ranks := sorted({reading.top for _, (_, reading) in by_means[Means.NATURAL_CARDS]}):
            parts.append(any_of(ranks) if len(ranks) <= 2 else f"{any_of(ranks[:1])} or higher")
        parts += _face_up(by_means[Means.WILD], "")
    wild_bombs, natural = by_means[Means.WILD_BOMB], by_means[Means.NATURAL_BOMB]
    owners = dict.fromkeys(f"{each.name}'s" for each, _ in wild_bombs)
    if plain:
        return f"{listing(parts, 'or')}{', or a bomb,' if wild_bombs or natural else ''}"
    if len(wild_bombs) > len(owners):
        parts.append(f"a bomb from {listing(owners, 'or')} wilds")
    else:
        parts += _face_up(wild_bombs, " bomb")
    if natural:
        parts.append("a suited 3-5-7-9" if to_beat.kind == "bomb" else "a 3-5-7-9 bomb")
    return listing(parts, "or")


def _face_up(answers: list[tuple[Opponent, ReadPlay]], suffix: str) -> list[str]:
    """Answers of wilds alone, with a phrase for each opponent who has any."""
    held: dict[str, list[str]] = {}
    for opponent, (cards, _) in answers:
        held.setdefault(opponent.name, []).append(c.text(cards))
    if len(held) > 1 and not suffix:
        held = {"an opponent": [w for w in c.WILD_NAMES if any(w in own for own in held.values())]}
    return [f"{name}'s {listing(wilds, 'or')}{suffix}" for name, wilds in held.items()]


def any_of(ranks: list[int]) -> str:
    """One card of any of these ranks, such as "an 8 or 9"."""
    return f"{'an' if ranks[0] == 8 else 'a'} {listing(map(str, ranks), 'or')}"


def _means_of(answer: ReadPlay) -> Means:
    cards, reading = answer
    if reading.kind == "bomb":
        return Means.WILD_BOMB if cards & WILDS else Means.NATURAL_BOMB
    return Means.WILD if cards & WILDS else Means.NATURAL_CARDS
