"""A coached game in three sentences: who won, how much was luck, and the turning point."""

from typing import NamedTuple

from haggis_replay.advice.coaching.choices import Choice
from haggis_replay.advice.coaching.grades import ERRORS
from haggis_replay.advice.coaching.rounds import CoachedRound, Split
from haggis_replay.audits.result import Audit
from haggis_replay.play.words import count, figures, listing


class _Turn(NamedTuple):
    size: float
    round: CoachedRound
    split: Split


def story(audit: Audit, rounds: list[CoachedRound], player: str | None = None) -> list[str]:
    """Told for `player` or, by default, for the known hand that did worst."""
    splits = [split for round_ in rounds for split in round_.splits]
    margins = {s.player: sum(o.margin for o in splits if o.player == s.player) for s in splits}
    player = player or min(margins, key=margins.__getitem__, default=None)
    if player not in margins:
        whose = f" with {player}'s hand" if player else ""
        return [_result(audit), f"No round was played out{whose}, so luck cannot be measured."]
    own = [split for split in splits if split.player == player]
    return [_result(audit), _luck(own, len(audit.rounds)), _turning_point(audit, rounds, player)]


def costliest(choices: list[Choice], most: int | None = None) -> list[Choice]:
    errors = (choice for choice in choices if choice.grade in ERRORS)
    return sorted(errors, key=lambda choice: -choice.loss)[:most]


def _result(audit: Audit) -> str:
    totals = sorted((audit.totals or {}).items(), key=lambda pair: -pair[1])
    score = f": {figures(*zip(*totals, strict=True))}" if totals else ""
    doubt = "" if audit.verified and audit.status == "ok" else " (the audit does not confirm this)"
    if audit.winner:
        conceded = totals and totals[0][0] != audit.winner
        return f"{audit.winner} won{' by concession' if conceded else ''}{score}{doubt}."
    return f"The game {'had no winner' if audit.finished else 'was not finished'}{score}{doubt}."


def _luck(splits: list[Split], recorded: int) -> str:
    player, margin = splits[0].player, round(sum(split.margin for split in splits))
    deal, play = round(sum(s.deal for s in splits)), round(sum(s.play for s in splits))
    part = "" if len(splits) == recorded else f" in {count(len(splits), 'round')} of {recorded}"
    names = ("the deals", "the play", "how the hidden cards fell")
    if not all(split.opponents_known for split in splits):
        names = ("the hands dealt", "the play that can be judged", "all that was not seen")
    parts = zip((deal, play, margin - deal - play), names, strict=True)
    shares = listing(f"{amount:+} from {name}" for amount, name in parts)
    return f"Of {player}'s margin of {margin:+}{part}, about {shares}."


def _turning_point(audit: Audit, rounds: list[CoachedRound], player: str) -> str:
    """The round that moved the player's chance most, the way that the game went."""
    splits = [(r, split) for r in rounds for split in r.splits if split.player == player]
    has_won = audit.winner == player if audit.winner else sum(s.margin for _, s in splits) > 0
    by_chance = all(round_.win_chances for round_, _ in splits)
    turns = (_Turn(_swing(r, split, by_chance), r, split) for r, split in splits)
    _, round_, split = max(turns, key=lambda turn: turn.size if has_won else -turn.size)
    text = f"The turning point was round {round_.number}, with a margin of {split.margin:+g}"
    if round_.win_chances:
        before, after = (chances[player] for chances in round_.win_chances)
        end = {0.0: "none", 1.0: "certain"}.get(after, f"{after:.0%}")
        text += f": {player}'s chance of winning went from about {before:.0%} to {end}"
    if worst := costliest([c for c in round_.choices if c.player == player and not has_won], 1):
        choice, cost = worst[0], count(round(worst[0].loss), "point")
        text += f", and “{choice.played.words}” at move {choice.move} cost about {cost}"
    return text + "."


def _swing(round_: CoachedRound, split: Split, by_chance: bool) -> float:
    if not (by_chance and round_.win_chances):
        return split.margin
    before, after = round_.win_chances
    return after[split.player] - before[split.player]
