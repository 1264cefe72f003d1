"""Which games of a batch are wanted."""

import datetime
import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypedDict, TypeVar, Unpack

from haggis_replay.batch.aliases import read_aliases, resolved
from haggis_replay.errors import HaggisError, Note, brief, unknown
from haggis_replay.logs.dates import read_date
from haggis_replay.logs.notation import name_key
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.words import count, listing


class Filters(TypedDict, total=False):
    """The keyword arguments that choose games. A game must pass all that are given."""

    player: str | Sequence[str] | None
    players: int | None
    rule_set: str | None
    tags: Mapping[str, Any] | None
    since: str | datetime.date | None
    until: str | datetime.date | None
    aliases: Mapping[str, str] | None
    alias_file: str | os.PathLike[str] | None


class Heading(Protocol):
    """What a filter looks at. `players` is empty if the game could not be read."""

    @property
    def players(self) -> Sequence[str]: ...
    @property
    def rules(self) -> str | None: ...
    @property
    def tags(self) -> Mapping[str, Any]: ...
    @property
    def date(self) -> datetime.date | None: ...


class BareHeading(NamedTuple):
    """A heading for a game that has no audit at hand."""

    players: Sequence[str]
    rules: str
    tags: Mapping[str, Any]
    date: datetime.date | None


H = TypeVar("H", bound=Heading)
NOTHING_MATCHES = "No game matches the filters."


def tag_text(value: Any) -> str | None:
    """Tags are compared and grouped as text, so that 2 and "2" are one."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or isinstance(value, str):
        return value or None
    return json.dumps(value, ensure_ascii=False)


def _tag_key(value: Any) -> str:
    return name_key(tag_text(value) or "")


@dataclass
class Selection:
    names: list[str]
    player_count: int | None
    rule_set: str | None
    tags: dict[str, str]
    since: datetime.date | None
    until: datetime.date | None
    aliases: dict[str, str]
    """New names by the keys of old ones."""
    _asked_names: list[str]
    undated: int = 0
    """How many games so far were left out only for having no date."""
    _seen_names: set[str] = field(default_factory=set)
    _seen_tags: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, **filters: Unpack[Filters]) -> "Selection":
        if strangers := filters.keys() - Filters.__annotations__.keys():
            raise TypeError(unknown("keyword argument", min(strangers), Filters.__annotations__))
        player, size, rules = map(filters.get, ("player", "players", "rule_set"))
        if size not in (None, 2, 3):
            raise HaggisError(f"the number of players is 2 or 3, not {brief(size)}")
        names = [player] if isinstance(player, str) else list(filters.get("player") or ())
        aliases = filters.get("aliases") or {}
        if not isinstance(aliases, Mapping):
            raise HaggisError(f"aliases maps old names to new ones, and is not {brief(aliases)}")
        # A file serves many batches, so its names need not occur in this one.
        kept = read_aliases(file) if (file := filters.get("alias_file")) else {}
        return cls(
            names,
            filters.get("players"),
            None if rules is None else rule_set(str(rules)).name,
            {key: tag_text(value) or "" for key, value in (filters.get("tags") or {}).items()},
            _date(filters.get("since")),
            _date(filters.get("until")),
            resolved({**kept, **aliases}),
            [*names, *aliases],
        )

    @property
    def narrows(self) -> bool:
        return any(
            (self.names, self.player_count, self.rule_set, self.tags, self.since, self.until)
        )

    def rename(self, player: str) -> str:
        return self.aliases.get(name_key(player), player)

    def in_words(self) -> Iterator[str]:
        """Each filter that narrows the games."""
        if self.names:
            yield f"games of {listing(self.names)}"
        if self.player_count:
            yield f"{('two', 'three')[self.player_count - 2]} players"
        if self.rule_set:
            yield f"played by the rules {self.rule_set}"
        yield from (f"tagged {key}={value}" for key, value in self.tags.items())
        if self.since:
            yield f"since {self.since}"
        if self.until:
            yield f"until {self.until}"

    def is_chosen(self, player: str) -> bool:
        """Whether the player filter names this player, or names nobody."""
        return not self.names or self._key(player) in map(self._key, self.names)

    def matches(self, game: Heading) -> bool:
        """An unreadable game matches, since it may be one that was wanted."""
        if not game.players or not (self.narrows or self.aliases):
            return True
        self._seen_names.update(game.players)
        self._seen_tags.update(game.tags)
        if self.aliases and len({self._key(p) for p in game.players}) < len(game.players):
            raise HaggisError(f"an alias would merge players of one game: {list(game.players)}")
        return (
            any(map(self.is_chosen, game.players))
            and self.player_count in (None, len(game.players))
            and self.rule_set in (None, game.rules)
            and all(_tag_key(game.tags.get(k)) == _tag_key(v) for k, v in self.tags.items())
            and self._is_in_period(game.date)
        )

    def check_names(self) -> None:
        """Once every game has been seen, refuse a player or a tag that none of them had."""
        if not self._seen_names:
            return
        known = sorted({*self._seen_names, *map(self.rename, self._seen_names)})
        for asked in self._asked_names:
            if name_key(asked) not in map(name_key, known):
                raise HaggisError(unknown("player", asked, known))
        if strangers := self.tags.keys() - self._seen_tags:
            raise HaggisError(unknown("tag", min(strangers), sorted(self._seen_tags)))

    def among(self, games: Iterable[H]) -> Iterator[H]:
        yield from filter(self.matches, games)
        self.check_names()
        if self.undated:
            warnings.warn(undated_note(self.undated), Note, stacklevel=2)

    def _is_in_period(self, date: datetime.date | None) -> bool:
        if date is None and (self.since or self.until):
            self.undated += 1
            return False
        return date is None or (self.since or date) <= date <= (self.until or date)

    def _key(self, player: str) -> str:
        return name_key(self.rename(player))


def undated_note(games: int) -> str:
    return f"Left out {count(games, 'game')} with no date, since only certain days were asked for."


def _date(given: str | datetime.date | None) -> datetime.date | None:
    if given is None:
        return None
    if date := read_date(given):
        return date
    raise HaggisError(f"{brief(given)} is not one whole, unambiguous date: write YYYY-MM-DD")
