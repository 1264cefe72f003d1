"""Progress: the user's loss per decision over time, their leaks, and the reports."""

import threading
from collections import defaultdict
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import haggis_replay as hr
from haggis_replay.app.coaching import Coaching, Verdict
from haggis_replay.app.library import Entry, Library
from haggis_replay.app.store import Store
from haggis_replay.app.turns import Data
from haggis_replay.app.user import OwnGame, User, mean_loss, own_games
from haggis_replay.errors import HaggisError
from haggis_replay.logs.names import renamed
from haggis_replay.logs.records import Game
from haggis_replay.views.annotations import theme_words
from haggis_replay.views.text import clean

if TYPE_CHECKING:
    import polars as pl

_EXAMPLES = 3


class Progress:
    def __init__(self, library: Library, store: Store, coaching: Coaching) -> None:
        self._library, self._store, self._coaching = library, store, coaching
        self._drawing = threading.Lock()  # Matplotlib is not safe on threads

    def overview(self) -> Data:
        """The figures of the user's games. Losses are the coach's estimates, in points."""
        self._library.refresh()
        user = User(self._store.profile(), self._library)
        games = list(own_games(user, self._coaching))[::-1]
        coached = [game for game in games if game.verdicts]
        by_opponent = defaultdict(list)
        for game in games:
            for opponent in game.opponents:
                by_opponent[opponent].append(game)
        opponents = sorted(by_opponent.items(), key=lambda item: (-len(item[1]), item[0]))
        name = user.name or (games[-1].player if games else None)
        return {
            "me": name and clean(name),
            "games": len(coached),
            "waiting": sum(game.verdicts is None and game.entry.has_moves for game in games),
            **_losses(coached),
            "over_time": list(map(_point, coached)),
            "leaks": _leaks(coached),
            "opponents": [_opponent(*each) for each in opponents],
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


def _decisions(games: list[OwnGame]) -> "pl.DataFrame":
    """The user's decisions, with the columns of `hr.coach` that `hr.losses` needs."""
    import polars as pl

    rows = [
        (game.entry.id, "", verdict.round, verdict.grade, verdict.loss)
        for game in games
        for verdict in game.verdicts or ()
    ]
    schema = {"game": str, "player": str, "round": int, "grade": str, "loss": float}
    return pl.DataFrame(rows, schema, orient="row")


def _losses(games: list[OwnGame]) -> Data:
    """The number of decisions, and the loss per decision with its 95% interval if it has one."""
    rows = hr.losses(_decisions(games)).to_dicts() if games else []
    row = rows[0] if rows else {}
    return {
        "decisions": row.get("unforced", 0),
        "loss": row.get("loss_each"),
        "loss_low": row.get("loss_each_low"),
        "loss_high": row.get("loss_each_high"),
    }


def _point(game: OwnGame) -> Data:
    date = game.entry.audit.date
    return {
        "game": game.entry.id,
        "date": date and date.isoformat(),
        "opponents": list(map(clean, game.opponents)),
        "decisions": len(game.verdicts or ()),
        "loss": mean_loss([game]),
    }


def _opponent(name: str, games: list[OwnGame]) -> Data:
    return {
        "name": clean(name),
        "games": len(games),
        "won": sum(game.result == "won" for game in games),
        "loss": mean_loss(games),
        "report": _report_link(name),
    }


def _leaks(games: list[OwnGame]) -> list[Data]:
    """The themes of the user's errors, the costliest first, each with its worst examples."""
    errors = [(game.entry.id, v) for game in games for v in game.verdicts or () if v.theme]
    by_theme = defaultdict[str | None, list[tuple[str, Verdict]]](list)
    for id, error in sorted(errors, key=lambda pair: pair[1].gravity, reverse=True):
        by_theme[error.theme].append((id, error))
    leaks: list[Data] = [
        {
            "theme": theme,
            "name": theme_words(theme),
            "errors": len(found),
            "loss": sum(error.loss for _, error in found),
            "examples": [
                {"game": id, "round": error.round, "move": error.move, "text": clean(error.summary)}
                for id, error in found[:_EXAMPLES]
            ],
        }
        for theme, found in by_theme.items()
    ]
    return sorted(leaks, key=lambda leak: -leak["loss"])


def _report_link(player: str) -> str:
    return f"/report?{urlencode({'player': player})}"
