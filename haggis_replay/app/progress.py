"""Progress: the user's loss per decision over time, their leaks, and the reports."""

import threading
from collections import Counter, defaultdict
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import haggis_replay as hr
from haggis_replay.app.coaching import Coaching
from haggis_replay.app.library import Entry, Library
from haggis_replay.app.store import Store
from haggis_replay.app.turns import Data
from haggis_replay.app.user import User, UserGame, user_games
from haggis_replay.errors import HaggisError
from haggis_replay.logs.names import renamed
from haggis_replay.logs.records import Game
from haggis_replay.views.annotations import theme_words
from haggis_replay.views.text import clean

if TYPE_CHECKING:
    import polars as pl

_EXAMPLES = 3


class Progress:
    """The statistics of the user's coached games."""

    def __init__(self, library: Library, store: Store, coaching: Coaching) -> None:
        self._library, self._store, self._coaching = library, store, coaching
        self._drawing = threading.Lock()  # Matplotlib is not safe on threads

    def overview(self) -> Data:
        """The figures of the user's games. Losses are the coach's estimates, in points."""
        self._library.refresh()
        user = User(self._store.profile(), self._library)
        games = list(user_games(user, self._coaching))[::-1]
        coached = [game for game in games if game.verdicts]
        decisions = _decisions(coached)
        by_game = _losses(decisions, by="game")
        name = user.name or (games[-1].player if games else None)
        return {
            "me": name and clean(name),
            "games": len(coached),
            "waiting": sum(game.verdicts is None and game.entry.has_moves for game in games),
            **_losses(decisions)[""],
            "over_time": [_point(game) | by_game[game.entry.id] for game in coached],
            "leaks": _leaks(decisions),
            "opponents": _opponents(games, decisions),
            "report": _report_link(name) if name and games else None,
            "league_report": "/report" if user.entries else None,
        }

    def report(self, player: str | None = None, game: str | None = None) -> str:
        """The page of `haggis report`: on a player, on a game, or on the games that are listed."""
        self._library.refresh()
        user = User(self._store.profile(), self._library)
        entries = [self._library.entry(game)] if game else user.entries
        games = [
            _with_one_name(record, user, entry) for entry, record in self._library.read(entries)
        ]
        if not games:
            raise HaggisError("There are no games to report on.")
        with self._drawing:
            tables = hr.load(games, jobs=1, progress=False)
            return hr.report_html(tables.filter(player=player) if player else tables)


def _with_one_name(game: Game, user: User, entry: Entry) -> Game:
    """The game under the user's present name, if they played it here under an earlier one."""
    name, earlier = user.name, user.player_in(entry)
    if not (name and earlier) or name in game.players:
        return game
    return renamed(game, lambda player: name if player == earlier else player)


def _decisions(games: list[UserGame]) -> "pl.DataFrame":
    """The user's decisions, with the columns of `hr.coach` that `losses` and `leaks` read."""
    import polars as pl

    rows = [
        (game.entry.id, game.opponents, v.round, v.move, v.grade, v.loss, v.theme, v.summary)
        for game in games
        for v in game.verdicts or ()
    ]
    schema = {"game": str, "opponents": list[str], "round": int, "move": int}
    schema |= {"grade": str, "loss": float, "theme": str, "summary": str}
    unused = dict.fromkeys(["player", "source", "index", "played_move", "best_move"], pl.lit(""))
    return pl.DataFrame(rows, schema, orient="row").with_columns(**unused)


def _losses(decisions: "pl.DataFrame", by: str = "player") -> defaultdict[str, Data]:
    """For each group, its decisions and the loss per decision, with its 95% interval."""
    names = {"unforced": "decisions", "loss_each": "loss"}
    names |= {"loss_each_low": "loss_low", "loss_each_high": "loss_high"}
    rows = hr.losses(decisions, by=by).select(by, *names).rename(names)
    none = dict.fromkeys(names.values()) | {"decisions": 0}
    return defaultdict(none.copy, rows.rows_by_key(by, named=True, unique=True))


def _point(game: UserGame) -> Data:
    date = game.entry.audit.date
    return {
        "game": game.entry.id,
        "date": date and date.isoformat(),
        "opponents": list(map(clean, game.opponents)),
    }


def _opponents(games: list[UserGame], decisions: "pl.DataFrame") -> list[Data]:
    """The user's record against each opponent, the most frequent first."""
    played = Counter(name for game in games for name in game.opponents)
    won = Counter(name for game in games if game.result == "won" for name in game.opponents)
    losses = _losses(decisions.explode("opponents"), by="opponents")
    return [
        {"name": clean(name), "games": times, "won": won[name], "report": _report_link(name)}
        | losses[name]
        for name, times in played.most_common()
    ]


def _leaks(decisions: "pl.DataFrame") -> list[Data]:
    """The themes of the user's errors, the costliest first, each with its worst examples."""
    worst_first = decisions.sort("loss", descending=True, maintain_order=True)

    def examples(theme: str) -> list[Data]:
        worst = worst_first.filter(theme=theme).head(_EXAMPLES)
        return [
            {"game": game, "round": round, "move": move, "text": clean(summary)}
            for game, round, move, summary in worst["game", "round", "move", "summary"].rows()
        ]

    return [
        {
            "theme": theme,
            "name": theme_words(theme).capitalize(),
            "errors": errors,
            "loss": loss,
            "examples": examples(theme),
        }
        for theme, errors, loss in hr.leaks(decisions)["theme", "errors", "points_lost"].rows()
    ]


def _report_link(player: str) -> str:
    return f"/report?{urlencode({'player': player})}"
