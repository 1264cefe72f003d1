"""One user's session on a library: an object for each screen, which takes and gives plain data."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from haggis_replay.app.coaching import Coaching
from haggis_replay.app.games import Games
from haggis_replay.app.library import Library
from haggis_replay.app.play import STRENGTHS, Play
from haggis_replay.app.practice import Practice
from haggis_replay.app.progress import Progress
from haggis_replay.app.store import Store
from haggis_replay.app.turns import Data
from haggis_replay.app.user import User
from haggis_replay.app.variations import Variations
from haggis_replay.rules.rulesets import NAMED
from haggis_replay.rules.standing import LONG_GAME, SHORT_GAME
from haggis_replay.views.text import clean

_SECONDS_BETWEEN_REFRESHES = 3


class Session:
    """The app without its server. The expert loads, and coaches, inside a `with` block."""

    def __init__(self, folder: Path) -> None:
        self._store = store = Store(folder)
        self._library = library = Library(folder, store)
        self._coaching = coaching = Coaching(library, store, self._games_to_coach)
        self._refreshed = -float("inf")
        self.games = Games(library, store, coaching)
        self.variations = Variations(library, coaching)
        self.practice = Practice(library, store, coaching)
        self.play = Play(library, store, coaching)
        self.progress = Progress(library, store, coaching)
        self.play.unfinished()  # files any game that ended just as the app was killed

    def __enter__(self) -> Self:
        self._coaching.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._coaching.stop()

    def state(self) -> Data:
        """What every screen shows, with a `revision` that changes whenever its data may have."""
        library = self._library
        if library.unread or time.monotonic() > self._refreshed + _SECONDS_BETWEEN_REFRESHES:
            library.refresh(quickly=True)
            self._refreshed = time.monotonic()
        coaching, user = self._coaching, self._user()
        if waiting := coaching.waiting():
            coaching.wake()
        return {
            "revision": library.revision + coaching.revision + self._store.revision,
            "folder": clean(library.folder),
            "unread": library.unread,
            "me": user.name and clean(user.name),
            "ask_me": None if library.unread else user.names_to_offer(),
            "expert": {
                "ready": coaching.is_ready,
                "failed": bool(coaching.failure),
                "message": coaching.message,
            },
            "coaching": {"waiting": len(waiting)},
            "rules": list(NAMED),
            "strengths": [{"id": id, "name": each.name} for id, each in STRENGTHS.items()],
            "targets": [SHORT_GAME, LONG_GAME],
        }

    def set_name(self, name: str | None) -> Data:
        """Say which player is the user. None means none of those in the library."""
        is_final = name is None or self._user().has_games_of_people
        with self._store.editing() as profile:
            profile.name, profile.asked_name = (name or "").strip() or None, is_final
        return self.state()

    def _user(self) -> User:
        return User(self._store.profile(), self._library)

    def _games_to_coach(self) -> Iterator[str]:
        """The games that the user added or played in. Others' games wait until they are opened."""
        user = self._user()
        return (e.id for e in user.entries if e.has_moves and (e.own or user.player_in(e)))
