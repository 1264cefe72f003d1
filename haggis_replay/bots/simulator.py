"""Plays out legal games between bots, and writes down everything."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from haggis_replay.batch.workers import Workers
from haggis_replay.bots.lineup import Lineup, lineup_of, listed
from haggis_replay.bots.protocol import Bot, seeded
from haggis_replay.bots.referee import first_out, play_out
from haggis_replay.bots.series import check_length, series
from haggis_replay.bots.simple import STYLES
from haggis_replay.errors import HaggisError
from haggis_replay.logs.limits import MAX_ROUNDS
from haggis_replay.logs.outputs import Output
from haggis_replay.logs.pieces import pieces
from haggis_replay.logs.reader import read_piece
from haggis_replay.logs.records import Game, Round, Target
from haggis_replay.play.game import Overrides
from haggis_replay.rules.round import shuffled_deal
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import SHORT_GAME, Standing, game_winner, next_leader

SIMULATED = "simulated"
"""The tag that every simulated game carries."""
_ROUNDS_WITHOUT_TARGET = 6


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
    bots: Iterable[Bot | str] | None = None,
) -> Iterator[Game]:
    """Games between bots, with hands, readings and scores. The same seed gives the same games.

    Each game draws its players from `bots`, by default the six simple ones. If there are too few
    for the table, they play themselves.
    """
    if players not in (2, 3):
        raise HaggisError(f"Haggis has two or three players, not {players}")
    check_length(games, "game")
    pool = listed(STYLES if bots is None else bots)
    if not pool:
        raise HaggisError("give at least one bot")
    given = Overrides.of(rules, target)
    league = _League(
        lineup_of(islice(cycle(pool), max(players, len(pool)))),
        int(players),
        seed,
        given.rules or RuleSet(),
        given.target or SHORT_GAME,
        shares_chance=bots is None,
    )
    return series(league.game, games, "game", pool, Workers(jobs, executor, progress))


def simulated_log(path: str, *, force: bool) -> Output:
    """An output that replaces only simulated games, unless by force."""
    return Output.new(path, force=force, disposable=_holds_only_simulated_games)


def _holds_only_simulated_games(path: str) -> bool:
    games = (read_piece(piece) for piece in pieces(path) if piece.data or piece.problem)
    return all(isinstance(game, Game) and game.tags.get(SIMULATED) is True for game in games)


@dataclass(frozen=True)
class _League:
    lineup: Lineup
    seats: int
    seed: int
    rules: RuleSet
    target: Target
    shares_chance: bool
    """Whether the bots draw on the dealer's generator, from which one could tell the cards."""

    def game(self, number: int) -> Game:
        game_id = f"sim-{self.seats}p-{self.seed}-{number}"
        dealer = Random(game_id)
        names = dealer.sample(list(self.lineup), self.seats)
        bots = {
            name: seeded(
                self.lineup[name], dealer if self.shares_chance else Random(f"{game_id} {name}")
            )
            for name in names
        }
        target = None if self.target == "none" else self.target
        totals, leader, rounds = (0,) * self.seats, None, list[Round]()
        while not self._is_over(totals, len(rounds)):
            deal = shuffled_deal(self.seats, dealer)
            leader = dealer.randrange(self.seats) if leader is None else leader
            setting = Standing(leader, totals, target, len(rounds) + 1)
            board = play_out(
                bots, deal, self.rules, setting, f"game {number}, round {setting.number}"
            )
            scores = board.scores or {}
            totals = tuple(total + scores[name] for total, name in zip(totals, names, strict=True))
            leader = next_leader(totals, first_out(board), self.rules)
            rounds += board.to_game().rounds
        return Game(
            id=game_id,
            players=names,
            rules=self.rules.as_logged,
            target=self.target,
            tags={SIMULATED: True},
            rounds=rounds,
            totals=dict(zip(names, totals, strict=True)),
        )

    def _is_over(self, totals: tuple[int, ...], rounds: int) -> bool:
        if self.target == "none":
            return rounds == _ROUNDS_WITHOUT_TARGET
        return rounds == MAX_ROUNDS or game_winner(totals, self.target) is not None
