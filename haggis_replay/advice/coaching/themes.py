"""The kind of an error, and its reason in words, from how two options differ."""

from typing import NamedTuple

from haggis_replay.bots.expert.moves import CARDS
from haggis_replay.bots.expert.options import Option
from haggis_replay.bots.expert.views import View
from haggis_replay.bots.solver.layout import LEAD
from haggis_replay.play.words import count, listing
from haggis_replay.rules import cards as c
from haggis_replay.rules.hands import plan


class Theme(NamedTuple):
    name: str
    reason: str


class _Effect(NamedTuple):
    """What a play or a pass does to the hand."""

    words: str
    cards: c.Cards
    is_bomb: bool
    wilds: tuple[str, ...]
    left: c.Cards
    plays_left: int
    """For the natural cards alone."""

    @classmethod
    def of(cls, option: Option, sample: int, hand: c.Cards) -> "_Effect":
        cards = option.forms[sample] & CARDS
        is_bomb, left = option.move.declared == "bomb", hand ^ cards
        plays = len(plan(left & c.NATURALS))
        return cls(option.words, cards, is_bomb, c.names(cards & c.WILDS), left, plays)


def theme_of(views: list[View], played: Option, best: Option) -> Theme:
    if played.move.bet is not None:
        return _of_bet(played, best)
    sample = min(played.forms.keys() & best.forms.keys())
    now, seat = views[sample].now, views[sample].seat
    hand = int(now["hands"][seat])
    threat = min(int(h).bit_count() for other, h in enumerate(now["hands"]) if h and other != seat)
    done, better = (_Effect.of(option, sample, hand) for option in (played, best))
    name, reason = _of_play(done, better, now["table"] == LEAD, threat)
    if best.out_first - played.out_first >= 0.03:
        chances = f"{played.out_first:.0%}, against {best.out_first:.0%}"
        return Theme(name, f"{reason} The chance of going out first is about {chances}.")
    if best.out_first < 0.35:
        return Theme(name, f"{reason} Going out first is unlikely, so the aim is to lose less.")
    return Theme(name, f"{reason} It hardly changes who goes out first, but by how much.")


def _of_bet(played: Option, best: Option) -> Theme:
    chance = f"This hand goes out first about {played.out_first:.0%} of the time"
    if (best.move.bet or 0) > (played.move.bet or 0):
        return Theme("bet_missed", f"{chance}, which is enough for a bet of {best.move.bet}.")
    return Theme("bad_bet", f"{chance}, which is too seldom for a bet of {played.move.bet}.")


def _of_play(played: _Effect, best: _Effect, leads: bool, threat: int) -> Theme:
    danger = f" An opponent is down to {count(threat, 'card')}." if threat <= 5 else ""
    after = f"leaves {_work(best)}"
    if not best.left:
        return Theme("missed_going_out", f"{best.words} goes out at once.")
    if played.is_bomb and best.is_bomb:
        return Theme("wrong_bomb", f"A bomb is right, but {best.words} {after}.")
    if played.is_bomb:
        reason = f"The bomb is worth more later: it is spent with {_work(played)} still to go."
        if not leads and best.cards:
            reason = f"No bomb is needed: {best.words} answers too, and keeps it for later."
        return Theme("bombed_too_soon", reason)
    if best.is_bomb:
        return Theme("should_have_bombed", f"The bomb takes the lead, and {after}.{danger}")
    if not played.cards:
        reason = f"Passing gives up the trick, where {best.words} fights for it and {after}."
        return Theme("should_have_played", reason + danger)
    if len(played.wilds) > len(best.wilds):
        spent = listing(played.wilds)
        is_last_bomb = (played.left & c.WILDS).bit_count() < 2 <= (best.left & c.WILDS).bit_count()
        cost = ", and leaves too few wilds for a bomb" if is_last_bomb else ""
        return Theme("wasted_a_wild", f"It spends the {spent} too cheaply{cost}.")
    # A pass sheds nothing, so a play should leave one play fewer than it does.
    if played.plays_left > best.plays_left - (not best.cards) and _splits(played):
        instead = best.words if best.cards else "a pass"
        reason = f"It splits cards that go together and leaves {_work(played)}; {instead} {after}."
        return Theme("broke_a_combination", reason)
    if not best.cards:
        reason = f"{played.words} is worth more later than this trick is now."
        return Theme("should_have_passed", reason)
    if best.cards and not best.cards & c.NATURALS and played.cards & c.NATURALS:
        reason = f"The {best.words} is hard to beat, so it is the way to hold the lead."
        return Theme("wrong_lead" if leads else "wrong_answer", reason + danger)
    if len(best.wilds) > len(played.wilds):
        reason = f"The {listing(best.wilds)} is better spent now: {best.words} {after}."
        return Theme("held_back_a_wild", reason + danger)
    reason = f"{best.words} {_contrast(played, best)}.{danger}"
    return Theme("wrong_lead" if leads else "wrong_answer", reason)


def _splits(effect: _Effect) -> bool:
    groups = plan((effect.left | effect.cards) & c.NATURALS)
    return any(group & effect.cards and group & effect.left for group in groups)


def _work(effect: _Effect) -> str:
    if not effect.plays_left:
        return f"only {' '.join(c.names(effect.left))}"
    return f"{count(effect.left.bit_count(), 'card')} in about {count(effect.plays_left, 'play')}"


def _contrast(played: _Effect, best: _Effect) -> str:
    more = best.cards.bit_count() - played.cards.bit_count()
    if best.plays_left < played.plays_left:
        return f"leaves {_work(best)}, where {played.words} leaves {played.plays_left}"
    if more > 0:
        return f"sheds {count(more, 'more card')}, and is harder to answer"
    if more < 0:
        return f"gets rid of a weak play first, and keeps {played.words} for later"
    if _top(best) > _top(played):
        return "is harder to beat, so it is likelier to keep the lead"
    return f"gets rid of weaker cards, and keeps {played.words} to win a later trick"


def _top(effect: _Effect) -> int:
    return c.ranks_of(effect.cards).bit_length() or effect.cards.bit_length()
