"""The library's screens: the list of games, adding and removing them, and one game's replay."""

from contextlib import suppress

from haggis_replay.app.coaching import Coaching
from haggis_replay.app.library import Entry, Library
from haggis_replay.app.store import Store
from haggis_replay.app.turns import Data
from haggis_replay.app.user import User, user_game
from haggis_replay.audits.audit import Audit, audit_game
from haggis_replay.bots.simulator import SIMULATED, simulate
from haggis_replay.logs.decoding import decode
from haggis_replay.logs.names import renamed
from haggis_replay.logs.origin import Malformed, place
from haggis_replay.logs.reader import Contents, read_contents
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.replays.timeline import build_replay
from haggis_replay.views import captions
from haggis_replay.views.pages.replay import replay_data
from haggis_replay.views.text import clean

_PASTE = "The pasted text"
_LONGEST_TO_CORRECT = 1 << 20
_SAMPLE_SEED = 1
_MESSAGES = {
    "added": "Added to the library.",
    "duplicate": "This game is already in the library.",
    "replaced": "This copy is fuller than the one in the library, so it takes its place.",
}


class Games:
    """The library as the user sees it."""

    def __init__(self, library: Library, store: Store, coaching: Coaching) -> None:
        self._library, self._store, self._coaching = library, store, coaching

    def listing(self) -> Data:
        """A row for each game, the newest first; those that were removed; what cannot be read."""
        self._library.refresh(quickly=True)
        user = User(self._store.profile(), self._library)
        rows = [self._row(entry, user) for entry in self._library.entries.values()]
        return {
            "games": rows,
            "removed": [self._row(entry, user) for entry in self._library.removed()],
            "unreadable": list(map(clean, self._library.problems)),
        }

    def paste(self, text: str = "", html: str | None = None) -> Data:
        """Add what was on the clipboard. Its HTML comes first, since the colours are the suits."""
        return self._add(_read_clipboard(text, html), text)

    def upload(self, name: str, content: bytes) -> Data:
        """Add the games of a file. Its name only helps to tell its format."""
        found, text = read_contents(content, name), ""
        if found.unreadable and len(content) <= _LONGEST_TO_CORRECT:
            with suppress(Malformed):
                text = decode(content)
        return self._add(found, "" if "\0" in text else text)

    def add_sample(self) -> Data:
        """Add a simulated game between two simple bots."""
        (game,) = simulate(seed=_SAMPLE_SEED, jobs=1, progress=False)
        game = renamed(game, dict(zip(game.players, ["North", "East"], strict=True)).__getitem__)
        game.id, game.comment = "Simulated sample", "Two simple bots played this game."
        return self._add(Contents([game], [], []), "")

    def open(self, id: str) -> Data:
        """A game with its audit and as much coaching as there is. The rest is done next."""
        entry, user = self._library.entry(id), User(self._store.profile(), self._library)
        audited = audit_game(self._library.game(id), Overrides())
        replay, done, total, problem = None, 0, 0, None
        if entry.has_moves:
            self._coaching.prefer(id)
            replay, done, total, problem = self._coaching.coached(id, audited)
        return {
            "row": self._row(entry, user),
            "me": user.player_in(entry),
            "audit": _audit_data(audited.audit),
            "game": replay_data(replay or build_replay(audited)) if audited.rounds else None,
            "coaching": {
                "done": done,
                "total": total,
                "finished": done == total or bool(problem),
                "problem": problem,
            },
        }

    def remove(self, id: str) -> Data:
        """Take a game off the list, in a way that `restore` undoes."""
        own = self._library.entry(id).own
        self._library.remove(id)
        return {"message": "Removed." if own else "Hidden. Its file is left as it is."}

    def restore(self, id: str) -> Data:
        """List a game again that was removed or hidden."""
        self._library.restore(id)
        self._coaching.wake()
        return {"message": "The game is back in the library."}

    def _add(self, found: Contents, text: str) -> Data:
        added = self._library.add(found.games)
        self._coaching.wake()
        return {
            "games": [each._asdict() | {"message": _MESSAGES[each.outcome]} for each in added],
            "problems": [clean(failure) for failure in found.unreadable],
            "notes": list(map(clean, [*found.notes, *_remarks(found.games)])),
            "text": text if found.unreadable and text else None,
        }

    def _row(self, entry: Entry, user: User) -> Data:
        audit, played = entry.audit, user_game(entry, user, self._coaching)
        verdicts = played and played.verdicts
        return {
            "id": entry.id,
            "players": list(map(clean, audit.players)),
            "totals": audit.totals and [audit.totals[player] for player in audit.players],
            "date": audit.date and audit.date.isoformat(),
            "rounds": entry.rounds,
            "rules": audit.rules,
            "target": None if audit.target == "none" else audit.target,
            "status": audit.status,
            "result": played and played.result,
            "suits": entry.has_suits,
            "simulated": bool(audit.tags.get(SIMULATED)),
            "own": entry.own,
            "file": clean(entry.file),
            "hidden": entry.id in user.profile.hidden,
            "uncoached": entry.has_moves and self._coaching.verdicts(entry.id) is None,
            "loss": played and played.loss,
            "errors": sum(verdict.is_error for verdict in verdicts) if verdicts else None,
        }


def _read_clipboard(text: str, html: str | None) -> Contents:
    """The games in the HTML, unless it has none, or is damaged and the text has more."""
    if not html:
        return read_contents(text, _PASTE)
    in_html = read_contents(html, "pasted.html")
    if not text or (in_html.games and not in_html.unreadable):
        return in_html
    in_text = read_contents(text, _PASTE)
    return in_html if len(in_html.games) >= max(len(in_text.games), 1) else in_text


def _remarks(games: list[Game]) -> list[str]:
    """What the reader noticed. The saved logs cannot hold it, so it is said when they are added."""
    return [
        f"{place(game.origin.source, game.origin.index if games[1:] else None)}: {remark.message}"
        for game in games
        for remark in game.origin.remarks
    ]


def _audit_data(audit: Audit) -> Data:
    sound = "The audit finds no illegal move and no wrong score."
    unchecked = "The audit finds no error, but not every score can be checked against moves."
    findings = [
        {
            "severity": finding.severity,
            "round": finding.round,
            "move": finding.move,
            "lines": captions.finding_sentences(finding),
        }
        for finding in audit.findings
    ]
    summary = captions.alert(audit) or (sound if audit.verified else unchecked)
    return {"status": audit.status, "summary": clean(summary), "findings": findings}
