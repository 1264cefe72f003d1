"""How bad a choice was. `docs/coach.md` says where the thresholds come from."""

from collections.abc import Sequence
from typing import NamedTuple

from haggis_replay.advice.coaching.chances import between_rounds, one_round_can_end
from haggis_replay.bots.expert.options import Effort, Option, reconsider, roll
from haggis_replay.bots.expert.player import look_deeper
from haggis_replay.bots.expert.rollouts import SCORES, TO_THE_END
from haggis_replay.bots.expert.views import View
from haggis_replay.rules.standing import Standing

LEAST_LOSS = {"blunder": 25.0, "mistake": 10.0, "inaccuracy": 5.0, "good": 0.5, "best": 0.0}
ERRORS = ("inaccuracy", "mistake", "blunder")
_WORTH_A_SECOND_LOOK = 2.5
SECOND_LOOK = Effort(deals=96, depth=6)
_WHOLE_ROUNDS = Effort(deals=96, depth=TO_THE_END)
_NEARLY_ALL, _SLIM_CHANCE = 0.85, 0.01


class Grade(NamedTuple):
    name: str
    best: Option
    excuse: str | None = None
    """Why a loss was graded more kindly than its size."""


def grade(
    views: Sequence[View], options: list[Option], played: Option, setting: Standing, deep: bool
) -> Grade:
    """`options` are best first. Their values are corrected by whatever is rolled out."""
    rivals = [option for option in options if option.possible >= _NEARLY_ALL]
    if len(options) == 1:
        return Grade("forced", played)
    if deep:
        sure = [option for option in rivals if option.possible == 1]
        look_deeper(views, sure, played, position=options)
    best = max([played, *rivals], key=lambda option: option.value)
    if best.value - played.value >= _WORTH_A_SECOND_LOOK:
        reconsider(views, [best, played], SECOND_LOOK, position=options)
        best = max(played, best, key=lambda option: option.value)
    loss = best.value - played.value
    name = _name(loss)
    if name not in ERRORS:
        return Grade(name, best)
    if _serves_the_game(views, played, best, setting):
        excuse = f"It costs points, but not the chance of winning a game to {setting.target}."
        return Grade("good", best, excuse)
    kinder = _name(max(loss - _doubt(played, best), LEAST_LOSS["good"]))
    unknown = "suits" if played.move.bet is None else "suits, or the leaders,"
    excuse = f"It costs less with some of the {unknown} that the log leaves open."
    return Grade(kinder, best, None if kinder == name else excuse)


def _name(loss: float) -> str:
    return next(name for name, least in LEAST_LOSS.items() if loss >= least)


def _doubt(played: Option, best: Option) -> float:
    """How far under its mean lies the loss that nearly all the samples reach."""
    losses = sorted(
        best.estimates[sample].value - estimate.value if sample in best.estimates else 0
        for sample, estimate in played.estimates.items()
    )
    return max(sum(losses) / len(losses) - losses[int(len(losses) * (1 - _NEARLY_ALL))], 0)


def _serves_the_game(
    views: Sequence[View], played: Option, best: Option, setting: Standing
) -> bool:
    """Whether it wins more games than the best option or, of a last round's bet, no fewer."""
    totals, target = setting.totals, setting.target
    if not (totals and target and one_round_can_end(totals, target)):
        return False
    endings, shares = roll(views, [best, played], _WHOLE_ROUNDS)
    after = endings[..., SCORES : SCORES + len(totals)] + totals
    chances = between_rounds(after, target)[..., views[0].seat]
    gains = chances[:, 1] - chances[:, 0]
    mean = shares @ gains
    error = (shares @ (gains - mean) ** 2 * (shares @ shares)) ** 0.5
    is_last_round = shares @ (after[:, 0].max(axis=-1) >= target) > _NEARLY_ALL
    if is_last_round and played.move.bet is not None:
        return bool(mean >= -max(error, _SLIM_CHANCE))
    return bool(mean > error)
