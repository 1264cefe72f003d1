"""Explains an illegal deal or move in words: the rule, and the facts that break it."""

from collections import Counter
from typing import NamedTuple, assert_never

from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.logs.records import Move, move_words
from haggis_replay.play.run import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import ODD_BOMB, Reading, Readings, preferred
from haggis_replay.rules.round import Breach
from haggis_replay.rules.rulesets import ALL_BETS, RuleSet
from haggis_replay.words import count, listing

_SUIT_NAMES = ("blue", "green", "orange", "red", "yellow")


class Refusal(NamedTuple):
    """Why a deal or a move is illegal, with the code and the details that its finding gets."""

    code: str
    message: str
    move: int | None
    player: str | None
    details: tuple[str, ...] = ()


def explain(run: Run) -> Refusal:
    """The refusal of a run that stopped at an illegal deal or move."""
    assert run.illegal
    breach, seat, move = run.illegal.breach, run.illegal.seat, run.refused_move
    at_fault = None if seat is None else run.players[seat]
    if move is None:
        return Refusal("bad_deal", _bad_deal(run, breach, at_fault), None, at_fault)
    code, message = _bad_move(run, breach, move)
    player = at_fault or move.player
    return Refusal(code, message, run.made + 1, player, _context(run, player))


def _bad_deal(run: Run, breach: Breach, player: str | None) -> str:
    parts = {f"{name}'s hand": hand.split() for name, hand in run.record.hands.items()}
    parts["the haggis"] = (run.record.haggis or "").split()
    part = f"{player}'s hand" if player else "the haggis"
    size = count(len(parts[part]), "natural card")
    dealt = Counter(name for names in parts.values() for name in names)
    if breach is Breach.HAND_SIZE:
        return f"{part} has {size}: each player is dealt {c.DEALT_NATURALS}"
    if breach is Breach.HAGGIS_SIZE:
        seats = len(run.players)
        return f"{part} has {size}: with {seats} players it has {c.HAGGIS_SIZE[seats]}"
    if breach is Breach.WILD_DEALT:
        wilds = " ".join(name for name in c.WILD_NAMES if name in parts[part])
        return f"{part} is dealt {wilds}: wilds are not dealt, and each player has one J, Q and K"
    if breach is Breach.DEALT_TWICE:
        return _dealt_twice(parts, part, len(run.players))
    suits = Counter(name[-1] for name in dealt)
    sizes = ", ".join(f"{suits[suit[0]]} {suit}" for suit in _SUIT_NAMES)
    return f"the deal has five suits ({sizes}): two players use four"


def _dealt_twice(parts: dict[str, list[str]], at_fault: str, seats: int) -> str:
    dealt = [name for names in parts.values() for name in names]
    for card in parts[at_fault]:
        if card in c.CARDS and dealt.count(card) > 1:
            holders = listing(name for name, names in parts.items() if card in names)
            return f"{card} is dealt more than once, in {holders}: the deck has one of each card"
    rank, number = Counter(map(CARD_RANKS.__getitem__, dealt)).most_common(1)[0]
    counts = {part: sum(CARD_RANKS[n] == rank for n in names) for part, names in parts.items()}
    holders = listing(f"{held} in {part}" for part, held in counts.items() if held)
    limit = f"with {seats} players the deck has {c.SUITS_IN_PLAY[seats]}"
    return f"{number} cards of rank {rank} are dealt, {holders}: {limit}"


def _bad_move(run: Run, breach: Breach, move: Move) -> tuple[str, str]:
    """The finding's code and message for an illegal move."""
    state, players, player = run.state, run.players, move.player
    action = move_words(move)
    last_winner = players[state.tricks[-1].winner] if state.tricks else None
    match breach:
        case Breach.ROUND_OVER:
            ending = f"the round ended when {players[state.exits[-1].seat]} went out"
            return "move_after_end", f"{action}, but {ending}"
        case Breach.GIFT_MISSING:
            due = f"{last_winner} won the trick with a bomb and must now give it to an opponent"
            return "bad_gift", f"{due}, but {action}"
        case Breach.GIFT_NOT_DUE:
            rule = "a trick is given away only straight after a bomb has won it"
            return "bad_gift", f"{action}, but {rule}"
        case Breach.WRONG_GIVER:
            return "bad_gift", f"{action}, but it was {last_winner}'s bomb that won it"
        case Breach.WRONG_RECEIVER:
            return "bad_gift", f"{action}, but {_right_receiver(run, move)}"
        case Breach.BET_SIZE:
            return "bad_bet", f"{action}: {_bet_sizes(state.rules, move)}"
        case Breach.SECOND_BET:
            earlier = state.declared[players.index(player)]
            return "bad_bet", f"{action} after declaring {earlier}: one bet a round"
        case Breach.LATE_BET:
            own = state.rules.bets == "before_own_play"
            limit = "their player's first play" if own else "the round's first card"
            return "bad_bet", f"{action} too late: bets come before {limit}"
        case Breach.OUT_OF_TURN:
            turn = f"{players[state.turn or 0]}'s turn{'' if state.trick else ' to lead'}"
            return "out_of_turn", f"{action}, but it is {turn}"
        case Breach.PASS_ON_LEAD:
            return "pass_on_lead", f"{player} passes on the lead: the leader must play"
        case Breach.NOT_HELD:
            return "card_not_held", f"{action}, but {_why_not_held(run, move)}"
        case Breach.FIFTEENTH_CARD:
            played = (state.played_by(players.index(player)) & c.NATURALS).bit_count()
            rule = f"has already played {played} natural cards, and a hand has {c.DEALT_NATURALS}"
            return "card_not_held", f"{action}, but {rule}"
        case Breach.FIFTH_SUIT:
            letters = {name[-1] for name in _listed_so_far(run)}
            seen = [suit for suit in _SUIT_NAMES if suit[0] in letters]
            so_far = f" (so far: {listing(seen)})" if seen else ""
            rule = f"that makes five suits in the round{so_far}, and two players use four"
            return "card_not_held", f"{action}, but {rule}"
        case Breach.NO_COMBINATION:
            return "not_a_combination", f"{player}'s {move.play} {_no_combination(run, move)}"
        case Breach.DOES_NOT_BEAT:
            return "does_not_beat", _does_not_beat(run, move)
        case Breach.SUITS_NOT_HELD:
            rule = "with that, no choice of suits makes the earlier plays legal"
            return "card_not_held", f"{action}, but {rule}"
        case Breach.SUITS_DO_NOT_COMBINE:
            shapes = _choices(state.read(move.play or "", move.declared).readings)
            rule = f"no suits that {player} can still hold make it {shapes}"
            return "not_a_combination", f"{player}'s {move.play} is no combination: {rule}"
        case Breach.SUITS_DO_NOT_BEAT:
            needed = "the higher bomb" if preferred(state.on_table).bomb else "the same shape"
            rule = f"no choice of suits that fits the round makes it {needed}"
            return "does_not_beat", f"{_fails_to_beat(run, move)}: {rule}"
        case (
            Breach.HAND_SIZE
            | Breach.HAGGIS_SIZE
            | Breach.WILD_DEALT
            | Breach.DEALT_TWICE
            | Breach.FIVE_SUITS_DEALT
        ):
            raise AssertionError(f"{breach} is a fault of the deal")
    assert_never(breach)


def _bet_sizes(rules: RuleSet, move: Move) -> str:
    sizes = f"a bet is {listing(map(str, rules.bet_sizes), 'or')}"
    if move.bet in ALL_BETS:
        return f"{sizes} under these rules; {move.bet} needs bga, or smallest_bet={move.bet}"
    return sizes


def _right_receiver(run: Run, move: Move) -> str:
    receiver = run.state.tricks[-1].receiver
    if move.give == move.player or receiver is None:
        return "a trick won by a bomb goes to an opponent"
    return f"under bomb_trick=runner_up it goes to {run.players[receiver]}"


def _listed_so_far(run: Run) -> list[str]:
    """Every card that the deal and the moves made so far name."""
    texts = [*run.record.hands.values(), run.record.haggis, *(m.play for m in run.moves_made)]
    return " ".join(filter(None, texts)).split()


def _why_not_held(run: Run, move: Move) -> str:
    names = (move.play or "").split()
    named = [name for name in names if name in c.CARDS]
    places = {name: _where_is(run, name, move.player) for name in dict.fromkeys(named)}
    if any(places.values()):
        return listing(f"{name} {place}" for name, place in places.items() if place)
    if len(places) < len(named):
        return f"{Counter(named).most_common(1)[0][0]} cannot be played twice"
    return _too_few_of_rank(run, move.player, names)


def _where_is(run: Run, name: str, player: str) -> str | None:
    """Where a card is, if the log shows that the player cannot hold it."""
    natural = c.CARDS[name] & c.NATURALS
    for number, earlier in enumerate(run.moves_made, 1):
        if name in (earlier.play or "").split() and (natural or earlier.player == player):
            return f"was played by {earlier.player} at move {number}"
    for holder, hand in run.record.hands.items():
        if name in hand.split():
            return None if holder == player else f"was dealt to {holder}"
    if name in (run.record.haggis or "").split():
        return "is in the haggis"
    own = run.record.hands.get(player, "").split()
    return f"was not dealt to {player}" if natural and own and name[:-1] not in own else None


def _too_few_of_rank(run: Run, player: str, names: list[str]) -> str:
    """Why a player cannot hold so many cards of a rank, or that rank in these suits."""
    state, seat = run.state, run.players.index(player)
    for rank, wanted in Counter(map(CARD_RANKS.__getitem__, names)).items():
        left = (state.holdable[seat] & c.OF_RANK.get(rank, 0)).bit_count()
        if rank in c.RANKS and left < wanted:
            cards = f"only {count(left, 'card')}" if left else "no card"
            cards += f" of rank {rank}"
            if state.deal.hands[seat]:
                return f"holds {cards}"
            in_deck = c.SUITS_IN_PLAY[state.seats]
            if left == in_deck:
                return f"the deck has {cards}"
            others = count(in_deck - left, "card")
            return f"can hold {cards}: the deck has {in_deck}, and the log accounts for {others}"
    return f"the cards of that rank that {player} was dealt are known to be of other suits"


def _choices(readings: Readings) -> str:
    return listing(sorted(map(str, readings)), "or")


def _no_combination(run: Run, move: Move) -> str:
    if possible := run.state.read(move.play or "").readings:
        return f'cannot be read as "{move.declared}", only as {_choices(possible)}'
    return (
        "is no combination: a set has one rank; a sequence has consecutive ranks in the same "
        "suits, at least three in one suit or two in several; a bomb is wilds alone, or 3-5-7-9 "
        "in one suit or four"
    )


def _trick_so_far(run: Run) -> list[Move]:
    plays = [move for move in run.moves_made if move.play]
    return plays[len(plays) - len(run.state.trick) :]


def _fails_to_beat(run: Run, move: Move) -> str:
    last = _trick_so_far(run)[-1]
    return f"{move.player}'s {move.play} does not beat {last.player}'s {last.play}"


def _does_not_beat(run: Run, move: Move) -> str:
    on_table = run.state.on_table
    offered = run.state.read(move.play or "", move.declared).readings
    alike = frozenset(old for old in on_table if any(new[:3] == old[:3] for new in offered))
    old = min(alike, key=lambda reading: reading.top) if alike else preferred(on_table)
    new = preferred(offered)
    if old.kind == "bomb" and len(on_table) > 1:
        rule = f"only a higher bomb beats the {ODD_BOMB}"
    elif old.kind == "bomb":
        rule = f"only a higher bomb beats the {old}"
        if alike and len(offered) == 1:
            rule += f", and this is the {new}"
    elif alike:
        ending = "be higher than" if old.kind == "set" else "end higher than"
        rule = f"{_shape(old)} must {ending} {c.RANK_NAMES[old.top]}"
    else:
        rule = f"it is {_shape(new)}, and only {_shape(old)} or a bomb can follow"
    return f"{_fails_to_beat(run, move)}: {rule}"


def _shape(reading: Reading) -> str:
    if reading.kind == "set":
        return {1: "a single", 2: "a pair"}.get(reading.width, f"a set of {reading.width}")
    return f"a sequence of {reading.length} ranks in {count(reading.width, 'suit')}"


def _context(run: Run, player: str) -> tuple[str, ...]:
    """Lines that show the trick so far and, if it is known, the player's hand."""
    state, seat, lines = run.state, run.players.index(player), []
    if state.trick:
        settled = state.resolved_readings()[-len(state.trick) :]
        plays = (
            f"{move.player} {move.play} ({reading})"
            for move, reading in zip(_trick_so_far(run), settled, strict=True)
        )
        lines.append(f"trick so far: {', '.join(plays)}")
    if state.deal.hands[seat] and state.holdable[seat]:
        lines.append(f"{player} holds: {' '.join(state.held(seat))}")
    return tuple(lines)
