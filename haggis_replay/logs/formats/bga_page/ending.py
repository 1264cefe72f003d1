"""How a page's game ended: by its score, by a concession or the clock, or not in this copy."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from haggis_replay.logs.formats.bga_page.rounds import PageRound
from haggis_replay.logs.formats.bga_page.sentences import Sentence
from haggis_replay.rules.standing import LONG_GAME, SHORT_GAME, game_winner


class Ending(NamedTuple):
    winner: str | None
    """The player whom the end line names."""
    conceded: str | None = None
    totals: Mapping[str, str | None] | None = None
    """The final totals, unless the game was given up: then the ranking's figures mean nothing."""
    target: int | None = None
    """Set where the end is not shown, so that passing 250 is not taken for it."""
    warning: str | None = None
    """Why the game is unfinished or its end is in doubt, if its last round does not show it."""


def read_ending(
    sentences: Sequence[Sentence],
    rounds: Sequence[PageRound],
    seats: Sequence[str],
    totals: Mapping[str, str | None],
) -> Ending:
    """The ending of a game. `totals` are those of the ranking above the log, if it was copied."""
    last = {sentence.kind: sentence for sentence in sentences}
    winner = (last["end"].who or None) if "end" in last else None
    was_stopped = "timeout" in last or "abandonment" in last
    if "concession" in last:
        return Ending(winner, conceded=last["concession"].who)
    if was_stopped and winner:
        losers = [player for player in seats if player != winner]
        if len(losers) == 1:
            return Ending(winner, conceded=losers[0])
        if "timeout" in last and last["timeout"].who in losers:
            return Ending(winner, conceded=last["timeout"].who)
    sums = sum((round_.points() for round_ in rounds), Counter[str]())
    adds_up = all(totals.get(player) == str(sums[player]) for player in seats)
    has_ended = not was_stopped and (winner is not None or adds_up)
    ending = Ending(
        winner, totals=None if was_stopped else totals, target=None if has_ended else LONG_GAME
    )
    if not rounds[-1].is_over:
        return ending
    if not rounds[-1].is_scored:
        return ending._replace(warning="the log lacks its last round's scores: copy it to its end")
    if game_winner([sums[player] for player in seats], ending.target or SHORT_GAME) is not None:
        return ending
    if was_stopped:
        return ending._replace(warning="the game was abandoned")
    if any(totals.values()):  # then missing rounds show as a mismatch
        return ending
    if winner:
        return ending._replace(warning="the game ends before anybody reaches the target")
    return ending._replace(warning="the log stops before the game's end: copy it to its end")
