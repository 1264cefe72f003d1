"""Simulates whole games between bots, as complete logs."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from haggis_replay.batch.workers import Workers
from haggis_replay.bots.protocol import Bot, seeded
from haggis_replay.bots.referee import play_round
from haggis_replay.bots.roster import SIMPLE_BOTS
from haggis_replay.bots.series import Lineup, check_length, lineup_of, resolve_bots, series
from haggis_replay.errors import HaggisError
from haggis_replay.logs.limits import MAX_ROUNDS
from haggis_replay.logs.outputs import Output
from haggis_replay.logs.pieces import pieces
from haggis_replay.logs.reader import read_piece
from haggis_replay.logs.records import Game, Round, Target
from haggis_replay.play.board import run_of
from haggis_replay.play.game import Overrides
from haggis_replay.rules.round import shuffled_deal
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import SHORT_GAME, Standing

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
    """Yield simulated games between bots, with every hand, move and score.

    Args:
        games: How many games.
        players: 2 or 3.
        seed: The same seed gives the same games.
        rules: The rule set. By default `basic`.
        target: The total that ends a game. By default 250. With `"none"`, a game has six rounds.
        jobs: How many processes to use. By default all cores, if there is enough work.
        executor: An executor to run the work on, in place of our own processes.
        progress: Whether to show a progress bar on a long run.
        bots: The bots, or names of built-in bots, from which each game draws its players. By
            default the six simple ones. If there are too few for a game, they play themselves.

    Example:
        >>> game = next(hr.simulate(seed=1))
        >>> game.totals
        {'bold-late': 254, 'steady-late': 188}
    """
    if players not in (2, 3):
        raise HaggisError(f"Haggis has two or three players, not {players}")
    check_length(games, "game")
    pool = resolve_bots(SIMPLE_BOTS if bots is None else bots)
    if not pool:
        raise HaggisError("give at least one bot")
    given = Overrides.of(rules, target)
    simulation = _Simulation(
        lineup_of(islice(cycle(pool), max(players, len(pool)))),
        int(players),
        seed,
        given.rules or RuleSet(),
        given.target or SHORT_GAME,
        shares_generator=bots is None,
    )
    return series(simulation.game, games, "game", pool, Workers(jobs, executor, progress))


def simulated_log(path: str, *, force: bool) -> Output:
    """An output that replaces an existing file only if that is simulated, or with `force`."""
    return Output.new(path, force=force, disposable=_holds_only_simulated_games)


def _holds_only_simulated_games(path: str) -> bool:
    games = (read_piece(piece) for piece in pieces(path) if piece.data or piece.problem)
    return all(isinstance(game, Game) and game.tags.get(SIMULATED) is True for game in games)


@dataclass(frozen=True)
class _Simulation:
    """The settings of a simulation: all that a worker needs to play any of its games."""

    lineup: Lineup
    seats: int
    seed: int
    rules: RuleSet
    target: Target
    shares_generator: bool
    """Whether the bots use the dealer's generator. A user's bot could tell the cards from it."""

    def game(self, number: int) -> Game:
        game_id = f"sim-{self.seats}p-{self.seed}-{number}"
        dealer = Random(game_id)
        names = dealer.sample(list(self.lineup), self.seats)
        bots = {
            name: seeded(
                self.lineup[name], dealer if self.shares_generator else Random(f"{game_id} {name}")
            )
            for name in names
        }
        standing = Standing.of([0] * self.seats, None, self.target, 1, self.rules)
        rounds: list[Round] = []
        most_rounds = _ROUNDS_WITHOUT_TARGET if self.target == "none" else MAX_ROUNDS
        while standing.winner is None and len(rounds) < most_rounds:
            deal = shuffled_deal(self.seats, dealer)
            if standing.leader is None:
                standing = standing._replace(leader=dealer.randrange(self.seats))
            place = f"game {number}, round {standing.number}"
            board = play_round(bots, deal, self.rules, standing, place)
            run = run_of(board)
            standing = standing.after(run.scores or [], run.first_out, self.rules)
            rounds += board.to_game().rounds
        return Game(
            id=game_id,
            players=names,
            rules=self.rules.as_logged,
            target=self.target,
            tags={SIMULATED: True},
            rounds=rounds,
            totals=dict(zip(names, standing.totals or (), strict=True)),
        )
