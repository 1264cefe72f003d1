"""What a deal is worth before any move."""

from collections.abc import Iterable
from statistics import fmean

from haggis_replay.bots.expert.mind import Estimate, weigh_position
from haggis_replay.bots.expert.options import Standpoint
from haggis_replay.bots.expert.views import view_of
from haggis_replay.logs.records import Round
from haggis_replay.play.run import Run, run_round
from haggis_replay.rules.rulesets import RuleSet


def worth_of_hand(hand: str, seats: int, after_leader: int, rules: RuleSet) -> Estimate:
    """To its holder, who sits so many seats after the leader. Unknown suits are sampled."""
    players = list(map(str, range(seats)))
    run = run_round(Round({players[after_leader]: hand}), players, _with_open_bets(rules))
    standpoint = Standpoint(run, after_leader)
    return standpoint.standing(standpoint.views(0, leader=0))


def worth_of_deal(run: Run, samples: Iterable[Round], leader: int) -> list[float]:
    """Each seat's margin with the cards face up. The samples have every hand, with suits."""
    seats, margins = range(len(run.players)), []
    for sample in samples:
        dealt = run_round(Round(sample.hands), run.players, _with_open_bets(run.state.rules))
        state = view_of(dealt, 0, leader).now
        state["hands"][: len(seats)] = dealt.state.holdable
        margins.append([weigh_position(state, seat, face_up=True).value for seat in seats])
    means = list(map(fmean, zip(*margins, strict=True)))
    return [mean - fmean(means) for mean in means]


def _with_open_bets(rules: RuleSet) -> RuleSet:
    """So that a good hand is also worth the bet that it allows."""
    return rules.with_switch("bets", "before_own_play")
