"""What a deal is worth before any move."""

from collections.abc import Collection, Iterable, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from haggis_replay.advice.chances import between_rounds
from haggis_replay.advice.grading import Judge
from haggis_replay.advice.hint import with_known_hands
from haggis_replay.engine.expert.evaluate import Estimate, encode_view, evaluate_position
from haggis_replay.engine.expert.options import SUIT_SAMPLES, PlayerView
from haggis_replay.logs.records import Round
from haggis_replay.play.run import Run, run_round
from haggis_replay.play.suit_sampling import with_sampled_suits
from haggis_replay.replays.annotations import Lesson
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import Standing


def worth_of_hand(hand: str, seats: int, after_leader: int, rules: RuleSet) -> Estimate:
    """To its holder, who sits so many seats after the leader. Unknown suits are sampled."""
    players = list(map(str, range(seats)))
    run = run_round(Round({players[after_leader]: hand}), players, _with_open_bets(rules))
    player_view = PlayerView(run, after_leader)
    return player_view.estimate(player_view.views(0, leader=0))


def worth_of_deal(run: Run, samples: Iterable[Round], leader: int) -> list[float]:
    """Each seat's margin with the cards face up. The samples have every hand, with suits."""
    seats, margins = range(len(run.players)), []
    for sample in samples:
        dealt = run_round(Round(sample.hands), run.players, _with_open_bets(run.state.rules))
        state = encode_view(dealt, 0, leader).now
        state["hands"][: len(seats)] = dealt.state.holdable
        margins.append([evaluate_position(state, seat, face_up=True).value for seat in seats])
    means = list(map(fmean, zip(*margins, strict=True)))
    return [mean - fmean(means) for mean in means]


def _with_open_bets(rules: RuleSet) -> RuleSet:
    """So that a good hand is also worth the bet that it allows."""
    return rules.with_switch("bets", "before_own_play")


# FROM-DOCSTRING A coached round: every known hand's decisions, and its margins split into luck and play.


class Split(NamedTuple):
    """One player's margin for a round, as `deal + play + rest`."""

    player: str
    score: int
    margin: float
    deal: float
    play: float
    rest: float
    opponents_known: bool
    """If not, the deal is this hand alone, and the others' hands and errors are in the rest."""


class CoachedRound(NamedTuple):
    number: int
    lessons: list[Lesson]
    splits: list[Split]
    """For each known hand, if the round was scored."""
    win_chances: tuple[dict[str, float], dict[str, float]] | None
    """Each player's chance of winning the game, before the round and after it."""
    illegal_move: int | None
    """Its number. Nothing is judged from there on."""

    def split_of(self, player: str) -> Split | None:
        return next((split for split in self.splits if split.player == player), None)


class Task(NamedTuple):
    record: Round
    players: Sequence[str]
    rules: RuleSet
    setting: Standing
    target: int | None
    """As the whole log shows it. The setting has it as the earlier rounds do."""
    asked: Collection[str]
    """Whose decisions to judge. Margins are split only if that is everybody."""
    deep: bool


def coach_round(task: Task) -> CoachedRound:
    logged = run_round(task.record, task.players, task.rules)
    run, illegal = with_known_hands(logged), logged.made + 1 if logged.refused_move else None
    known = [seat for seat, player in enumerate(task.players) if player in run.record.hands]
    judges = (
        Judge(run, s, task.setting, task.target, task.deep)
        for s in known
        if run.players[s] in task.asked
    )
    lessons = sorted((x for judge in judges for x in judge.lessons()), key=lambda x: x.move)
    scores = [sum(points) for points in run.points or ()]
    splits = _splits(run, known, lessons) if scores and len(task.asked) == len(scores) else []
    totals, target, number = task.setting.totals, task.target, task.setting.number
    if not (scores and totals and target):
        return CoachedRound(number, lessons, splits, None, illegal)
    after = [total + score for total, score in zip(totals, scores, strict=True)]
    chances = between_rounds([totals, after], target).round(3).tolist()
    start, end = (dict(zip(run.players, each, strict=True)) for each in chances)
    return CoachedRound(number, lessons, splits, (start, end), illegal)


def _splits(run: Run, known: list[int], lessons: list[Lesson]) -> list[Split]:
    scores = [sum(points) for points in run.points or ()]
    losses = [sum(x.loss for x in lessons if x.player == player) for player in run.players]
    all_known = len(known) == len(scores)
    deals = _face_up(run) if all_known else {seat: _alone(run, seat) for seat in known}
    splits = []
    for seat in known:
        margin = _lead(scores, seat)
        deal, play = round(deals[seat], 1), round(-_lead(losses, seat), 1)
        rest = round(margin - deal - play, 1)
        splits.append(Split(run.players[seat], scores[seat], margin, deal, play, rest, all_known))
    return splits


def _lead(figures: Sequence[float], seat: int) -> float:
    return figures[seat] - fmean([*figures[:seat], *figures[seat + 1 :]])


def _alone(run: Run, seat: int) -> float:
    seats, (_, leader) = len(run.players), run.lead() or (0, 0)
    hand = run.record.hands[run.players[seat]]
    return worth_of_hand(hand, seats, (seat - leader) % seats, run.state.rules).value


def _face_up(run: Run) -> dict[int, float]:
    random, (_, leader) = Random(0), run.lead() or (0, 0)
    samples = [run.record]
    if run.lacks_suits:
        terms = run.record, run.players, run.state.rules
        samples = [with_sampled_suits(*terms, random) for _ in range(SUIT_SAMPLES)]
    return dict(enumerate(worth_of_deal(run, samples, leader)))
