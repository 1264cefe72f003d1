"""Which games a call works on: the inputs that were given, the filters, and player aliases."""

import datetime
import json
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol, TypedDict, TypeVar, Unpack, cast

from msgspec.structs import replace

from haggis_replay.errors import HaggisError, Note, brief, explained, unknown
from haggis_replay.logs.dates import read_date
from haggis_replay.logs.decoding import decode, detect
from haggis_replay.logs.notation import name, name_key
from haggis_replay.logs.origin import Malformed
from haggis_replay.logs.paths import Paths, is_open_file, path_list
from haggis_replay.logs.records import Game, Round, checked
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.words import count, listing, table_size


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


class HasHeader(Protocol):
    """The fields of a game that filters look at. `players` is empty if it could not be read."""

    @property
    def players(self) -> Sequence[str]: ...
    @property
    def rules(self) -> str | None: ...
    @property
    def tags(self) -> Mapping[str, Any]: ...
    @property
    def date(self) -> datetime.date | None: ...


class GameHeader(NamedTuple):
    """The fields that filters look at, for a game that has no `Audit` to supply them."""

    players: Sequence[str]
    rules: str
    tags: Mapping[str, Any]
    date: datetime.date | None


H = TypeVar("H", bound=HasHeader)
NOTHING_MATCHES = "No game matches the filters."
_MAX_ALIAS_FILE_BYTES = 1 << 20


def given_logs(paths: Paths | Game | Iterable[Game]) -> list[str] | list[Game]:
    """Return the paths, or else copies of the games, safe from the caller's later changes."""
    if is_open_file(paths):
        return path_list(cast("Paths", paths))  # which explains why it is refused
    is_one = not isinstance(paths, Iterable) or isinstance(paths, str | bytes)
    given = [paths] if is_one else list(paths)  # type: ignore[arg-type]
    games = [_copy_game(checked(game)) for game in given if isinstance(game, Game)]
    named = [os.fspath(path) for path in given if isinstance(path, str | os.PathLike)]
    if len(games) + len(named) < len(given):
        raise HaggisError(f"give paths or games, not {brief(paths)}")
    if games and named:
        raise HaggisError("give paths or games, not some of each")
    return games or named


def _copy_game(game: Game) -> Game:
    return replace(
        game,
        players=list(game.players),
        rules=copy(game.rules),
        tags=dict(game.tags),
        totals=dict(game.totals),
        rounds=list(map(_copy_round, game.rounds)),
    )


def _copy_round(round_: Round) -> Round:
    return replace(
        round_,
        hands=dict(round_.hands),
        moves=round_.moves and list(map(replace, round_.moves)),
        scores={player: copy(score) for player, score in round_.scores.items()},
        totals=dict(round_.totals),
    )


def tag_text(value: Any) -> str | None:
    """Return a tag's value as text, so that 2 and "2" compare and group as equal."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if value is None or isinstance(value, str):
        return value or None
    return json.dumps(value, ensure_ascii=False)


def _tag_key(value: Any) -> str:
    return name_key(tag_text(value) or "")


@dataclass
class Selection:
    """Checked filters and aliases, with a record of the names and tags seen while filtering."""

    names: list[str]
    player_count: int | None
    rule_set: str | None
    tags: dict[str, str]
    since: datetime.date | None
    until: datetime.date | None
    aliases: dict[str, str]
    """Maps the `name_key` of an old name to the new name."""
    _asked_names: list[str]
    """The names in the filters and aliases, each of which must occur in some game."""
    undated: int = 0
    """How many games so far were left out only for having no date."""
    _seen_names: set[str] = field(default_factory=set)
    _seen_tags: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, **filters: Unpack[Filters]) -> "Selection":
        """Return the selection for a call's keyword arguments."""
        if unknown_keys := filters.keys() - Filters.__annotations__.keys():
            raise TypeError(unknown("keyword argument", min(unknown_keys), Filters.__annotations__))
        player, size, rules = map(filters.get, ("player", "players", "rule_set"))
        if size not in (None, 2, 3):
            raise HaggisError(f"the number of players is 2 or 3, not {brief(size)}")
        names = [player] if isinstance(player, str) else list(filters.get("player") or ())
        aliases = filters.get("aliases") or {}
        if not isinstance(aliases, Mapping):
            raise HaggisError(f"aliases maps old names to new ones, and is not {brief(aliases)}")
        # An alias file is reused with other logs, so its names need not occur in these.
        from_file = _read_alias_file(file) if (file := filters.get("alias_file")) else {}
        return cls(
            names,
            filters.get("players"),
            None if rules is None else rule_set(str(rules)).name,
            {key: tag_text(value) or "" for key, value in (filters.get("tags") or {}).items()},
            _date(filters.get("since")),
            _date(filters.get("until")),
            _resolve_chains({**from_file, **aliases}),
            [*names, *aliases],
        )

    @property
    def narrows(self) -> bool:
        """Whether any filter is set. Aliases are not filters."""
        return any(
            (self.names, self.player_count, self.rule_set, self.tags, self.since, self.until)
        )

    def rename(self, player: str) -> str:
        """Return a player's name after aliases."""
        return self.aliases.get(name_key(player), player)

    def in_words(self) -> Iterator[str]:
        """Yield a phrase for each filter that is set."""
        if self.names:
            yield f"games of {listing(self.names)}"
        if self.player_count:
            yield table_size(self.player_count)
        if self.rule_set:
            yield f"played by the rules {self.rule_set}"
        yield from (f"tagged {key}={value}" for key, value in self.tags.items())
        if self.since:
            yield f"since {self.since}"
        if self.until:
            yield f"until {self.until}"

    def is_chosen(self, player: str) -> bool:
        """Return whether a player passes the player filter. With no such filter, all do."""
        return not self.names or self._key(player) in map(self._key, self.names)

    def matches(self, game: HasHeader) -> bool:
        """Return whether a game passes the filters. An unreadable one does: it may be wanted."""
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

    def check_names(self, others: Iterable[str] = ()) -> None:
        """Raise if a filter names a player or tag that no game had. Call it after the last game.

        `others` are names from games that were never given to `matches`.
        """
        if not self._seen_names:
            return
        known = sorted({*others, *self._seen_names, *map(self.rename, self._seen_names)})
        for asked in self._asked_names:
            if name_key(asked) not in map(name_key, known):
                raise HaggisError(unknown("player", asked, known))
        if unknown_keys := self.tags.keys() - self._seen_tags:
            raise HaggisError(unknown("tag", min(unknown_keys), sorted(self._seen_tags)))

    def among(self, games: Iterable[H]) -> Iterator[H]:
        """Yield the games that match. At the end, check the names and warn of undated games."""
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


def _resolve_chains(pairs: Mapping[str, str]) -> dict[str, str]:
    """Map the key of each old name to its final name.

    >>> _resolve_chains({"A.": "Ann", "ann": "Anna"})
    {'a.': 'Anna', 'ann': 'Anna'}
    """
    steps = {name_key(old): name(new) for old, new in pairs.items()}
    ends = {}
    for start, new in steps.items():
        passed = {name_key(new)}
        while steps.get(name_key(new), new) != new:
            key, new = name_key(new), steps[name_key(new)]
            if name_key(new) in passed - {key}:
                raise HaggisError(f"the aliases of {brief(new)} go round in a circle")
            passed.add(name_key(new))
        ends[start] = new
    return ends


def _read_alias_file(path: str | os.PathLike[str]) -> dict[str, str]:
    """Return the aliases in a file of OLD=NEW lines."""
    pairs: dict[str, str] = {}
    for number, line in _alias_lines(path):
        if not (pair := split_pair(line)):
            raise HaggisError(f"{path}, line {number}: an alias is OLD=NEW, not {brief(line)}")
        old, new = map(name, pair)
        if pairs.setdefault(name_key(old), new) != new:
            raise HaggisError(f"{path}, line {number}: {brief(old)} already has another alias")
    return pairs


def split_pair(text: str) -> tuple[str, str] | None:
    """Return the two sides of KEY=VALUE, or None. The key may itself start with "="."""
    key, _, value = text[1:].partition("=")
    return (text[0] + key, value) if value.strip() else None


def _alias_lines(path: str | os.PathLike[str]) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines of an alias file, skipping empty lines and # comments."""
    with explained(f"{path}: cannot be read"), Path(os.path.expanduser(path)).open("rb") as file:  # noqa: PTH111
        data = file.read(_MAX_ALIAS_FILE_BYTES + 1)
    if len(data) > _MAX_ALIAS_FILE_BYTES:
        raise HaggisError(f"{path}: this is too large to be a file of aliases")
    try:
        text = decode(data)
    except Malformed:
        raise HaggisError(f"{path}: a file of aliases must be saved as UTF-8 text") from None
    if detect(data).guessed:
        guess = f"{path} is not UTF-8, so its encoding was guessed to be Windows-1252."
        warnings.warn(guess, Note, stacklevel=2)
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        is_comment = line.startswith("# ") or (line.startswith("#") and "=" not in line)
        if line and not is_comment:
            yield number, line
