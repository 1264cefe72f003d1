"""What a deal is worth before any move."""

from collections.abc import Iterable
from statistics import fmean

from haggis_replay.bots.expert.mind import Estimate, weigh_position
from haggis_replay.bots.expert.options import Standpoint
from haggis_replay.bots.expert.views import view_of
from haggis_replay.logs.records import Round
from haggis_replay.play.runs import Run, run_round


def worth_of_hand(run: Run, seat: int) -> Estimate:
    """On what that seat could see: its own hand, which must be known, and who leads."""
    standpoint, lead = Standpoint(run, seat), run.lead()
    return standpoint.standing(standpoint.views(0, lead[1] if lead else None))


def worth_of_deal(run: Run, samples: Iterable[Round], leader: int) -> list[float]:
    """Each seat's margin with the cards face up. The samples have every hand, with suits."""
    seats, margins = range(len(run.players)), []
    for sample in samples:
        dealt = run_round(Round(sample.hands), run.players, run.state.rules)
        state = view_of(dealt, 0, leader).now
        state["hands"][: len(seats)] = dealt.state.holdable
        margins.append([weigh_position(state, seat, face_up=True).value for seat in seats])
    means = list(map(fmean, zip(*margins, strict=True)))
    return [mean - fmean(means) for mean in means]
