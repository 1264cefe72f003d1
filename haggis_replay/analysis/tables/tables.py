"""The tidy tables of a batch of games."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial, wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar, Unpack

import polars as pl

from haggis_replay.analysis.caveats import omissions, pooling
from haggis_replay.analysis.tables.chances import CHANCE_COLUMNS, chances
from haggis_replay.analysis.tables.metadata import LOGS_CHANGED, Provenance
from haggis_replay.analysis.tables.names import merged_names
from haggis_replay.analysis.tables.schema import NAME_COLUMNS, SCHEMAS
from haggis_replay.batch.selection import Filters, GameHeader, Selection
from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs.names import renamed
from haggis_replay.replays.timeline import Replay, replay
from haggis_replay.words import count

P = ParamSpec("P")
R = TypeVar("R")
Scan: TypeAlias = Callable[[str], pl.LazyFrame]
"""Gives a table by name. It is never a closure, so that tables can be pickled."""


@dataclass(frozen=True, repr=False, eq=False)
class Tables:
    """Polars frames that join on `game`, `round` and `player`. `load` makes them."""

    _scan: Scan
    _tags: Mapping[str, str]
    """The column of `games` for each tag."""
    _provenance: Provenance
    _focus: list[str] | None = None
    """The players whose rows the questions keep; None for all."""
    _field: "Tables | None" = None
    """With a focus, these tables with the other players' games too."""
    _new_names: Mapping[str, str] = field(default_factory=dict)
    """By the names in the logs, where the two differ."""
    _filters: tuple[str, ...] = ()
    """In words, each filter that narrowed the games."""
    _undated: int = 0
    """How many games the filters left out only for having no date."""

    @property
    def _narrowed(self) -> bool:
        return bool(self._filters)

    def scan(self, table: str) -> pl.LazyFrame:
        """A table in its lazy form."""
        if table not in SCHEMAS:
            raise HaggisError(unknown("table", table, SCHEMAS))
        return self._scan(table)

    @cached_property
    def games(self) -> pl.DataFrame:
        """A row for each game, with a column for each tag."""
        return self.scan("games").collect()

    @cached_property
    def results(self) -> pl.DataFrame:
        """A row for each player in each game."""
        return self.scan("results").collect()

    @cached_property
    def rounds(self) -> pl.DataFrame:
        """A row for each player in each scored round."""
        return self.scan("rounds").collect()

    @cached_property
    def written(self) -> pl.DataFrame:
        """A row for each player in each round that was not scored, with what was written down."""
        return self.scan("written").collect()

    @cached_property
    def tricks(self) -> pl.DataFrame:
        """A row for each trick of each scored round."""
        return self.scan("tricks").collect()

    @cached_property
    def moves(self) -> pl.DataFrame:
        """A row for each move of each scored round."""
        return self.scan("moves").collect()

    @cached_property
    def hands(self) -> pl.DataFrame:
        """A row for each hand dealt in a scored round. An unknown hand gives nulls."""
        return self.scan("hands").collect()

    @cached_property
    def findings(self) -> pl.DataFrame:
        """A row for each error and warning of the audit."""
        return self.scan("findings").collect()

    def filter(self, **filters: Unpack[Filters]) -> "Tables":
        """The tables of the games that match. It takes the same filters as `load`."""
        selection = Selection.of(**filters)
        if not (selection.narrows or selection.aliases):
            return self
        kept = [game for game, heading in self._headings() if selection.matches(heading)]
        selection.check_names()
        new_names = merged_names(self.results, selection.rename)
        names = self.results["player"].unique().to_list()
        focus = sorted(filter(selection.is_chosen, names)) if selection.names else self._focus
        everyone = self._field or (self if selection.names else None)
        without_player: Filters = {**filters, "player": None}
        narrowed = replace(
            self,
            _scan=partial(_of_games, self._scan, kept),
            _focus=focus,
            _field=everyone and everyone.filter(**without_player),
            _filters=(*self._filters, *selection.in_words()),
            _undated=self._undated + selection.undated,
        )
        return narrowed._renamed(new_names)

    def replay(self, row: Mapping[str, Any] | pl.DataFrame, *, pov: str | None = None) -> Replay:
        """Open a row that has a `game`, at its `round` and `move` if it has them.

        Of a frame, it opens the first row.
        """
        if isinstance(row, pl.DataFrame):
            row = row.row(0, named=True) if row.height else {}
        found = self.games.filter(game=row["game"]) if row.get("game") else self.games.clear()
        if found.is_empty():
            raise HaggisError("only a row whose `game` is one of these games can be opened")
        listed = found.row(0, named=True)
        game = self._provenance.game(listed["game"], listed["source"], listed["index"])
        game = renamed(game, lambda name: self._new_names.get(name, name))
        players = self.results.filter(game=listed["game"])["player"].to_list()
        if (game.id, game.players, len(game.rounds)) != (
            listed["id"],
            players,
            listed["rounds_recorded"],
        ):
            raise HaggisError(f"{listed['source']}: {LOGS_CHANGED}")
        place = {key: row.get(key) for key in ("round", "move")}
        target = self._provenance.overrides.get("target")
        return replay(game, **place, pov=pov, rules=listed["rule_set"], target=target)

    @cached_property
    def _with_chances(self) -> "Tables":
        """The same tables, with the expert's columns in `hands`."""
        if CHANCE_COLUMNS[0] in self.scan("hands").collect_schema():
            return self
        weighed = chances(*map(self.scan, ("hands", "rounds", "games")))
        return replace(self, _scan=partial(_with_in_hands, self._scan, weighed))

    def _renamed(self, new_names: dict[str, str]) -> "Tables":
        if not new_names:
            return self
        earlier = {old: new_names.get(new, new) for old, new in self._new_names.items()}
        return replace(
            self,
            _scan=partial(_with_names, self._scan, new_names),
            _focus=self._focus and sorted({new_names.get(name, name) for name in self._focus}),
            _new_names=new_names | earlier,
        )

    def _unfocused(self) -> "Tables":
        """The same games, with every player's rows."""
        return replace(self, _focus=None, _field=None)

    def _against_the_field(self) -> "Tables":
        """The same players in focus, among all the games that the other filters keep."""
        return replace(self._field, _focus=self._focus) if self._field else self

    def _headings(self) -> Iterator[tuple[int, GameHeader]]:
        players = self.results.group_by("game").agg(pl.col("player").sort_by("seat"))
        games = self.games.join(players, on="game", maintain_order="left")
        rows = games.select("game", "player", "rule_set", "date", *self._tags.values()).iter_rows()
        for game, names, rules, date, *tags in rows:
            yield game, GameHeader(names, rules, dict(zip(self._tags, tags, strict=True)), date)

    def __repr__(self) -> str:
        rounds = count(int(self.games["rounds_scored"].sum()), "scored round")
        heading = f"<Tables of {count(self.games.height, 'game')} and {rounds}>"
        return "\n".join([heading, *omissions(self), *pooling(self)])


def takes_tables(function: Callable[P, R]) -> Callable[P, R]:
    """Has a public function refuse a frame or a path in the place of its tables."""

    @wraps(function)
    def checked(*args: P.args, **options: P.kwargs) -> R:
        if not isinstance(given := args[0] if args else options.get("tables"), Tables):
            raise HaggisError(
                f"{function.__name__} takes the tables that load() returns, not a "
                f"{type(given).__name__}: choose games with tables.filter(), and groups with by="
            )
        return function(*args, **options)

    return checked


def _of_games(scan: Scan, kept: list[int], table: str) -> pl.LazyFrame:
    return scan(table).filter(pl.col("game").is_in(kept).fill_null(True))


def _with_in_hands(scan: Scan, more: pl.DataFrame, table: str) -> pl.LazyFrame:
    if table != "hands":
        return scan(table)
    return scan(table).join(more.lazy(), ["game", "round", "player"], "left", maintain_order="left")


def _with_names(scan: Scan, new_names: dict[str, str], table: str) -> pl.LazyFrame:
    columns = [name for name in NAME_COLUMNS if name in SCHEMAS[table]]
    return scan(table).with_columns(pl.col(name).replace(new_names) for name in columns)
