"""The explanation of an error: its theme, its reason in words, and the lines that show it.

A reason gives what is certain first: how the two moves differ, and any sure way out. It ends with
what the search estimates: the chances, and where the points go.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from haggis_replay.advice.reasons.answers import all_that_beats
from haggis_replay.advice.reasons.continuations import LostPoints, continuations
from haggis_replay.advice.reasons.contrasts import Candidate, Contrast
from haggis_replay.advice.reasons.knowledge import Knowledge
from haggis_replay.advice.reasons.sure_way import Way, sure_way
from haggis_replay.engine.expert.options import Option
from haggis_replay.engine.expert.search import Search
from haggis_replay.replays.annotations import Line, Lines, choice_name
from haggis_replay.rules.cards import NATURALS, Cards
from haggis_replay.rules.combinations import BOMBS, preferred, read_play, readings
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT
from haggis_replay.words import about, count, figures, listing

_MOST_CONTRASTS = 2
_LEAST_GAP = 0.08
"""Chances of going out first that differ by less are told as the same."""
_LEAST_SHARE = 2.5
"""An estimated source of fewer points is within the sampling error, and is not named."""
_UNLIKELY = 0.2
_DECIDED = 0.1
"""A race to go out is all but decided if either side's chance is below this."""


class Explanation(NamedTuple):
    """The kind of an error, why it is one and, unless it is a bet, how the round goes on."""

    theme: str
    reason: str
    lines: Lines | None = None


def explain_error(search: Search, played: Option, best: Option) -> Explanation:
    """Why the played option of a search is worse than the best one."""
    if played.move.bet is not None:
        return _explain_bet(search, played, best)
    lines, lost, is_never_worse = continuations(search, played, best)
    line = lines.best
    state = next(islice(line.run().states(), line.start, None))
    known = Knowledge.of(state, line.players, search.seat, line.has_suits)
    samples = [n for n in played.encoded if n in best.encoded]
    hands = {n: int(search.views[n].now["hands"][search.seat]) for n in samples}
    worse = _candidate(known, played, lines.played, hands)
    better = _candidate(known, best, lines.best, hands)
    contrast = Contrast(state, known, worse, better)
    has_hidden = any(opponent.hidden for opponent in known.opponents)
    is_exact = played.basis == best.basis == "exact" and not has_hidden

    may_be_sure = state.exits or best.out_first > 0.5
    supposed, way = _sure_way(known, worse, better) if may_be_sure else (known, None)
    if way:
        sentences = list(_way_sentences(supposed, way))
    else:
        sentences = list(islice(contrast.sentences(lost.cards > 0), _MOST_CONTRASTS))
        if len(sentences) > 1:
            sentences[1] = _without_repeat(sentences[0], sentences[1], (better.name, worse.name))

    race = cards_at_the_end = ""
    if not state.exits:
        is_sure = not better.left or (way is not None and not supposed.bars_natural_bombs)
        race = _out_first(played, best, is_sure)
        cards_at_the_end = "" if race else _cards_at_the_end(better, best, lost, is_exact)
        if not (race or cards_at_the_end) and best.out_first < _UNLIKELY:
            race = "Going out first is unlikely either way, so the aim is to lose less."
    if not (sentences or cards_at_the_end):
        sentences.append("There is no short reason for this one: compare the two lines.")
    sentences.append(race or cards_at_the_end)
    if is_never_worse and has_hidden:
        sentences.append(
            f"Whatever the hidden cards, with best play {better.name} never does worse."
        )
    if search.by_chance:
        sentences.append(_near_the_target(search, played, best))
    bets = "bets" if any(state.stakes) else "bets yet to be made"
    sentences.append(_lost_points(lost, "move" if worse.cards else "pass", bets, is_exact))
    return Explanation(contrast.theme(), " ".join(filter(None, sentences)), lines)


def _name(option: Option) -> str:
    return "passing" if option.move.passed else f"“{choice_name(option.words)}”"


def _without_repeat(first: str, second: str, names: tuple[str, str]) -> str:
    """The second sentence, with "It also" for its subject if that is the first's only move."""
    for name, other in (names, names[::-1]):
        if first.startswith(name) and second.startswith(name) and other not in first:
            return f"It also{second.removeprefix(name)}".replace("also is", "is also")
    return second


def _explain_bet(search: Search, played: Option, best: Option) -> Explanation:
    made, better = played.move.bet or 0, best.move.bet or 0
    stake, chance = max(made, better), (best if better > made else played).out_first
    players, rules = search.player_view.players, search.player_view.rules
    payee = players[1 - search.seat] if len(players) == 2 else "whoever is first out"
    is_paid_twice = len(players) == 3 and rules.lost_bet == "winner_and_non_bettors"
    if is_paid_twice:
        payee += ", and again to the other opponent unless they have bet"
    reason = (
        f"Played well, this hand goes out first {about(chance)} of the time. A bet of {stake} "
        f"scores {stake} when it does, and otherwise gives {stake} to {payee}"
    )
    if search.by_chance:
        reason += f". {_near_the_target(search, played, best)}"
    elif not is_paid_twice and (chance > 1 / len(players)) == (better > made):
        pays = f"it pays more than {min(made, better)}" if made and better else "it pays"
        reason += f", so {pays} when that chance is above {1 / len(players):.0%}."
    else:
        reason += f". That is {'often enough' if better > made else 'too seldom'} here."
    return Explanation("bet_missed" if better > made else "bad_bet", reason)


def _candidate(known: Knowledge, option: Option, line: Line, hands: dict[int, Cards]) -> Candidate:
    """An option in the cards of its line. `hands` has the hand by sample of the suits."""
    move = (line.record.moves or [])[line.start]
    samples = [(hand, hand & ~option.encoded[n]) for n, hand in hands.items()]
    if not move.play:
        return Candidate(_name(option), 0, None, known, samples)
    play = read_play(move.play, move.declared)
    reading = preferred(play.readings)
    if reading.kind == "bomb" and play.cards & NATURALS and not known.has_suits:
        reading = BOMBS["rainbow"]  # the weaker of the two that it may be
    return Candidate(_name(option), play.cards, reading, known.after_own(play.cards), samples)


def _sure_way(known: Knowledge, played: Candidate, best: Candidate) -> tuple[Knowledge, Way | None]:
    """The best move's sure way out, unless the played move starts as good a one.

    It comes with what it supposes: only what is known, or else also that no 3-5-7-9 bomb is held.
    """
    for supposed in known, known._replace(bars_natural_bombs=True):
        if best.reading and best.left and (way := sure_way(supposed, (best.cards, best.reading))):
            other = played.reading and sure_way(supposed, (played.cards, played.reading))
            return supposed, None if other and other.is_unbeatable >= way.is_unbeatable else way
    return known, None


def _way_sentences(known: Knowledge, way: Way) -> Iterator[str]:
    names = [opponent.name for opponent in known.opponents]
    proviso = f"whatever {listing(names)} {'holds' if len(names) == 1 else 'hold'}"
    if known.bars_natural_bombs:
        proviso = f"unless {listing(names, 'or')} holds a 3-5-7-9 bomb"
    yield f"There is a sure way out, {proviso}: {_in_order(known, way)}."
    other = " else" if known.bars_natural_bombs else ""
    *leads, _ = way.leads
    if safe := [_play_name(known, each) for each in leads if not each.replies]:
        yield f"Nothing{other} can beat {listing(dict.fromkeys(safe), 'or')}."
    for each in leads:
        if each.replies:
            threat = all_that_beats(known, each.play[1])
            replies = [reply for _, reply in each.replies]
            yield f"O{threat[1:]} can beat {_play_name(known, each)}, {_replies(known, replies)}."


def _replies(known: Knowledge, replies: list[Way]) -> str:
    orders = {_in_order(known, reply) for reply in replies}
    if len(orders) == 1 and all(reply.is_unbeatable for reply in replies):
        return f"and then you still get out: {orders.pop()}"
    plays = dict.fromkeys(_play_name(known, reply) for reply in reversed(replies))
    return f"and then you beat that with {listing(plays, 'or')}, and still get out"


def _in_order(known: Knowledge, way: Way) -> str:
    return ", then ".join(_play_name(known, each) for each in way.leads)


def _play_name(known: Knowledge, way: Way) -> str:
    cards, reading = way.play
    declared = f" as {reading.declaration}" if len(readings(cards)) > 1 else ""
    return f"“{known.text(cards)}{declared}”"


def _out_first(played: Option, best: Option, is_sure: bool) -> str:
    """A sentence on how the two moves differ in going out first; empty if they do not.

    If the best move `is_sure` to, that has been said.
    """
    gap, is_exact = best.out_first - played.out_first, played.basis == best.basis == "exact"
    if is_exact and gap == 1:
        return (
            f"With best play you go out first after {_name(best)}, but not after {_name(played)}."
        )
    if abs(gap) < _LEAST_GAP:
        return ""
    if is_sure and gap > 0:
        return f"After {_name(played)} you go out first {about(played.out_first)} of the time."
    if gap < 0:
        chances = f"{about(best.out_first)} of the time, against {about(played.out_first)}"
        return f"The better move, {_name(best)}, goes out first less often: {chances}."
    return (
        f"You go out first {about(best.out_first)} of the time after {_name(best)}, "
        f"and {about(played.out_first)} after {_name(played)}."
    )


def _cards_at_the_end(better: Candidate, best: Option, lost: LostPoints, is_exact: bool) -> str:
    """A sentence on the loser's cards, if a race between two is all but decided; else empty."""
    (rival, *others), cards = better.after.opponents, round(lost.going_out / POINTS_PER_CARD_LEFT)
    if others or cards < 2 or not better.left or _DECIDED <= best.out_first <= 1 - _DECIDED:
        return ""
    if best.out_first > 0.5:
        race = "With best play you go" if is_exact else "You are likely to go"
        loser, difference = rival.name, "more"
    else:
        race = f"With best play {rival.name} goes" if is_exact else f"{rival.name} is likely to go"
        loser, difference = "you", "fewer"
    return (
        f"{race} out first either way, but {better.name} leaves {loser} with "
        f"{'' if is_exact else 'about '}{cards} {difference} cards at the end."
    )


def _near_the_target(search: Search, played: Option, best: Option) -> str:
    """Sentences on the chance of winning, and on any points that the best option gives up."""
    totals, target = search.standing.totals or (), search.standing.target
    sentence = (
        f"The score is {figures(search.player_view.players, totals)} in a game to {target}: your "
        f"chance of winning it is {about(best.win_chance or 0)} after {_name(best)}, "
        f"and {about(played.win_chance or 0)} after {_name(played)}."
    )
    if (gain := played.value - best.value) <= _LEAST_SHARE:
        return sentence
    return f"{sentence} Your choice averages about {gain:.0f} points more, but wins less often."


def _lost_points(lost: LostPoints, move: str, bets: str, is_exact: bool) -> str:
    """A sentence on where the lost points go, in whole numbers that add up; empty if none do."""
    sources = "going out", "captured cards", bets
    total, parts = round(sum(lost)), sorted(zip(lost, sources, strict=True), reverse=True)
    if total < 1 or (total <= _LEAST_SHARE and not is_exact):
        return ""
    least = 0.5 if is_exact else _LEAST_SHARE
    rest = [(round(points), source) for points, source in parts[1:] if abs(points) >= least]
    shares = [(total - sum(points for points, _ in rest), parts[0][1]), *rest]
    loses = f"Your {move} loses {'' if is_exact else 'about '}"
    if not rest:
        return (
            f"{loses}{count(total, 'point')}, {'all' if is_exact else 'mainly'} in {parts[0][1]}."
        )
    (most, first), *others = sorted(shares, reverse=True)
    smaller = [f"{points} in {source}" for points, source in others if points > 0]
    losses = listing([f"{count(most, 'point')} in {first}", *smaller])
    gains = [f"{-points} in {source}" for points, source in shares if points < 0]
    return f"{loses}{losses}{f', and wins back {listing(gains)}' if gains else ''}."
