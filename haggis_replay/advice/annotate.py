"""Which rounds of a batch get advice, and why the others do not."""

import pickle
import weakref
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from haggis_replay.audits.audit import audit_game
from haggis_replay.audits.duplicates import Duplicates
from haggis_replay.batch.selection import NOTHING_MATCHES, Selection, given_logs, undated_note
from haggis_replay.errors import HaggisError, explained
from haggis_replay.logs.names import renamed
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.paths import Paths
from haggis_replay.logs.reader import read_all
from haggis_replay.logs.records import Game, checked
from haggis_replay.play.game import Overrides
from haggis_replay.play.run import Run
from haggis_replay.rules.rulesets import RuleSet, rule_set
from haggis_replay.words import count

_BYTES_IN_MEMORY = 1 << 24


class Chosen(NamedTuple):
    """A game that passed the filters, with its players under their aliases."""

    game: Game
    rules: RuleSet
    players: list[str]
    """Those whom the filters ask about."""
    rounds: list[int]
    """The numbers of those that nothing stands in the way of."""


class _Entry(NamedTuple):
    offset: int
    rounds: int
    obstacles: tuple[str, ...]


class Survey(Mapping[int, Chosen]):
    """The chosen games, each once, by their numbers in the batch.

    A later record may be the fuller copy of an earlier one, so all are read first. They wait in a
    temporary file, and memory stays flat. `obstacle` says why a round is left out, if it is.
    """

    def __init__(
        self,
        paths: Paths | Game | Iterable[Game],
        obstacle: Callable[[Run], str | None],
        selection: Selection,
        overrides: Overrides,
        options: ReadOptions,
        *,
        round: int | None = None,
    ) -> None:
        self._store = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, self._store.close)
        entries, duplicates = dict[int, _Entry](), Duplicates(selection.rename)
        for game in _games(paths, options):
            _, audit, rounds = audit_game(game, overrides)
            key = duplicates.add(audit)
            if not selection.matches(audit):
                continue
            found = {n: obstacle(r.run) for n, r in enumerate(rounds, 1) if round in (None, n)}
            chosen = Chosen(
                renamed(game, selection.rename),
                overrides.rules or rule_set(game.rules),
                [selection.rename(p) for p in game.players if selection.is_chosen(p)],
                [number for number, why in found.items() if why is None],
            )
            obstacles = tuple(filter(None, found.values()))
            entries[key] = _Entry(self._keep(chosen), len(chosen.rounds), obstacles)
        selection.check_names()
        has_rounds = any(entry.rounds or entry.obstacles for entry in entries.values())
        if round is not None and entries and not has_rounds:
            raise HaggisError(f"no game has a round {round}")
        self._entries = {key: e for key, e in entries.items() if key not in duplicates.superseded}
        self._duplicates, self._undated = len(entries) - len(self._entries), selection.undated
        self.rounds = sum(entry.rounds for entry in self._entries.values())

    def __getitem__(self, key: int) -> Chosen:
        self._store.seek(self._entries[key].offset)
        chosen: Chosen = pickle.load(self._store)
        return chosen

    def __iter__(self) -> Iterator[int]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def omissions(self, label: str) -> Iterator[str]:
        """A sentence for each reason to leave something out, under a label: "Not reviewed"."""
        if not (self._entries or self._duplicates):
            yield NOTHING_MATCHES
        if self._undated:
            yield undated_note(self._undated)
        if self._duplicates:
            yield f"{label}: {count(self._duplicates, 'duplicate record')}."
        by_game = [entry.obstacles for entry in self._entries.values()]
        for why, rounds in Counter(why for each in by_game for why in each).items():
            games = sum(why in each for each in by_game)
            yield f"{label}: {count(rounds, 'round')} of {count(games, 'game')}, with {why}."

    def _keep(self, chosen: Chosen) -> int:
        offset = self._store.tell()
        with explained("the games cannot be kept in a temporary file"):
            pickle.dump(chosen, self._store)
            self._store.flush()
        return offset


def _games(paths: Paths | Game | Iterable[Game], options: ReadOptions) -> Iterator[Game]:
    given = given_logs(paths)
    yield from (checked(game) for game in given if isinstance(game, Game))
    yield from read_all([path for path in given if isinstance(path, str)], **options._asdict())
