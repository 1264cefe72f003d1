"""Signs that a copy lacks part of the log."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from haggis_replay.logs.formats.bga_page import phrases
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.formats.bga_page.readings import has_reading
from haggis_replay.logs.formats.bga_page.sentences import Sentence, players_in, sentences
from haggis_replay.rules.cards import RANK_NUMBERS

LATEST_FIRST_MOVE = 3
"""A copy may miss the first heading, but one that starts later than this lacks a round."""
_SHORTEST_ROUND = 4
"""In the site's moves."""
_OF_TRICKS = ("start", "play", "trick", "bomb")
_BOMBS = ("3579", "JQ", "JK", "QK", "JQK")


def cut_line(log: Sequence[Line], ranked: Sequence[str]) -> Line | None:
    """The last line, if it is only the start of a sentence."""
    *before, last = log
    if not re.search(phrases.OPENING, last.text):
        return None
    if phrases.is_play(last.text):
        said = [s for s in sentences(log, players_in(log, ranked)) if s.kind in _OF_TRICKS]
        answered = said[-2] if len(said) > 1 and said[-2].kind == "play" else None
        return last if _lacks_cards(said[-1], answered) else None
    players = players_in(before, ranked)  # half a name is no player
    if phrases.match(last.text, phrases.sentence_patterns(players)):
        return None
    names = "|".join(map(re.escape, [*players, "Haggis"]))
    return last if re.match(f"(?:{names}){phrases.OPENING}", last.text) else None


def _lacks_cards(play: Sentence, answered: Sentence | None) -> bool:
    """The site writes only legal plays, so one that cannot stand went on."""
    ranks, to_beat = "".join(play.ranks), "".join(answered.ranks) if answered else ""
    if ranks in _BOMBS:
        return ranks == "JQ" and to_beat in _BOMBS[1:]
    if not answered:
        return not has_reading(play)
    if len(play.ranks) == len(answered.ranks) == 1:
        return RANK_NUMBERS[ranks] <= RANK_NUMBERS[to_beat]
    return len(play.ranks) < len(answered.ranks) or to_beat in _BOMBS or not has_reading(play)


def move_numbers(log: Sequence[Line]) -> Iterator[tuple[int, Line]]:
    """Each heading, with its number."""
    return ((int(found[1]), line) for line in log if (found := phrases.heading(line.text)))


def after_a_lost_round(log: Sequence[Line]) -> Line | None:
    """The first heading that skips so far that a whole round may be missing."""
    skips = (line for (a, _), (b, line) in pairwise(move_numbers(log)) if b - a > _SHORTEST_ROUND)
    return next(skips, None)


def gap_in(log: Sequence[Line], *, has_totals: bool) -> str | None:
    """What may account for an error in the game, if the log has a hole, a repeat or no end."""
    numbers = [number for number, _ in move_numbers(log)]
    if numbers and numbers[0] > LATEST_FIRST_MOVE:
        return f"the log starts at Move {numbers[0]}, so the copy may lack its start"
    for before, after in pairwise(numbers):
        if after != before + 1:
            return f"Move {after} follows Move {before}, so the copy may lack lines or repeat some"
    if has_totals and not phrases.is_end(log[-1].text):
        return "the log stops before the end of the game, so the copy may be cut short"
    return None
