"""Plays options on, in many deals, with every seat played by the net."""

from haggis_replay.bots.compiler import compiled
from haggis_replay.bots.expert.judge import LIKELY_MOVES, foresee, sit_down, weigh
from haggis_replay.bots.expert.machine import variable
from haggis_replay.bots.expert.moves import Moves
from haggis_replay.bots.expert.net import Net
from haggis_replay.bots.expert.state import Floats, make, sure_points
from haggis_replay.bots.solver.layout import Records

TO_THE_END = 1000
MARGIN, FIRST, SCORES = range(3)
"""The figures of an ending. The scores, one a seat, are known only at the end of the round."""


@compiled()
def roll_out(
    player: Net,
    critic: Net,
    deals: Records,
    seat: int,
    options: Moves,
    depth: int,
    desks: Records,
    endings: Floats,
) -> None:
    """After each option, make `depth` more moves and let the critic say how the round stands.

    The last of `deals` is room to play in.
    """
    for number in range(len(deals) - 1):
        for place, option in enumerate(options):
            deals[-1] = deals[number]
            state, mover = deals[-1], seat
            for _ in range(depth):
                desks[1].after = state
                make(desks[1].after, mover, option)
                if desks[1].after.over:
                    break
                make(state, mover, option)
                mover = state.turn
                option = desks[0].options[
                    weigh(player, state, mover, variable(LIKELY_MOVES), desks[0])
                ]
            sit_down(critic, state, mover, desks[1])
            foresee(critic, state, mover, option, desks[1])
            ending, prospect = endings[number, place], desks[1].prospect
            ending[MARGIN], ending[FIRST] = prospect.margin[seat], prospect.first[seat]
            for other in range(state.seats):
                ending[SCORES + other] = sure_points(desks[1].after, other, prospect.first)
