"""Works out which cards were dealt where, as far as a log shows.

Cards are names here and not masks, since a log may give a rank without its suit.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from haggis_replay.logs.notation import CARD_RANKS, card_names
from haggis_replay.logs.records import Move, Round
from haggis_replay.rules import cards as c


class KnownDeal(NamedTuple):
    """The natural cards of a deal. Each hand has only its known cards, so it may be short."""

    hands: list[tuple[str, ...]]
    haggis: tuple[str, ...]
    deck: tuple[str, ...]


def known_deal(record: Round, players: Sequence[str]) -> KnownDeal:
    """The deal of a legal round: the cards that are logged, and all that follow from the plays."""
    moves, seats = record.moves or (), len(players)
    played = [naturals_played(m for m in moves if m.player == player) for player in players]
    parts = [record.hands.get(p, "").split() or own for p, own in zip(players, played, strict=True)]
    parts.append((record.haggis or "").split())
    seen = [name for part in parts for name in part]
    deck = _deck(seen + naturals_played(moves), seats)
    sizes = [c.DEALT_NATURALS] * seats + [c.HAGGIS_SIZE[seats]]
    short = [part for part, size in zip(parts, sizes, strict=True) if len(part) < size]
    if len(short) == 1:
        short[0] += without(deck, seen)
    *hands, haggis = (tuple(card_names(" ".join(part))) if part else () for part in parts)
    return KnownDeal(hands, haggis, deck)


def with_whole_hands(record: Round, players: Sequence[str]) -> Round:
    """A legal round, with every hand and the haggis that can be worked out in full."""
    hands, haggis, _ = known_deal(record, players)
    by_player = zip(players, hands, strict=True)
    whole = {player: " ".join(hand) for player, hand in by_player if len(hand) == c.DEALT_NATURALS}
    return Round(whole, " ".join(haggis) or None, record.moves)


def named_among(names: Iterable[str]) -> c.Cards:
    """The mask of the cards that have a suit or are wild. Bare ranks are left out."""
    return c.mask([name for name in names if name in c.CARDS])


def naturals_played(moves: Iterable[Move]) -> list[str]:
    """The natural cards that these moves play."""
    names = (name for move in moves for name in (move.play or "").split())
    return [name for name in names if name not in c.WILD_NAMES]


def without(cards: Sequence[str], gone: Iterable[str]) -> tuple[str, ...]:
    """The cards that are left when those in `gone` are removed.

    Once a bare rank has gone, it may have been any card of that rank, so the rest lose their suits.

    >>> without(["5b", "5r", "7r", "7", "9b"], ["5", "7g"])
    ('5', '7r', '9b')
    """
    left, uncertain, unmatched = list(cards), set(), Counter[str]()
    for name in gone:
        if name in c.CARDS and name in left:
            left.remove(name)
            continue
        rank = str(CARD_RANKS[name])
        unmatched[rank] += 1
        if name == rank:
            uncertain.add(rank)
    if uncertain:
        left = [name[:-1] if name in c.CARDS and name[:-1] in uncertain else name for name in left]
    for rank in unmatched.elements():
        if rank in left:
            left.remove(rank)
    return tuple(left)


def _deck(seen: Sequence[str], seats: int) -> tuple[str, ...]:
    """The natural cards in play. Those of a suit that the log has not named are bare."""
    suits = c.suits_of(named_among(seen))
    if suits and seats == 3:
        suits = c.NATURALS
    unnamed = [str(rank) for rank in c.RANKS] * (c.SUITS_IN_PLAY[seats] - c.suit_count(suits))
    return tuple(card_names(" ".join([*c.names(suits), *unnamed])))
