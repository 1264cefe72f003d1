"""Which player is the user, and so which games are theirs."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from haggis_replay.app.coaching import Coaching, Verdict
from haggis_replay.app.library import Entry, Library
from haggis_replay.app.store import Profile
from haggis_replay.bots.simulator import SIMULATED
from haggis_replay.logs.notation import name_key

AGAINST = "played_against"
"""The tag of a game that was played in the app. Its value is the opponents' strength."""


class User:
    """The user, as the profile and the library show them at one moment."""

    def __init__(self, profile: Profile, library: Library) -> None:
        self.profile = profile
        self.entries = [e for e in library.entries.values() if e.id not in profile.hidden]
        """The games that are not hidden, the newest first."""
        self._imported = [e for e in self.entries if not _was_played_here(e)]
        self._of_people = [e for e in self._imported if not e.audit.tags.get(SIMULATED)]
        self.name = profile.name or (None if profile.asked_name else self._in_every_game())

    @property
    def has_games_of_people(self) -> bool:
        return bool(self._of_people)

    def player_in(self, entry: Entry) -> str | None:
        """The user's name in a game; None if they did not play in it."""
        players = entry.audit.players
        if _was_played_here(entry):
            return players[0]
        key = self.name and name_key(self.name)
        return next((player for player in players if name_key(player) == key), None)

    def names_to_offer(self) -> list[str] | None:
        """The players who may be the user, the likeliest first; None if there is no need to ask.

        An answer that was given for the sample alone does not count once there are real games.
        """
        games = self._of_people or self._imported
        if self.profile.asked_name or any(map(self.player_in, games)):
            return None
        return [name for name, _ in _appearances(games).most_common()] or None

    def _in_every_game(self) -> str | None:
        """The one player who is in every game between people, if there is just one."""
        games = self._of_people
        always = [name for name, times in _appearances(games).items() if times == len(games)]
        return always[0] if len(always) == 1 else None


class UserGame(NamedTuple):
    """A game of the user's, with their own decisions once it is coached."""

    entry: Entry
    player: str
    verdicts: list[Verdict] | None

    @property
    def opponents(self) -> list[str]:
        return [player for player in self.entry.audit.players if player != self.player]

    @property
    def loss(self) -> float | None:
        """The user's loss per decision; None if no decision has been coached."""
        return fmean(verdict.loss for verdict in self.verdicts) if self.verdicts else None

    @property
    def result(self) -> str | None:
        """Either "won" or "lost"; None if the game has no winner."""
        winner = self.entry.audit.winner
        return winner and ("won" if winner == self.player else "lost")


def user_game(entry: Entry, user: User, coaching: Coaching) -> UserGame | None:
    """A game from the user's side; None if they did not play in it."""
    if not (player := user.player_in(entry)):
        return None
    verdicts = coaching.verdicts(entry.id)
    return UserGame(entry, player, verdicts and [v for v in verdicts if v.player == player])


def user_games(user: User, coaching: Coaching) -> Iterator[UserGame]:
    """The user's games that are not hidden, the newest first."""
    return filter(None, (user_game(entry, user, coaching) for entry in user.entries))


def _was_played_here(entry: Entry) -> bool:
    return entry.own and AGAINST in entry.audit.tags


def _appearances(games: list[Entry]) -> Counter[str]:
    return Counter(player for entry in games for player in entry.audit.players)
