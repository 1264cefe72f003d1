"""Which games of a batch are wanted."""

import datetime
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, TypedDict, TypeVar, Unpack

from haggis_replay.errors import HaggisError, brief, unknown
from haggis_replay.logs.dates import read_date
from haggis_replay.logs.notation import name, name_key
from haggis_replay.rules.rulesets import rule_set


class Filters(TypedDict, total=False):
    """The keyword arguments that choose games. A game must pass all that are given."""

    player: str | Sequence[str] | None
    players: int | None
    rule_set: str | None
    tags: Mapping[str, Any] | None
    since: str | datetime.date | None
    until: str | datetime.date | None
    aliases: Mapping[str, str] | None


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
    _seen_names: set[str] = field(default_factory=set)
    _seen_tags: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, **filters: Unpack[Filters]) -> "Selection":
        if strangers := filters.keys() - Filters.__annotations__.keys():
            raise TypeError(unknown("keyword argument", min(strangers), Filters.__annotations__))
        player, count, rules = map(filters.get, ("player", "players", "rule_set"))
        if count not in (None, 2, 3):
            raise HaggisError(f"the number of players is 2 or 3, not {brief(count)}")
        names = [player] if isinstance(player, str) else list(filters.get("player") or ())
        aliases = filters.get("aliases") or {}
        return cls(
            names,
            filters.get("players"),
            None if rules is None else rule_set(str(rules)).name,
            {key: _tag_key(value) for key, value in (filters.get("tags") or {}).items()},
            _date(filters.get("since")),
            _date(filters.get("until")),
            {name_key(old): name(new) for old, new in aliases.items()},
            [*names, *aliases],
        )

    @property
    def narrows(self) -> bool:
        return any(
            (self.names, self.player_count, self.rule_set, self.tags, self.since, self.until)
        )

    def rename(self, player: str) -> str:
        for _ in self.aliases:
            player = self.aliases.get(name_key(player), player)
        return player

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
            and all(_tag_key(game.tags.get(key)) == value for key, value in self.tags.items())
            and (not self.since or (game.date is not None and game.date >= self.since))
            and (not self.until or (game.date is not None and game.date <= self.until))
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

    def _key(self, player: str) -> str:
        return name_key(self.rename(player))


def _date(given: str | datetime.date | None) -> datetime.date | None:
    if given is None:
        return None
    if date := read_date(given):
        return date
    raise HaggisError(f"{brief(given)} is not one whole, unambiguous date: write YYYY-MM-DD")
