import re
from collections import Counter
from itertools import permutations, product
from random import Random

import pytest
from msgspec.structs import replace

import haggis_replay as hr
from haggis_replay.play import suit_search
from haggis_replay.play.refusals import explain
from haggis_replay.play.run import Run, make_moves, run_round, seats_of
from haggis_replay.play.suit_search import Constraint, read_bare_play
from haggis_replay.rules.round import Illegal
from haggis_replay.rules.rulesets import NAMED
from tests.helpers import round_
from tests.play.rounds import PLAYERS

CODES = ["card_not_held", "not_a_combination", "does_not_beat"]


def suitings(text):
    names = (text or "").split()
    choices = [[n + suit for suit in "bgory"] if n.isdigit() else [n] for n in names]
    return {" ".join(sorted(cards)) for cards in product(*choices)}


def by_brute_force(record, players, rules):
    """Tries every suit for every bare card: the most moves that are legal, and the next's code."""
    moves, best = record.moves, (-1, 0)

    def go_on(suited, state):
        nonlocal best
        made = len(suited.moves)
        if made == len(moves):
            best = (made, 0)
        for cards in suitings(moves[made].play) if made < len(moves) else ():
            longer = replace(suited, moves=[*suited.moves, replace(moves[made], play=cards)])
            trial = state.copy()
            try:
                make_moves(trial, longer.moves[-1:], seats_of(players))
            except Illegal as illegal:
                if made >= best[0]:
                    code = explain(Run(longer, players, trial, made, illegal)).code
                    best = max(best, (made, CODES.index(code) if code in CODES else -1))
            else:
                go_on(longer, trial)
            if best[0] == len(moves):
                return

    for *hands, haggis in product(*map(suitings, [*record.hands.values(), record.haggis])):
        dealt = hr.Round(dict(zip(record.hands, hands, strict=True)), haggis, [])
        if not (run := run_round(dealt, players, rules)).illegal:
            go_on(dealt, run.state)
    return best


def by_search(record, players, rules):
    run = run_round(record, players, rules)
    code = explain(run).code if run.illegal else CODES[0]
    return run.made, CODES.index(code) if code in CODES else -1


@pytest.mark.slow
def test_the_search_agrees_with_brute_force_where_few_suits_are_free():
    """Both hands are known but for three suits, and the plays are of their ranks, in any suits."""
    random, outcomes = Random(1), Counter()
    plays = ["3 4 5", "4 5 6", "5 6 7", "3 5 7 9", "4 4 5 5", "5 6 J", "4 6 Q K", "6 7 J Q", "5"]
    for _ in range(120):
        seats = random.choice([2, 3])
        dealt = hr.Board.deal(PLAYERS[:seats], seed=random.random()).to_game()
        record = dealt.rounds[0]
        for _ in range(2):
            cards = record.hands[player := random.choice(dealt.players)].split()
            index = random.randrange(2, 10)
            cards[index] = cards[index].rstrip("bgory")
            record.hands[player] = " ".join(cards)
        record.haggis = None
        for _ in range(3):
            text = re.sub(
                r"\d",
                lambda m: m[0] + random.choice(["", "", "", "", "", "r"]),
                random.choice(plays),
            )
            answer = [hr.Move("East", random.choice(plays))] if random.random() < 0.2 else []
            passes = [hr.Move(player, passed=True) for player in dealt.players[1 + len(answer) :]]
            record.moves += [hr.Move("North", text), *answer, *passes]
        record = hr.Game.from_dict(dealt.to_dict()).rounds[0]
        found = by_search(record, dealt.players, NAMED["tournament"])
        assert found == by_brute_force(record, dealt.players, NAMED["tournament"]), record
        outcomes[found] += 1
    assert {code for made, code in outcomes if made} >= {0, 1, 2}


def test_the_search_agrees_with_brute_force_on_crowded_ranks():
    """No hand is known, and sequences with gaps compete for the same few cards."""
    random, refused = Random(2), 0
    plays = ["3 4 5", "3 4 J", "3 5 Q", "4 5 K", "3r 4 5", "3 4g J", "4 5b Q", "3b", "4r", "5g"]
    for _ in range(40):
        chosen = random.sample(plays, 5)
        record = round_(" / ".join(f"N {cards} / E pass" for cards in ["2b 2g 2r 2y", *chosen]))
        found = by_search(record, PLAYERS[:2], NAMED["basic"])
        assert found == by_brute_force(record, PLAYERS[:2], NAMED["basic"]), chosen
        refused += found[1] == 1
    assert refused


def can_be_suited(plays, used=frozenset()):
    """Whether each play's ranks can have one suit of four, or a 3-5-7-9 all four, with no clash."""
    if not plays:
        return True
    ranks = [name for name in plays[0].split() if name.isdigit()]
    choices = [suit * len(ranks) for suit in "bgor"]
    if plays[0] == "3 5 7 9":
        choices += permutations("bgor")
    cards = ({*zip(ranks, suits, strict=True)} for suits in choices)
    return any(can_be_suited(plays[1:], used | new) for new in cards if not new & used)


def test_the_search_backs_out_of_dead_ends_as_far_as_brute_force_does():
    random, verdicts = Random(3), Counter()
    plays = ["3 5 7 9", *(f"{low} {low + gap} J" for low in range(3, 8) for gap in (1, 2))]
    plays += [f"{low} {low + 1} {low + 2}" for low in range(3, 8)]
    for _ in range(150):
        pile, chosen, constraints = suit_search.deck_with(0, 2), [], {}
        for text in random.choices(plays, k=14):
            play = read_bare_play(text, "bomb" if text == plays[0] else None)
            if cards := suit_search.draw(pile, play.naturals.ranks):
                pile, chosen = pile ^ cards, [*chosen, text]
                constraints[cards] = Constraint(
                    0, play.naturals, frozenset([1, 4] if text == plays[0] else [1])
                )
        search = suit_search.SuitSearch(
            [0, 0], suit_search.NamedCards((0, 0), 0), suit_search.deck_with(0, 2), 10**6
        )
        verdict = search.choose(constraints) is not None
        assert verdict == can_be_suited(sorted(chosen, key=lambda text: text == plays[0])), chosen
        verdicts[verdict] += 1
    assert min(verdicts[True], verdicts[False]) > 5
