"""A play's `as`, from the order of its cards and from the rest of its trick."""

from collections.abc import Sequence
from typing import Any

from haggis_replay.logs.formats.bga_page.sentences import Sentence
from haggis_replay.rules.cards import RANK_NUMBERS
from haggis_replay.rules.combinations import MAX_WIDTH, Reading, shortest_sequence

_SET = 0
"""Stands beside the widths of sequences."""


def declarations(trick: Sequence[Sentence]) -> list[dict[str, Any]]:
    """The fields to add to each play of a trick."""
    options = [_by_width(play) for play in trick]
    shared: set[int] = set()
    for own in options:
        shared = shared & own.keys() or shared or set(own)
    return [_declaration(play, own, shared) for play, own in zip(trick, options, strict=True)]


def _declaration(play: Sentence, own: dict[int, str], shared: set[int]) -> dict[str, Any]:
    if all(map(str.isdigit, play.ranks)) or len(play.ranks) < 3:
        return {}
    if shared == {_SET} and not play.ending and _is_one_rank(play):
        return {"as": "set"}
    widths = sorted(own.keys() & shared or own.keys(), reverse=True)
    if not widths or (_SET in widths and len(widths) > 1):
        return {}
    if len(widths) == 1:
        return {"as": own[widths[0]]}
    # A log cannot say "some sequence", and with no `as` this would be shown as a set.
    either = " or ".join(own[width] for width in widths)
    return {"as": own[widths[0]], "comment": f"The page does not say whether this is {either}."}


def has_reading(play: Sentence) -> bool:
    """Whether the ranks could be a set or a sequence."""
    return len(play.ranks) == 1 or _is_one_rank(play) or bool(_by_width(play))


def _is_one_rank(play: Sentence) -> bool:
    return len({rank for rank in play.ranks if rank.isdigit()}) == 1


def _by_width(play: Sentence) -> dict[int, str]:
    """The readings in which every natural card is in its own place."""
    naturals = {place: int(rank) for place, rank in enumerate(play.ranks) if rank.isdigit()}
    found = {}
    wilds_last = list(naturals) == list(range(len(naturals)))
    if _is_one_rank(play) and (play.ending == "set" or (wilds_last and not play.ending)):
        found[_SET] = "set"
    for width in range(1, MAX_WIDTH + 1) if play.ending != "set" else ():
        length, spare = divmod(len(play.ranks), width)
        lows = {rank - place // width for place, rank in naturals.items()}
        if len(lows) == 1 and not spare and length >= shortest_sequence(width):
            low = lows.pop()
            if low >= 2 and (top := low + length - 1) <= RANK_NUMBERS["K"]:
                found[width] = Reading("sequence", width, length, top).declaration
    return found
