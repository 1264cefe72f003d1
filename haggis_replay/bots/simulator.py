"""Plays out legal games between bots, and writes down everything."""

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from random import Random

from haggis_replay.batch.progress import progress_bar
from haggis_replay.batch.workers import Workers
from haggis_replay.bots.simple import BOTS, Bot
from haggis_replay.errors import HaggisError
from haggis_replay.logs.limits import MAX_ROUNDS
from haggis_replay.logs.pieces import pieces
from haggis_replay.logs.reader import read_piece
from haggis_replay.logs.records import Game, Itemised, Move, Round, Target
from haggis_replay.play.overrides import Overrides
from haggis_replay.play.runs import make_moves, seats_of
from haggis_replay.rules import cards as c
from haggis_replay.rules.deal import Deal
from haggis_replay.rules.game import SHORT_GAME, game_winner, next_leader
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import score_round

SIMULATED = "simulated"
"""The tag that every simulated game carries."""
_ROUNDS_WITHOUT_TARGET = 6
_GAMES_A_TASK = 25


def simulate(
    games: int = 1,
    *,
    players: int = 2,
    seed: int = 0,
    rules: str | None = None,
    target: int | str | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Iterator[Game]:
    """Games between bots, with hands, readings and scores. The same seed gives the same games."""
    if players not in (2, 3):
        raise HaggisError(f"Haggis has two or three players, not {players}")
    if games < 1:
        raise HaggisError(f"the number of games is 1 or more, not {games}")
    given = Overrides.of(rules, target)
    match = _Match(players, seed, given.rules or RuleSet(), given.target or SHORT_GAME)
    return _in_batches(match, games, Workers(jobs, executor, progress))


def holds_only_simulated_games(path: str) -> bool:
    games = (read_piece(piece) for piece in pieces(path) if piece.data or piece.problem)
    return all(isinstance(game, Game) and game.tags.get(SIMULATED) is True for game in games)


def _in_batches(match: "_Match", games: int, workers: Workers) -> Iterator[Game]:
    numbers = range(1, games + 1)
    batches = (numbers[i : i + _GAMES_A_TASK] for i in range(0, games, _GAMES_A_TASK))
    with progress_bar(workers.progress, "game", lambda: games) as advance:
        for batch in workers.map(match.games, batches, worth_processes=8):
            advance(len(batch))
            yield from batch


@dataclass(frozen=True)
class _Match:
    seats: int
    seed: int
    rules: RuleSet
    target: Target

    def games(self, numbers: range) -> list[Game]:
        return [self._game(f"sim-{self.seats}p-{self.seed}-{number}") for number in numbers]

    def _game(self, game_id: str) -> Game:
        random = Random(game_id)
        bots = random.sample(BOTS, self.seats)
        names = [bot.name for bot in bots]
        totals, leader, rounds = [0] * self.seats, None, list[Round]()
        while not self._is_over(totals, len(rounds)):
            state = RoundState(self.rules, self._deal(random))
            leader = random.randrange(self.seats) if leader is None else leader
            moves = list(_play_out(state, bots, leader, totals, random))
            scores = [sum(points) for points in score_round(state)]
            totals = [total + score for total, score in zip(totals, scores, strict=True)]
            leader = next_leader(totals, state.exits[0].seat, self.rules)
            hands = dict(zip(names, map(c.text, state.deal.hands), strict=True))
            written: dict[str, int | Itemised] = dict(zip(names, scores, strict=True))
            rounds.append(Round(hands, c.text(state.deal.haggis), moves, written))
        return Game(
            id=game_id,
            players=names,
            rules=self.rules.as_logged,
            target=self.target,
            tags={SIMULATED: True},
            rounds=rounds,
            totals=dict(zip(names, totals, strict=True)),
        )

    def _is_over(self, totals: list[int], rounds: int) -> bool:
        if self.target == "none":
            return rounds == _ROUNDS_WITHOUT_TARGET
        return rounds == MAX_ROUNDS or game_winner(totals, self.target) is not None

    def _deal(self, random: Random) -> Deal:
        deck = c.singles(sum(random.sample(c.OF_SUIT, c.SUITS_IN_PLAY[self.seats])))
        random.shuffle(deck)
        size = c.DEALT_NATURALS
        hands = [sum(deck[size * seat : size * (seat + 1)]) for seat in range(self.seats)]
        return Deal(hands, sum(deck[size * self.seats :]))


def _play_out(
    state: RoundState, bots: list[Bot], leader: int, totals: list[int], random: Random
) -> Iterator[Move]:
    seats = seats_of([bot.name for bot in bots])
    for seat in [*range(leader, state.seats), *range(leader)]:
        if amount := bots[seat].bet(state.deal.hands[seat], state.seats, random):
            state.bet(seat, amount)
            yield Move(bots[seat].name, bet=amount)
    while not state.over:
        if (giver := state.giver) is not None:
            trailing = min(set(range(state.seats)) - {giver}, key=lambda s: (totals[s], s))
            move = Move(bots[giver].name, give=bots[trailing].name)
        else:
            seat = leader if state.turn is None else state.turn
            move = Move(bots[seat].name, passed=True)
            if choice := bots[seat].play(state, seat, random):
                move = Move(bots[seat].name, c.text(choice[0]), choice[1].declaration)
        make_moves(state, [move], seats)
        yield move
