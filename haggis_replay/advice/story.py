"""A coached game in three sentences: who won, how much was luck, and the turning point."""

from collections.abc import Sequence

from haggis_replay.audits.audit import Audit
from haggis_replay.replays.annotations import (
    AnnotatedRound,
    Annotation,
    LuckSplit,
    worst_first,
)
from haggis_replay.words import about, count, highest_first, who_won


def story(
    audit: Audit, conceded: str | None, rounds: Sequence[AnnotatedRound], player: str | None = None
) -> list[str]:
    """The sentences, told for `player` or else for the player with a known hand who did worst."""
    known = [p for p in audit.players if any(r.split_of(p) for r in rounds)]
    totals = audit.totals or {}
    player = player or min(known, key=lambda p: (p == audit.winner, totals.get(p, 0)), default=None)
    if player is None or player not in known:
        whose = f" with {player}'s hand" if player else ""
        return [
            _result(audit, conceded),
            f"No round can be replayed to its end{whose}, to measure luck.",
        ]
    measured = [(round_, split) for round_ in rounds if (split := round_.split_of(player))]
    luck = _luck([split for _, split in measured], len(audit.rounds))
    return [_result(audit, conceded), luck, _turning_point(audit, measured, player)]


def _result(audit: Audit, conceded: str | None) -> str:
    result = who_won(audit.winner, finished=audit.finished, conceded=conceded, totals=audit.totals)
    confirmed = audit.verified and audit.status == "ok"
    return f"{result}{'' if confirmed else ' (the audit does not confirm this)'}."


def _luck(splits: list[LuckSplit], recorded: int) -> str:
    player, margin = splits[0].player, round(sum(split.margin for split in splits))
    deal, play = round(sum(s.deal for s in splits)), round(sum(s.play for s in splits))
    rest, part = margin - deal - play, f"In {len(splits)} of the {recorded} rounds, "
    if all(split.opponents_known for split in splits):
        text = (
            f"luck {_effect(deal + rest, player)} ({deal:+} in the deals, {rest:+} in how the "
            f"hidden cards fell), and the play {_effect(play, player)}."
        )
    else:
        text = (
            f"the hands dealt {_effect(deal, player)}, and the play that can be judged "
            f"{_effect(play, player)}; the other {rest:+} depended on hands that the log hides."
        )
    return part + text if len(splits) < recorded else text[0].upper() + text[1:]


def _effect(points: int, player: str) -> str:
    if not points:
        return "made no difference"
    return f"{'gave' if points > 0 else 'cost'} {player} about {count(abs(points), 'point')}"


def _turning_point(
    audit: Audit, measured: list[tuple[AnnotatedRound, LuckSplit]], player: str
) -> str:
    """A sentence on the round that moved the player's chance furthest towards the result."""
    margins = [split.margin for _, split in measured]
    has_won = audit.winner == player if audit.winner else sum(margins) > 0
    rounds, sign = [round_ for round_, _ in measured], 1 if has_won else -1
    chances = [round_.win_chances for round_ in rounds if round_.win_chances]
    swings = [after[player] - before[player] for before, after in chances]
    # A last round that was won by too little drops the chance to 0, but is no turning point.
    sizes = [
        sign * size if sign * margin > 0 else 0
        for size, margin in zip(
            swings if len(swings) == len(rounds) else margins, margins, strict=True
        )
    ]
    if len(rounds) == 1 or max(sizes) <= 0:
        if worst := _worst_error(rounds, player):
            return f"{player}'s costliest choice was in round {worst.round}: {_cost(worst)}."
        return f"None of {player}'s choices there cost much."
    turn = rounds[sizes.index(max(sizes))]
    scores = highest_first(audit.rounds[turn.number - 1].scores or {})
    text = f"The turning point was round {turn.number} ({scores}){_swing(audit, turn, player)}"
    worst = None if has_won else _worst_error([turn], player)
    return f"{text}; {_cost(worst)}." if worst else f"{text}."


def _swing(audit: Audit, turn: AnnotatedRound, player: str) -> str:
    if not turn.win_chances:
        return ""
    before, after = (chances[player] for chances in turn.win_chances)
    if turn.number == len(audit.rounds) and audit.winner and after in (0, 1):
        return f", the last, which {player} began with a winning chance of {about(before)}"
    return f", which took {player}'s chance of winning from {about(before)} to {about(after)}"


def _worst_error(rounds: Sequence[AnnotatedRound], player: str) -> Annotation | None:
    own = (each for round_ in rounds for each in round_.annotations if each.player == player)
    return next((each for each in worst_first(own) if each.is_error), None)


def _cost(error: Annotation) -> str:
    points = count(round(error.loss), "point")
    return f"“{error.played.name}” at move {error.move} cost about {points}"
