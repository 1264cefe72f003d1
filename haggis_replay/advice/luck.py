"""Values hands at the deal, and splits a round's margins into the deal, the play and the rest."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from haggis_replay.engine.expert.first_look import Estimate, evaluate_position
from haggis_replay.engine.expert.options import PlayerView
from haggis_replay.engine.expert.view import encode_view
from haggis_replay.logs.records import Round
from haggis_replay.play.run import Run, run_round
from haggis_replay.play.suit_sampling import SUIT_SAMPLES, with_sampled_suits
from haggis_replay.replays.annotations import Annotation, LuckSplit
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import margin


def luck_splits(run: Run, annotations: Sequence[Annotation]) -> list[LuckSplit]:
    """A split for each known hand of a scored round. `annotations` are those of every such hand."""
    if not (scores := run.scores):
        return []
    known = [seat for seat, player in enumerate(run.players) if player in run.record.hands]
    losses = [sum(a.loss for a in annotations if a.player == player) for player in run.players]
    all_known = len(known) == len(scores)
    deals = _deal_values(run) if all_known else [_own_hand_value(run, seat) for seat in known]
    splits = []
    for seat, dealt in zip(known, deals, strict=True):
        whole, deal, play = margin(scores, seat), round(dealt, 1), round(-margin(losses, seat), 1)
        parts = deal, play, round(whole - deal - play, 1)
        splits.append(LuckSplit(run.players[seat], scores[seat], whole, *parts, all_known))
    return splits


def hand_value(hand: str, seats: int, after_leader: int, rules: RuleSet) -> Estimate:
    """What a dealt hand is worth to a player who sits `after_leader` seats after the leader."""
    players = list(map(str, range(seats)))
    run = run_round(Round({players[after_leader]: hand}), players, _with_open_bets(rules))
    player_view = PlayerView(run, after_leader)
    return player_view.estimate(player_view.views(0, leader=0))


def _own_hand_value(run: Run, seat: int) -> float:
    """The expected margin of one seat's dealt hand, with the other hands unknown."""
    seats, (_, leader) = len(run.players), run.lead() or (0, 0)
    hand = run.record.hands[run.players[seat]]
    return hand_value(hand, seats, (seat - leader) % seats, run.state.rules).value


def _deal_values(run: Run) -> list[float]:
    """Each seat's expected margin with every hand face up. Unknown suits are sampled."""
    random, (_, leader) = Random(0), run.lead() or (0, 0)
    samples = [run.record]
    if run.lacks_suits:
        terms = run.record, run.players, run.state.rules
        samples = [with_sampled_suits(*terms, random) for _ in range(SUIT_SAMPLES)]
    seats, margins = range(len(run.players)), []
    for sample in samples:
        dealt = run_round(Round(sample.hands), run.players, _with_open_bets(run.state.rules))
        state = encode_view(dealt, 0, leader).now
        state["hands"][: len(seats)] = dealt.state.holdable
        margins.append([evaluate_position(state, seat, face_up=True).value for seat in seats])
    means = list(map(fmean, zip(*margins, strict=True)))
    return [mean - fmean(means) for mean in means]


def _with_open_bets(rules: RuleSet) -> RuleSet:
    """The rules with late bets, so that a good hand's value includes the bet that it allows."""
    return rules.with_switch("bets", "before_own_play")
