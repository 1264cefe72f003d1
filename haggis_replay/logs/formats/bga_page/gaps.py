"""Finds signs that a copy of a page lacks part of the log."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from haggis_replay.logs.formats.bga_page import phrases
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.formats.bga_page.rounds import written_readings
from haggis_replay.logs.formats.bga_page.sentences import Sentence, find_players, read_sentences
from haggis_replay.rules.combinations import beating

LATEST_FIRST_MOVE = 3
"""A copy may miss the first heading, but one that starts later than this lacks a round."""
_SHORTEST_ROUND = 4
"""The fewest of the site's moves that a round can take."""
_TRICK_KINDS = ("start", "play", "trick", "bomb")
_LONGEST_BOMBS = ("3579", "JQK", "QK")
"""Every unfinished bomb is the start of one of these."""


def truncated_line(log: Sequence[Line], ranked: Sequence[str]) -> Line | None:
    """The last line, if it is only the start of a sentence."""
    *before, last = log
    if not re.search(phrases.AFTER_NAME, last.text):
        return None
    if phrases.is_play(last.text):
        sentences = [
            s for s in read_sentences(log, find_players(log, ranked)) if s.kind in _TRICK_KINDS
        ]
        answered = sentences[-2] if len(sentences) > 1 and sentences[-2].kind == "play" else None
        return last if _lacks_cards(sentences[-1], answered) else None
    players = find_players(before, ranked)  # the last line may end in the middle of a name
    if phrases.match(last.text, phrases.sentence_patterns(players)):
        return None
    names = "|".join(map(re.escape, [*players, "Haggis"]))
    return last if re.match(f"(?:{names}){phrases.AFTER_NAME}", last.text) else None


def _lacks_cards(play: Sentence, answered: Sentence | None) -> bool:
    """Whether a play is illegal as it stands, but could be the start of a legal one."""
    if not answered:
        return not written_readings(play.ranks)
    if beating(written_readings(answered.ranks), written_readings(play.ranks)):
        return False
    ranks = "".join(play.ranks)
    starts_a_bomb = any(bomb != ranks and bomb.startswith(ranks) for bomb in _LONGEST_BOMBS)
    return starts_a_bomb or len(play.ranks) < len(answered.ranks)


def move_numbers(log: Sequence[Line]) -> Iterator[tuple[int, Line]]:
    """Each heading, with its number."""
    return ((int(found[1]), line) for line in log if (found := phrases.heading(line.text)))


def heading_after_lost_round(log: Sequence[Line]) -> Line | None:
    """The first heading that skips so far that a whole round may be missing."""
    skips = (line for (a, _), (b, line) in pairwise(move_numbers(log)) if b - a > _SHORTEST_ROUND)
    return next(skips, None)


def describe_gap(log: Sequence[Line], *, has_totals: bool) -> str | None:
    """A gap, repeat or missing end in the log, in words, to add to any error in the game."""
    numbers = [number for number, _ in move_numbers(log)]
    if numbers and numbers[0] > LATEST_FIRST_MOVE:
        return f"the log starts at Move {numbers[0]}, so the copy may lack its start"
    for before, after in pairwise(numbers):
        if after != before + 1:
            return f"Move {after} follows Move {before}, so the copy may lack lines or repeat some"
    if has_totals and not phrases.is_end(log[-1].text):
        return "the log stops before the end of the game, so the copy may be cut short"
    return None
