"""Playing whole games against the bots.

A game in progress is a log in the store, which is saved after each of the user's moves together
with the bots' replies. When it ends, it moves to the library.
"""

import datetime
import re
import secrets
from contextlib import suppress
from pathlib import Path
from random import Random, SystemRandom
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta

import haggis_replay as hr
from haggis_replay.app.coaching import Coaching
from haggis_replay.app.library import Library, NotFound
from haggis_replay.app.store import Store
from haggis_replay.app.turns import Chosen, Data, legal_move, let_bots_move, turn_data
from haggis_replay.app.user import AGAINST, User
from haggis_replay.bots.protocol import Bot, seeded
from haggis_replay.errors import HaggisError, LogError, unknown
from haggis_replay.logs.limits import MAX_SCORE
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.records import Game, Move, Round
from haggis_replay.logs.validate import read_players
from haggis_replay.play.board import Board, board_of, dealt_board, run_of, standing_of
from haggis_replay.play.game import standing_before
from haggis_replay.rules.round import shuffled_deal
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.rules.standing import SHORT_GAME, Standing
from haggis_replay.views.text import clean
from haggis_replay.words import who_won

_SIMPLE = "steady-late"


class Strength(NamedTuple):
    """An opponent: a built-in bot that, in a share of its turns, plays as a simple bot would."""

    name: str
    bot: str
    lapses: float = 0


STRENGTHS = {
    "beginner": Strength("Beginner", _SIMPLE),
    "intermediate": Strength("Intermediate", "expert", lapses=0.3),
    "expert": Strength("Expert", "expert"),
    "master": Strength("Master", "expert-deep"),
}


class Stale(HaggisError):
    """The error for a move in a game that has gone on since the page showed it."""


class _Opponent:
    def __init__(self, strength: Strength, random: Random) -> None:
        self.name, self._lapses = strength.name, strength.lapses
        self._bot, self._simple = seeded(hr.bot(strength.bot), random), hr.bot(_SIMPLE)

    def bet(self, board: Board, player: str) -> int:
        return self._bot.bet(board, player)

    def move(self, board: Board) -> Move:
        return (self._simple if SystemRandom().random() < self._lapses else self._bot).move(board)


class Play:
    """The games against the bots, in which the user has the first seat.

    A game's `step` counts its changes. A request names the step that its page shows, so that a
    second tab cannot move in a position that it has not seen.
    """

    def __init__(self, library: Library, store: Store, coaching: Coaching) -> None:
        self._library, self._store, self._coaching = library, store, coaching

    def unfinished(self) -> Data:
        """The games in progress, the newest first."""
        games = []
        for path in self._store.playing.glob("*.json"):
            with suppress(LogError, NotFound):  # one damaged file must not hide the others
                if not _is_finished(game := self._load(path.stem)):
                    games.append(game)
        games.sort(key=lambda game: (game.date, game.time), reverse=True)
        return {"games": list(map(_row, games))}

    def start(
        self,
        players: Literal[2, 3] = 2,
        rules: str = "basic",
        strength: str = "expert",
        target: Annotated[int, Meta(ge=1, le=MAX_SCORE)] = SHORT_GAME,
        name: str | None = None,
    ) -> Data:
        """Deal a new game. `name` is for a user who has not given theirs yet."""
        if strength not in STRENGTHS:
            raise HaggisError(unknown("strength", strength, STRENGTHS))
        known, typed = User(self._store.profile(), self._library).name, (name or "").strip()
        now = datetime.datetime.now()
        game = Game(
            id=secrets.token_hex(6),
            date=now.date(),
            time=f"{now:%H:%M:%S}",
            players=_players(known or typed or "You", STRENGTHS[strength].name, players),
            rules=rule_set(rules).as_logged,
            target=target,
            tags={AGAINST: strength},
        )
        self._deal(game, Standing.of([0] * players, None, target, 1, rule_set(rules)))
        if typed and not known:
            with self._store.editing() as profile:
                profile.name = game.players[0]
        self._save(game)
        return self._data(game, since=-1)

    def resume(self, id: str) -> Data:
        """The game as it now stands."""
        return self._data(self._load(id))

    def move(
        self, id: str, step: int, play: Chosen | None = None, next_round: bool = False
    ) -> Data:
        """Make the user's move or deal the next round, and let the bots answer."""
        game = self._at_step(id, step)
        board = _board(game)
        if next_round:
            if not board.is_over:
                raise HaggisError("The round is not over yet.")
            self._deal(game, _standing_after(board))
        else:
            since = run_of(board).made
            board.push(legal_move(board, game.players[0], play or {}))
            self._answer(game, board)
        with self._store.lock:
            self._at_step(id, step)  # another tab may have moved while the bots were thinking
            self._save(game)
        return self._data(game, -1 if next_round else since)

    def resign(self, id: str, step: int) -> Data:
        """Concede the game. It goes to the library, unless no card has been played in it."""
        with self._store.lock:
            game = self._at_step(id, step)
            game.conceded = game.players[0]
            if not run_of(_board(game)).lead():
                if len(game.rounds) == 1:
                    self._path(id).unlink()
                    return self._data(game)
                game.rounds.pop()
            self._save(game)
        return self._data(game)

    def _deal(self, game: Game, standing: Standing) -> None:
        deal = shuffled_deal(len(game.players), SystemRandom())
        board = dealt_board(deal, game.players, rule_set(game.rules), _with_leader(standing, game))
        game.rounds.append(Round())
        self._answer(game, board)

    def _answer(self, game: Game, board: Board) -> None:
        """Let the bots move, and put the board's round in the game."""
        strength = STRENGTHS[game.tags[AGAINST]]
        if strength.bot != _SIMPLE:
            self._coaching.require_expert()
        # The same seed all through a round keeps a simple bot from judging its hand afresh.
        bots: dict[str, Bot] = {
            name: _Opponent(strength, Random(run_of(board).record.hands[name]))
            for name in game.players[1:]
        }
        let_bots_move(board, bots, game.players[0])
        game.rounds[-1:] = board.to_game().rounds
        if board.is_over and (standing := _standing_after(board)).winner is not None:
            game.totals = dict(zip(game.players, standing.totals or (), strict=True))

    def _at_step(self, id: str, step: int) -> Game:
        game = self._load(id)
        if step != _step(game) or _is_finished(game):
            raise Stale("This game has gone on in another tab.")
        return game

    def _save(self, game: Game) -> None:
        hr.write(game, self._path(game.id or ""))
        self._file_if_finished(game)

    def _load(self, id: str) -> Game:
        with self._store.lock:
            if self._path(id).exists():
                self._file_if_finished(game := hr.read(self._path(id)))  # after a crash
                return game
            if filed := self._in_library(id):
                return self._library.game(filed)
        raise NotFound("There is no such game.")

    def _file_if_finished(self, game: Game) -> None:
        if _is_finished(game):
            (added,) = self._library.add([game])
            self._path(game.id or "").unlink()
            self._coaching.prefer(added.id)

    def _in_library(self, id: str) -> str | None:
        """The library's id for a game that was played here and has ended."""
        entries = self._library.entries.values()
        return next((entry.id for entry in entries if entry.own and entry.audit.id == id), None)

    def _path(self, id: str) -> Path:
        if not re.fullmatch("[0-9a-f]{12}", id):
            raise NotFound("There is no such game.")
        return self._store.playing / f"{id}.json"

    def _data(self, game: Game, since: int | None = None) -> Data:
        data = turn_data(_board(game), game.players[0], since) | _row(game)
        if not _is_finished(game):
            return data | {"finished": False, "game": None}
        return data | {
            "finished": True,
            "over": True,
            "can": {"play": False, "pass": False, "bets": [], "give": []},
            "prompt": clean(_result(game)),
            "game": self._in_library(game.id or ""),
        }


def _players(user: str, opponent: str, seats: int) -> list[str]:
    others = [opponent] if seats == 2 else [f"{opponent} 1", f"{opponent} 2"]
    is_taken = name_key(user) in map(name_key, others)
    return read_players([user, *(f"{name} (bot)" if is_taken else name for name in others)])


def _board(game: Game) -> Board:
    rules = rule_set(game.rules)
    standing = _with_leader(standing_before(game, len(game.rounds), rules), game)
    return board_of(game.rounds[-1], game.players, rules, standing)


def _with_leader(standing: Standing, game: Game) -> Standing:
    """Where the rules leave the lead open it is drawn, in a way that a restart repeats."""
    if standing.leader is not None:
        return standing
    random = Random(f"{game.id} {standing.number}")
    return standing._replace(leader=random.randrange(len(game.players)))


def _standing_after(board: Board) -> Standing:
    run = run_of(board)
    return standing_of(board).after(run.scores or [], run.first_out, run.state.rules)


def _is_finished(game: Game) -> bool:
    return bool(game.totals or game.conceded)


def _step(game: Game) -> int:
    return sum(1 + len(round_.moves or ()) for round_ in game.rounds)


def _result(game: Game) -> str:
    audit = hr.audit(game)
    return f"{who_won(audit.winner, finished=True, conceded=game.conceded, totals=game.totals)}."


def _row(game: Game) -> Data:
    return {
        "id": game.id,
        "step": _step(game),
        "players": list(map(clean, game.players)),
        "totals": [seat.total for seat in _board(game).position.seats],
        "round": len(game.rounds),
        "rules": rule_set(game.rules).name,
        "target": game.target,
        "strength": game.tags[AGAINST],
    }
