"""Cards with no suit: the audit, what it shows, and the search against brute force."""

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
from haggis_replay.play.suit_sampling import with_sampled_suits
from haggis_replay.play.suit_search import Constraint, read_bare_play
from haggis_replay.rules.hands import known_features
from haggis_replay.rules.round import Illegal
from haggis_replay.rules.rulesets import NAMED
from tests.helpers import GREEN_AND_YELLOW, RED_AND_BLUE, codes, errors, game, round_
from tests.play.rounds import PLAYERS, TERMS, played_out, stripped

SUITED_CARD = re.compile(r"\b\d+[bgory]\b")
PAIRS = "2 2 3 3 4 4 5 5 6 6 7 7 8 8"
CODES = ["card_not_held", "not_a_combination", "does_not_beat"]
FOUR_SUITS_TAKEN = "N 2 2 3 3 4 4 / E pass / N 4 5 6 / E pass / N 4 5 6 / E pass"


def bombs(text, **fields):
    return [step.bomb for step in hr.replay(game(round_(text, **fields))) if step.bomb]


@pytest.mark.parametrize("players", [2, 3])
def test_simulated_games_score_the_same_with_all_or_some_suits_taken_out(players):
    random = Random(players)
    for whole in hr.simulate(3, players=players, seed=5, rules="bga", jobs=1, progress=False):
        expected = hr.audit(whole).to_dict()["rounds"]
        for deal, plays, hands in [(1, 1, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1), (0.5, 0.5, 0.7)]:
            audit = hr.audit(stripped(whole, random, deal=deal, plays=plays, hands=hands))
            assert (audit.findings, audit.to_dict()["rounds"]) == ([], expected)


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


@pytest.mark.parametrize(
    ("text", "hands", "code", "move", "words"),
    [
        ("N 7 7 7 / E pass / N 7 7", (), "card_not_held", 3, "can hold only 1 card of rank 7"),
        ("N 7 7 7 7 7", (), "card_not_held", 1, "the deck has only 4 cards of rank 7"),
        ("N 7 7 7", [PAIRS], "card_not_held", 1, "holds only 2 cards of rank 7"),
        ("N 7g", [RED_AND_BLUE, PAIRS], "card_not_held", 1, "7g was not dealt to North"),
        ("N 7g", [PAIRS, GREEN_AND_YELLOW], "card_not_held", 1, "7g was dealt to East"),
        ("N 7 J J", (), "card_not_held", 1, "J cannot be played twice"),
        ("N 2b 2g 2r 2y / E pass / N 3o 3", (), "card_not_held", 3, "five suits"),
        ("N 2 4 7", (), "not_a_combination", 1, "is no combination"),
        ("N 7 8 9 as set", (), "not_a_combination", 1, "only as sequence 7-9"),
        ("N 7r 7b 7g / E pass / N 7 8r 9", (), "not_a_combination", 3, "no suits that North"),
        ("N 6r 7 8 / E pass / N 7r", (), "card_not_held", 3, "the earlier plays"),
        ("N 9 9 / E 8 8", (), "does_not_beat", 2, "East's 8 8 does not beat North's 9 9"),
        ("N 3r / E pass / N J Q / E 3 5r 7 9", (), "does_not_beat", 4, "no choice of suits"),
    ],
)
def test_the_first_move_that_no_choice_allows_is_refused(text, hands, code, move, words):
    (finding,) = errors(game(round_(text, hands=hands)))
    assert (finding.code, finding.move) == (code, move)
    assert words in finding.message
    shown = SUITED_CARD.findall(" ".join([finding.message, *finding.details]))
    assert set(shown) <= set(" ".join([text, *hands]).split())


def test_too_many_cards_of_a_rank_are_a_bad_deal():
    (finding,) = errors(game(round_("N 2", hands=[PAIRS, PAIRS], haggis="2 9 9 9 9 10 10 10")))
    assert finding.code == "bad_deal"
    assert finding.message.startswith("5 cards of rank 2 are dealt, 2 in North's hand")


def test_a_3579_is_named_only_where_the_round_leaves_no_choice():
    assert bombs("N 3 5 7 9") == ["3579"]
    assert bombs("N 3 5 7 9 / E J Q") == ["rainbow", "JQ"]
    assert bombs("N J Q / E 3 5 7 9") == ["JQ", "suited"]
    assert bombs("N 3 5 7 9", hands=["2b 2r 3b 3r 4b 4r 5b 5r 6b 6r 7b 7r 9b 9r"]) == ["suited"]
    # Three suits are used up from 3 to 5, which leaves the bomb's 3 and 5 in the fourth.
    assert bombs("N 3 5 7 9 / E pass / N 3 3 3 4 4 4 5 5 5") == ["suited"]


def test_a_replay_shows_no_suit_and_both_hands_where_they_follow():
    whole = stripped(played_out("bga", 2, Random(3)))
    record = whole.rounds[0]
    hands = dict(record.hands)
    del record.hands["East"]
    replay = hr.replay(whole)
    dealt = replay.at(1, 0).position
    assert {seat.player: " ".join(seat.cards) for seat in dealt.seats} == hands
    assert len(dealt.seen_by("North").unseen) == 22
    for step in replay.timeline[:12]:
        view = step.position.seen_by("East")
        shown = (step.text, step.notes, step.position.seats, view.unseen, view.legal_plays())
        assert not SUITED_CARD.search(repr(shown))


def test_a_bare_play_leaves_the_rest_of_its_rank_bare():
    seat = hr.replay(game(round_("N 7", hands=[RED_AND_BLUE])))[0].position.seat("North")
    assert seat.cards[-5:] == ("6b", "6r", "7", "8b", "8r")


def test_only_the_features_of_ranks_are_known_of_a_bare_hand():
    known = known_features("2 2 3 3 4 4 5 5 6 9r 9 10 10 10")
    assert {name: value for name, value in known.items() if value is not None} == {"high_cards": 5}


def test_at_its_bound_the_search_lets_plays_through_and_says_so(monkeypatch):
    monkeypatch.setattr(suit_search, "MAX_STEPS", 2)
    run = run_round(round_(FOUR_SUITS_TAKEN), PLAYERS[:2], NAMED["basic"])
    assert (run.illegal, run.suits_undecided) == (None, True)
    assert codes(game(FOUR_SUITS_TAKEN)) == ["suits_unchecked", "unfinished"]
    assert errors(game(f"{FOUR_SUITS_TAKEN} / N 4"))[0].code == "card_not_held"


def test_a_round_keeps_to_the_steps_that_its_game_has_left_when_it_is_replayed_too():
    record = round_("N 3r 4 5 / E pass / N 4 5 6r")
    refused = run_round(record, PLAYERS[:2], NAMED["basic"])
    assert refused.search_steps > suit_search.MAX_STEPS - refused.state.steps_left > 0
    run = run_round(record, PLAYERS[:2], NAMED["basic"], steps=-5)
    assert (run.illegal, run.suits_undecided, run.search_steps) == (None, True, 1)
    assert len(list(run.states())) == len(record.moves) + 1


@pytest.mark.parametrize(("rules", "seats"), TERMS[2:4])
def test_sampled_suits_fit_the_log_and_keep_its_scores(rules, seats):
    random = Random(seats)
    for deal, plays, hands in [(1, 1, 1), (1, 1, 0), (0, 1, 1), (1, 0, 1), (0.5, 0.5, 0.7)] * 4:
        whole = played_out(rules, seats, random)
        bare = stripped(whole, random, deal=deal, plays=plays, hands=hands).rounds[0]
        sampled = with_sampled_suits(bare, whole.players, NAMED[rules], random)
        run = run_round(sampled, whole.players, NAMED[rules])
        assert not run.lacks_suits
        assert list(map(sum, run.points)) == list(whole.rounds[0].scores.values())
        for given, chosen in zip(*map(cards_of, (bare, sampled)), strict=True):
            assert set(SUITED_CARD.findall(given)) <= set(chosen.split())
            assert re.sub("[bgory]", "", given) == re.sub("[bgory]", "", chosen)


def cards_of(record):
    return [*record.hands.values(), record.haggis or "", *(m.play or "" for m in record.moves)]


def test_sampled_suits_are_even():
    random, record = Random(0), round_("N 3r / E pass / N 3 4 5")
    samples = (with_sampled_suits(record, PLAYERS[:2], NAMED["basic"], random) for _ in range(400))
    suits = Counter(sample.moves[2].play[-1] for sample in samples)
    assert set(suits) == set("bgoy")
    assert min(suits.values()) > 70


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
