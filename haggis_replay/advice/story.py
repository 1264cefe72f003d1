"""A coached game in three sentences: who won, how much was luck, and the turning point."""

from haggis_replay.advice.luck import CoachedRound, Split
from haggis_replay.audits.audit import Audit
from haggis_replay.replays.annotations import Lesson, costliest, spoken
from haggis_replay.words import about, count, figures


def story(
    audit: Audit, conceded: str | None, rounds: list[CoachedRound], player: str | None = None
) -> list[str]:
    """Told for `player` or, by default, for whichever player with a known hand did worst."""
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
    totals = audit.totals or {}
    score = f": {_highest_first(totals)}" if totals else ""
    doubt = "" if audit.verified and audit.status == "ok" else " (the audit does not confirm this)"
    if conceded:
        won = f", so {audit.winner} won" if audit.winner else ""
        return f"{conceded} conceded{won}{score}{doubt}."
    if audit.winner:
        return f"{audit.winner} won{score}{doubt}."
    return f"The game {'had no winner' if audit.finished else 'was not finished'}{score}{doubt}."


def _luck(splits: list[Split], recorded: int) -> str:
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
            f"{_effect(play, player)}; the other {rest:+} turned on hands that the log hides."
        )
    return part + text if len(splits) < recorded else text[0].upper() + text[1:]


def _effect(points: int, player: str) -> str:
    if not points:
        return "made no difference"
    return f"{'gave' if points > 0 else 'cost'} {player} about {count(abs(points), 'point')}"


def _turning_point(audit: Audit, measured: list[tuple[CoachedRound, Split]], player: str) -> str:
    """The round that moved the player's chance most, the way that the game went."""
    margins = [split.margin for _, split in measured]
    has_won = audit.winner == player if audit.winner else sum(margins) > 0
    rounds, sign = [round_ for round_, _ in measured], 1 if has_won else -1
    chances = [round_.win_chances for round_ in rounds if round_.win_chances]
    swings = [after[player] - before[player] for before, after in chances]
    # A last round that was won, but by too little, ends the chance and yet turned nothing.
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
    scores = _highest_first(audit.rounds[turn.number - 1].scores or {})
    text = f"The turning point was round {turn.number} ({scores}){_swing(audit, turn, player)}"
    worst = None if has_won else _worst_error([turn], player)
    return f"{text}; {_cost(worst)}." if worst else f"{text}."


def _swing(audit: Audit, turn: CoachedRound, player: str) -> str:
    if not turn.win_chances:
        return ""
    before, after = (chances[player] for chances in turn.win_chances)
    if turn.number == len(audit.rounds) and audit.winner and after in (0, 1):
        return f", the last, which {player} began with a winning chance of {about(before)}"
    return f", which took {player}'s chance of winning from {about(before)} to {about(after)}"


def _worst_error(rounds: list[CoachedRound], player: str) -> Lesson | None:
    own = (lesson for round_ in rounds for lesson in round_.lessons if lesson.player == player)
    return next(iter(costliest(own)), None)


def _cost(error: Lesson) -> str:
    points = count(round(error.loss), "point")
    return f"“{spoken(error.played.words)}” at move {error.move} cost about {points}"


def _highest_first(scores: dict[str, int]) -> str:
    players = sorted(scores, key=lambda player: -scores[player])
    return figures(players, [scores[player] for player in players])
