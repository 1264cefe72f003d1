"""Rounds played at random, and ways to take their suits out."""

import re

from msgspec.structs import replace

import haggis_replay as hr
from haggis_replay.rules.rulesets import NAMED

PLAYERS = ["North", "East", "West"]
TERMS = [(rules, seats) for rules in NAMED for seats in (2, 3)]


def random_move(board, random):
    """Now and then a bet. Longer plays are favoured, since they are the ones that need suits."""
    bettor = random.choice(board.players)
    if random.random() < 0.2 and (bets := board.legal_bets(bettor)):
        return hr.Move(bettor, bet=random.choice(bets))
    moves = board.legal_moves()
    move = random.choices(moves, [len((m.play or "x x").split()) ** 2 for m in moves])[0]
    return replace(move, declared=None) if random.random() < 0.5 else move


def boards(rules, seats, random):
    """One board, yielded before each move of a round and at its end."""
    board = hr.Board.deal(PLAYERS[:seats], rules=rules, seed=random.random())
    yield board
    while not board.is_over:
        board.push(random_move(board, random))
        yield board


def played_out(rules, seats, random):
    *_, board = boards(rules, seats, random)
    return board.to_game()


def stripped(game, random=None, *, deal=1.0, plays=1.0, hands=1.0):
    """The game with these shares of its suits taken out, and this share of its hands kept."""

    def bare(text, share):
        def strip(suit):
            return "" if share == 1 or random.random() < share else suit[0]

        return text and re.sub("[bgory]", strip, text)

    rounds = [
        replace(
            round_,
            hands={
                player: bare(hand, deal)
                for player, hand in round_.hands.items()
                if hands == 1 or random.random() < hands
            },
            haggis=bare(round_.haggis, deal) if hands == 1 or random.random() < hands else None,
            moves=[replace(move, play=bare(move.play, plays)) for move in round_.moves],
        )
        for round_ in game.rounds
    ]
    return hr.Game.from_dict(replace(game, rounds=rounds).to_dict())
