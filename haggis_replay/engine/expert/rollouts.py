"""Plays an option out in each of many deals, with the net choosing the moves that follow."""

from haggis_replay.engine.compiler import compiled
from haggis_replay.engine.encoding import (
    BOMB,
    LEAD,
    PASS,
    TWOS,
    Floats,
    Moves,
    Record,
    Records,
    code_of,
    shape_of,
)
from haggis_replay.engine.expert.net import Net
from haggis_replay.engine.expert.one_ply import (
    encode_position,
    evaluate_listed,
    evaluate_move,
)
from haggis_replay.engine.expert.rules import (
    generate_moves,
    make_move,
    may_bet,
    settled_margin,
    settled_points,
)
from haggis_replay.engine.intrinsics import non_literal, popcount
from haggis_replay.rules.cards import NATURALS, WILDS

TO_THE_END = 200
"""More moves than any round has."""

_FEW_CARDS, _MANY_CARDS = 3, 7
"""With few natural cards left after it any move is plausible, and with many only a thrifty one."""


@compiled()
def _list_plausible_moves(state: Record, seat: int, workspace: Record) -> None:
    """List in the workspace the moves that a rollout considers, about half of the likely ones."""
    hand, moves, prune = state.hands[seat], workspace.options, non_literal(True) > 0
    workspace.count = 0
    for move in moves[: generate_moves(hand, state.table, prune, moves)]:
        if _is_plausible(move, hand, state.table):
            moves[workspace.count] = move
            workspace.count += 1


@compiled()
def _is_plausible(move: int, hand: int, table: int) -> bool:
    """Whether a move is not one of the kinds that the net hardly ever prefers."""
    code, left = code_of(move), popcount(hand & NATURALS & ~move)
    wilds, naturals = popcount(move & WILDS), popcount(move & NATURALS)
    if move == PASS or left <= _FEW_CARDS or (code >= BOMB and naturals):
        return True
    is_early, (_, length, top) = left >= _MANY_CARDS, shape_of(code)
    if not naturals:
        weakest_wild_bomb = max(table + 1, BOMB + 2)
        is_wasteful = is_early and hand & WILDS == WILDS and code > weakest_wild_bomb
        return table != LEAD and not is_wasteful
    if length > 1:
        return table != LEAD or naturals >= 4 * wilds or (wilds == 1 and not is_early)
    splits_a_set = is_early and hand & ~move & TWOS << top - 2 != 0
    return not (wilds or splits_a_set) if table == LEAD else not (wilds and splits_a_set)


@compiled()
def _first_choice(net: Net, state: Record, workspace: Record) -> int:
    """The net's best plausible option for the seat on turn."""
    seat, best = state.turn, 0
    _list_plausible_moves(state, seat, workspace)
    if workspace.count > 1:
        best = evaluate_listed(net, state, seat, may_bet(state, seat), workspace)
    option: int = workspace.options[best]
    return option


@compiled()
def play_deals(
    player: Net,
    critic: Net,
    deals: Records,
    seat: int,
    options: Moves,
    depth: int,
    workspaces: Records,
    evaluations: Records,
    line: Moves,
) -> None:
    """In each deal, make its option and then up to `depth` of the player's net's moves.

    The deals are left where play stopped. `evaluations` gets the critic's view of each, with only
    the margins that are still to come. `line` gets the last deal's moves after the option.
    """
    for_player, for_critic = workspaces[0], workspaces[1]
    choices = for_player.choices
    choices[:] = 0
    for number, state in enumerate(deals):
        mover, option, so_far = seat, options[number], state.unplayed
        for step in range(depth):
            for_critic.after = state
            make_move(for_critic.after, mover, option)
            if for_critic.after.over:
                break
            make_move(state, mover, option)
            # A seat that sees the same cards and moves as in an earlier deal chooses the same.
            mover, so_far = state.turn, _mixed(so_far, option)
            view = _mixed(_mixed(so_far, state.table), state.hands[mover])
            remembered = choices[view & len(choices) - 1]
            if remembered[0] != view:
                remembered[0], remembered[1] = view, _first_choice(player, state, for_player)
            option = line[step] = remembered[1]
        encode_position(critic, state, mover, for_critic)
        evaluate_move(critic, state, mover, option, for_critic)
        deals[number], evaluations[number] = for_critic.after, for_critic.evaluation
        evaluation = evaluations[number]
        for other in range(state.seats):
            evaluation.margin[other] -= settled_margin(state, other, evaluation.first)


@compiled()
def _mixed(digest: int, number: int) -> int:
    """A 64-bit hash of a hash and one more number."""
    digest = (digest * 0x2545F4914F6CDD1D ^ number) * 0x5851F42D4C957F2D
    return digest ^ digest >> 32 & 0xFFFFFFFF


@compiled()
def settle(states: Records, evaluations: Records, scores: Floats) -> None:
    """Fill `scores` with each seat's `settled_points` in each state."""
    for number, state in enumerate(states):
        for seat in range(state.seats):
            scores[number, seat] = settled_points(state, seat, evaluations[number].first)
