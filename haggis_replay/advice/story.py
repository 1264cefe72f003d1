"""A coached game in a few sentences: the result, the errors, the deals and the turning point."""

from collections.abc import Sequence

from haggis_replay.audits.audit import Audit
from haggis_replay.replays.annotations import (
    AnnotatedRound,
    Annotation,
    LuckSplit,
    loss_words,
    worst_first,
)
from haggis_replay.words import about, count, highest_first, listing, who_won


def story(
    audit: Audit, conceded: str | None, rounds: Sequence[AnnotatedRound], player: str | None = None
) -> list[str]:
    """The sentences, told for `player` or else for the coached player who did worst."""
    coached = [p for p in audit.players if _losses(rounds, p)]
    totals, result = audit.totals or {}, _result(audit, conceded)
    player = player or min(
        coached, key=lambda p: (p == audit.winner, totals.get(p, 0)), default=None
    )
    if player is None or player not in coached:
        return [result, f"No decision{f' of {player}' if player else ''} can be judged."]
    errors = _error_costs(audit, rounds, player)
    measured = [(round_, split) for round_ in rounds if (split := round_.split_of(player))]
    if not measured:
        return [result, errors, _costliest(rounds, player)]
    margin = _margin(audit, [split for _, split in measured])
    return [result, errors, margin, _turning_point(audit, measured, player)]


def _result(audit: Audit, conceded: str | None) -> str:
    result = who_won(audit.winner, finished=audit.finished, conceded=conceded, totals=audit.totals)
    confirmed = audit.verified and audit.status == "ok"
    return f"{result}{'' if confirmed else ' (the audit does not confirm this)'}."


def _losses(rounds: Sequence[AnnotatedRound], player: str) -> list[float]:
    """What the player's decisions lost, for each round in which they were judged."""
    own = ([a.loss for a in each.annotations if a.player == player] for each in rounds)
    return [sum(losses) for losses in own if losses]


def _error_costs(audit: Audit, rounds: Sequence[AnnotatedRound], player: str) -> str:
    """A sentence on what each player's errors cost, this player's first."""
    costs: list[str] = []
    unknown = []
    for name in sorted(audit.players, key=lambda name: name != player):
        if not (losses := _losses(rounds, name)):
            unknown.append(f"{name}'s")
            continue
        points = round(sum(losses))
        cost = f"about {points:,}" if costs else f"errors cost about {count(points, 'point')}"
        is_partial = len(losses) < len(audit.rounds)
        part = f" (in {len(losses)} of the {len(audit.rounds)} rounds)" if is_partial else ""
        costs.append(f"{name}'s {cost}{part}")
    rest = f" {listing(unknown)} cannot be judged from this log." if unknown else ""
    return f"{listing(costs)}.{rest}{_errors_in_chance_alone(rounds, player)}"


def _errors_in_chance_alone(rounds: Sequence[AnnotatedRound], player: str) -> str:
    """A sentence on the errors that a sum of points leaves out; empty if there are none."""
    if not (found := sum(not error.loss for error in _errors_of(rounds, player))):
        return ""
    return (
        f" Near the target, {count(found, 'error')} of {player}'s cost no points, "
        "but lowered the chance of winning."
    )


def _margin(audit: Audit, splits: list[LuckSplit]) -> str:
    """Sentences that share the player's margin among the errors, the deals and the rest."""
    player, margin = splits[0].player, round(sum(split.margin for split in splits))
    deal, play = round(sum(s.deal for s in splits)), round(sum(s.play for s in splits))
    scope = "On balance"
    if len(splits) < len(audit.rounds):
        scope = f"In {len(splits)} of the {len(audit.rounds)} rounds,"
    if all(split.opponents_known for split in splits):
        errors, deals, hidden = "the errors", "the deals", ""
    else:
        errors, deals = "the errors that can be judged", "the known hands"
        hidden = ", which includes the hands that the log hides"
    rivals = "" if len(audit.players) == 2 else " over the average opponent"
    return (
        f"{scope} {errors} {_effect(play, player)}, and {deals} {_effect(deal, player)}. "
        f"Of {player}'s margin of {margin:+}{rivals}, that leaves {margin - deal - play:+} "
        f"unexplained{hidden}."
    )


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
    if len(swings) < len(rounds):  # without every round's chances, the margins stand in
        swings = margins
    # A last round that was won by too little drops the chance to 0, but is no turning point.
    sizes = [
        sign * swing if sign * margin > 0 else 0
        for swing, margin in zip(swings, margins, strict=True)
    ]
    if len(rounds) == 1 or max(sizes) <= 0:
        return _costliest(rounds, player)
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


def _costliest(rounds: Sequence[AnnotatedRound], player: str) -> str:
    if worst := _worst_error(rounds, player):
        return f"{player}'s costliest choice was in round {worst.round}: {_cost(worst)}."
    return f"None of {player}'s choices cost much."


def _worst_error(rounds: Sequence[AnnotatedRound], player: str) -> Annotation | None:
    return next(iter(worst_first(_errors_of(rounds, player))), None)


def _errors_of(rounds: Sequence[AnnotatedRound], player: str) -> list[Annotation]:
    return [a for each in rounds for a in each.annotations if a.player == player and a.is_error]


def _cost(error: Annotation) -> str:
    return f"“{error.played.name}” at move {error.move} cost {loss_words(error)}"
