"""Builds one round from its sentences, and infers what the page leaves out.

That is the passes, the hands, and what each play with wild cards stands for. Nothing here refuses
an illegal move: the audit finds those.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from haggis_replay.logs.formats.bga_page.sentences import Sentence
from haggis_replay.logs.origin import FieldPath
from haggis_replay.rules.cards import DEALT_NATURALS, HAGGIS_SIZE, HAND_SIZE, card
from haggis_replay.rules.combinations import (
    Reading,
    Readings,
    read_play,
    readings_of_ranks,
)
from haggis_replay.rules.round import trick_leader, turn_order
from haggis_replay.words import count

_PART_SCORED = {
    "out": "going_out",
    "trick": "cards",
    "bomb": "cards",
    "leftovers": "cards",
    "payout": "bets",
}
"""The part of a written score that each kind of sentence adds to."""
_SET = 0
"""The shape of a set, where that of a sequence is its width."""


class PageRound:
    """The round that some sentences describe, if the players sit in the given order."""

    def __init__(
        self, sentences: Sequence[Sentence], seats: Sequence[str], *, is_last: bool
    ) -> None:
        self.sources: dict[FieldPath, Sentence] = {(): sentences[0]}
        """The sentence that each value came from."""
        self.wrong_leads = 0
        """How many tricks are led by the wrong player."""
        self.unmarked_passes = 0
        """How much the inferred passes differ in number from the headings with no lines."""
        self.contradictions: list[tuple[Sentence, str]] = []
        """Each sentence that the plays contradict, with what they show instead."""
        self._seats, self._is_last_round, self._last_sentence = seats, is_last, sentences[-1]
        self._moves: list[dict[str, Any]] = []
        self._trick: list[tuple[Sentence, dict[str, Any]]] = []
        self._leader = sentences[0].who
        self._played: dict[str, list[str]] = {player: [] for player in seats}
        self._stated_left: dict[str, int] = {}
        self._held: dict[str, Sentence] = {}
        self._haggis: Sentence | None = None
        self._scores = {player: dict.fromkeys(_PART_SCORED.values(), 0) for player in seats}
        self._leftovers_scored = False
        for sentence in sentences[1:]:
            self._read(sentence)
        self._declare_readings()

    @property
    def is_over(self) -> bool:
        return sum(self._cards_left(player) > 0 for player in self._seats) < 2

    @property
    def is_scored(self) -> bool:
        """Whether all the site's scores are there. A round that is cut off is given none."""
        return self._leftovers_scored or (self.is_over and not self._is_last_round)

    def points(self) -> Counter[str]:
        """Each player's score, by the site's figures."""
        return Counter({player: sum(parts.values()) for player, parts in self._scores.items()})

    def document(self) -> dict[str, Any]:
        """The round as a log's JSON has it."""
        hands = {player: hand for player in self._seats if (hand := self._hand(player))}
        haggis = self._haggis
        if haggis and self._is_truncated(haggis, HAGGIS_SIZE[len(self._seats)]):
            haggis = None
        return {
            "hands": hands,
            "haggis": haggis and haggis.cards,
            "moves": self._moves,
            "scores": self._scores if self.is_scored else None,
        }

    def _read(self, sentence: Sentence) -> None:
        if part := _PART_SCORED.get(sentence.kind):
            self._scores[sentence.who][part] += sentence.points
            if sentence.kind == "out":
                self.sources.setdefault(("scores",), sentence)
        match sentence.kind:
            case "bet":
                self._add(sentence, player=sentence.who, bet=sentence.points)
            case "play":
                self._play(sentence)
            case "trick" | "bomb":
                self._end_trick(sentence)
            case "out":
                if sentence.count != (left := HAND_SIZE - len(self._played[sentence.other])):
                    shown = f"{sentence.other} has {count(left, 'card')} left"
                    self.contradictions.append((sentence, shown))
                self._stated_left |= {sentence.other: sentence.count, sentence.who: 0}
            case "leftovers":
                self._leftovers_scored = True
            case "held":
                self._read_leftovers(sentence)

    def _add(self, sentence: Sentence, **move: Any) -> dict[str, Any]:
        self.sources["moves", len(self._moves)] = sentence
        self._moves.append(move)
        return move

    def _cards_left(self, player: str) -> int:
        is_out = self._stated_left.get(player) == 0
        return 0 if is_out else max(HAND_SIZE - len(self._played[player]), 0)

    def _turn_order(self, after: str) -> list[str]:
        """The players who still hold cards, in the order of their turns after this one's."""
        seats = turn_order(self._seats.index(after), list(map(self._cards_left, self._seats)))
        return [self._seats[seat] for seat in seats]

    def _pass(self, sentence: Sentence, players: Sequence[str]) -> None:
        for player in players:
            self._add(sentence, player=player, **{"pass": True})

    def _play(self, sentence: Sentence) -> None:
        if not self._trick:
            self.wrong_leads += sentence.who != self._leader
        elif sentence.who != (last := self._trick[-1][0].who):
            waiting = self._turn_order(after=last)
            skipped = waiting[: waiting.index(sentence.who)] if sentence.who in waiting else []
            self.unmarked_passes += abs(len(skipped) - sentence.empty_headings)
            self._pass(sentence, skipped)
        self._played[sentence.who] += sentence.cards
        self._trick.append(
            (sentence, self._add(sentence, player=sentence.who, play=sentence.cards))
        )

    def _end_trick(self, sentence: Sentence) -> None:
        if not self._trick:
            raise sentence.error("ends a trick in which nothing was played: copy the page again")
        winner = self._trick[-1][0].who
        if winner != (sentence.other or sentence.who):
            self.contradictions.append((sentence, f"{winner} made the trick's last play"))
        holders = self._turn_order(after=winner)
        if len(holders) > 1:
            self._pass(sentence, [player for player in holders if player != winner])
            cards_left = list(map(self._cards_left, self._seats))
            self._leader = self._seats[trick_leader(self._seats.index(winner), cards_left)]
        if sentence.kind == "bomb" and len(self._seats) == 3:
            self._add(sentence, player=sentence.other, give=sentence.who)
        self._declare_readings()

    def _declare_readings(self) -> None:
        plays = [sentence for sentence, _ in self._trick]
        for (_, move), fields in zip(self._trick, _declarations(plays), strict=True):
            move.update(fields)
        self._trick = []

    def _read_leftovers(self, sentence: Sentence) -> None:
        """Read a hand's last cards, or the haggis. A player called Haggis is listed first."""
        if 0 not in self._stated_left.values() and not self._leftovers_scored:
            raise sentence.error("lists cards before the round is over: copy the page again")
        if sentence.who and self._cards_left(sentence.who) and sentence.who not in self._held:
            self._held[sentence.who] = self.sources["hands", sentence.who.lower()] = sentence
        elif sentence.who in ("", "Haggis") and not self._haggis:
            self._haggis = self.sources["haggis",] = sentence
        else:
            raise sentence.error("lists cards that were not left over: copy the page again")

    def _is_truncated(self, sentence: Sentence, size: int) -> bool:
        """Whether a list of cards ends the page, and is shorter than it should be."""
        return (
            self._is_last_round and sentence is self._last_sentence and len(sentence.cards) < size
        )

    def _hand(self, player: str) -> list[str] | None:
        """A player's dealt hand. None if a play is missing, so that the audit finds the gap."""
        played, held = self._played[player], self._held.get(player)
        left = self._stated_left.get(player, 0)
        is_complete = not (self._is_truncated(held, left) if held else self._cards_left(player))
        if not is_complete:
            return None
        cards = played + (held.cards if held else [])
        naturals = [card for card in cards if card[0].isdigit()]
        plays_add_up = held and len(played) + left == HAND_SIZE
        return naturals if len(naturals) == DEALT_NATURALS or plays_add_up else None


@lru_cache(maxsize=1 << 12)
def written_readings(ranks: tuple[str, ...]) -> Readings:
    """The readings that a play's ranks allow in some suits, in the order that they are written.

    The site writes a sequence from low to high, with each wild card in the place that it fills.
    """
    naturals = {place: int(rank) for place, rank in enumerate(ranks) if rank.isdigit()}
    if not naturals:
        return read_play(" ".join(ranks)).readings

    def is_in_order(sequence: Reading) -> bool:
        low = sequence.top - sequence.length + 1
        return all(rank == low + place // sequence.width for place, rank in naturals.items())

    copies = Counter(naturals.values())
    rank_bits = sum(card(rank, 0) for rank in copies)
    return frozenset(
        reading
        for suits in range(max(copies.values()), len(naturals) + 1)
        for reading in readings_of_ranks(rank_bits, suits, len(ranks))
        if reading.kind != "sequence" or is_in_order(reading)
    )


def _declarations(trick: Sequence[Sentence]) -> list[dict[str, Any]]:
    """The `as` of each play of a trick, from the order of its cards and from the other plays."""
    options = [_declarations_by_shape(play) for play in trick]
    shared: set[int] = set()
    for own in options:
        shared = shared & own.keys() or shared or set(own)
    return [_declaration(play, own, shared) for play, own in zip(trick, options, strict=True)]


def _declarations_by_shape(play: Sentence) -> dict[int, str]:
    """Each `as` that fits a play's wording, by the width of the sequence, or `_SET`."""
    is_natural = list(map(str.isdigit, play.ranks))
    wilds_last = is_natural == sorted(is_natural, reverse=True)
    found = {}
    for reading in written_readings(play.ranks):
        if reading.kind == "sequence" and play.ending != "set":
            found[reading.width] = reading.declaration
        elif reading.kind == "set" and (play.ending == "set" or (wilds_last and not play.ending)):
            found[_SET] = reading.declaration
    return found


def _declaration(play: Sentence, own: dict[int, str], shared: set[int]) -> dict[str, Any]:
    """The fields to add to a move, given its own shapes and those that its whole trick shares."""
    if all(map(str.isdigit, play.ranks)) or len(play.ranks) < 3:
        return {}
    could_be_set = any(reading.kind == "set" for reading in written_readings(play.ranks))
    if shared == {_SET} and not play.ending and could_be_set:
        return {"as": "set"}
    widths = sorted(own.keys() & shared or own.keys(), reverse=True)
    if not widths or (_SET in widths and len(widths) > 1):
        return {}
    if len(widths) == 1:
        return {"as": own[widths[0]]}
    # A log cannot say "some sequence", and with no `as` this would be shown as a set.
    either = " or ".join(own[width] for width in widths)
    return {"as": own[widths[0]], "comment": f"The page does not say whether this is {either}."}
