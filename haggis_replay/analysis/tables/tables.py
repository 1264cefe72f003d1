"""The `Tables` class: its frames, its filters, and the notes on what it leaves out."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial, wraps
from typing import Any, ParamSpec, TypeAlias, TypeVar, Unpack

import polars as pl

from haggis_replay.analysis.tables.chances import CHANCE_COLUMNS, chances
from haggis_replay.analysis.tables.metadata import LOGS_CHANGED, Metadata
from haggis_replay.analysis.tables.names import merged_names
from haggis_replay.analysis.tables.positions import positions
from haggis_replay.analysis.tables.schema import (
    ANY_ODD_BOMB,
    NAME_COLUMNS,
    PLAYER_ROUND,
    POSITIONS,
    SCHEMAS,
)
from haggis_replay.audits.audit import AuditedGame, audit_game
from haggis_replay.audits.batches import Summary
from haggis_replay.audits.diagnosis import RUNNING_TOTALS
from haggis_replay.audits.findings import worst_status
from haggis_replay.batch.selection import (
    NOTHING_MATCHES,
    Filters,
    GameHeader,
    Selection,
    undated_note,
)
from haggis_replay.errors import HaggisError, unknown
from haggis_replay.logs.names import renamed
from haggis_replay.logs.records import Game
from haggis_replay.play.game import Overrides
from haggis_replay.replays.links import flags
from haggis_replay.replays.timeline import Replay, build_replay
from haggis_replay.rules.combinations import ODD_BOMB_NAME
from haggis_replay.words import count, listing

P = ParamSpec("P")
R = TypeVar("R")
Scan: TypeAlias = Callable[[str], pl.LazyFrame]
"""Returns a table by name. It is never a closure, so that tables can be pickled."""


@dataclass(frozen=True, repr=False, eq=False)
class Tables:
    """The games as Polars frames that join on `game`, `round` and `player`. `load` returns it.

    The frames are `games`, `results`, `rounds`, `written`, `tricks`, `moves`, `positions`,
    `hands` and `findings`. Every question, such as `bet_success`, takes this object.

    Example:
        >>> tables = hr.load("sample_logs/two_players.json")
        >>> tables.results.select("player", "total").rows()
        [('North', 254), ('East', 188)]
    """

    _scan: Scan
    _metadata: Metadata
    _field: "Tables | None" = None
    """If a filter chose players, the tables as they would be without that filter."""

    def scan(self, table: str) -> pl.LazyFrame:
        """A table as a lazy frame.

        Args:
            table: The table's name, such as "rounds".

        Example:
            >>> tables = hr.load("sample_logs/two_players.json")
            >>> tables.scan("games").select("winner").collect().item()
            'North'
        """
        if table == POSITIONS:
            return positions(*map(self._scan, ("moves", "hands", "rounds")))
        if table not in SCHEMAS:
            raise HaggisError(unknown("table", table, [*SCHEMAS, POSITIONS]))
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
    def positions(self) -> pl.DataFrame:
        """A row for each play and pass of each scored round, with what its player faced."""
        return self.scan(POSITIONS).collect()

    @cached_property
    def hands(self) -> pl.DataFrame:
        """A row for each hand dealt in a scored round. An unknown hand gives nulls."""
        return self.scan("hands").collect()

    @cached_property
    def findings(self) -> pl.DataFrame:
        """A row for each error and warning of the audit."""
        return self.scan("findings").collect()

    def filter(self, **filters: Unpack[Filters]) -> "Tables":
        """The tables of the games that match all the filters.

        Args:
            **filters: The filters that `load` takes, such as `player`, `players` and `since`.

        Example:
            >>> tables = hr.load(["sample_logs/two_players.json", "sample_logs/three_players.json"])
            >>> tables.filter(players=3).games["source"].to_list()
            ['sample_logs/three_players.json']
        """
        selection = Selection.of(**filters)
        if not (selection.narrows or selection.aliases):
            return self
        kept = [game for game, heading in self._headings() if selection.matches(heading)]
        selection.check_names(self._metadata.aliased)
        before = self._metadata
        names = self.results["player"].unique().to_list()
        metadata = replace(
            before,
            focus=sorted(filter(selection.is_chosen, names)) if selection.names else before.focus,
            filters=(*before.filters, *selection.in_words()),
            flags=(*before.flags, *_filter_flags(selection, filters)),
            undated=before.undated + selection.undated,
        )
        field = self._field or (self if selection.names else None)
        without_player: Filters = {**filters, "player": None}
        filtered = Tables(
            partial(_of_games, self._scan, kept), metadata, field and field.filter(**without_player)
        )
        return with_names(filtered, merged_names(self.results, selection.rename))

    def replay(self, row: Mapping[str, Any] | pl.DataFrame, *, pov: str | None = None) -> Replay:
        """The replay of the game that a row belongs to, opened at the row's round and move.

        Args:
            row: A row of any table or answer with a `game` column, or a frame, of which the
                first row is used. `round` and `move` are optional.
            pov: Show only what this player could see.

        Example:
            >>> tables = hr.load("sample_logs/two_players.json")
            >>> replay = tables.replay(tables.moves.filter(kind="bomb"))
            >>> replay[replay.start].position.round
            1
        """
        if isinstance(row, pl.DataFrame):
            row = row.row(0, named=True) if row.height else {}
        found = self.games.filter(game=row["game"]) if row.get("game") else self.games.clear()
        if found.is_empty():
            raise HaggisError("only a row whose `game` is one of these games can be opened")
        audited = self._audited(found.row(0, named=True))
        replay = build_replay(audited, row.get("round"), row.get("move"))
        return replay if pov is None else replay.seen_by(pov)

    def _audited(self, row: Mapping[str, Any]) -> AuditedGame:
        """The game of a row of `games`, with its audit, under the tables' names."""
        metadata = self._metadata
        if metadata.only_game and not metadata.new_names:
            return metadata.only_game
        overrides = Overrides.of(row["rule_set"], metadata.overrides.target)
        return audit_game(record_of(self, row), overrides)

    @cached_property
    def _with_chances(self) -> "Tables":
        """The same tables, with the expert's columns in `hands`."""
        if CHANCE_COLUMNS[0] in self.scan("hands").collect_schema():
            return self
        columns = chances(*map(self.scan, ("hands", "rounds", "games")))
        return replace(self, _scan=partial(_joined_to_hands, self._scan, columns))

    def _headings(self) -> Iterator[tuple[int, GameHeader]]:
        """Each game's number, with the facts that filters test."""
        columns = self._metadata.tags
        players = self.results.group_by("game").agg(pl.col("player").sort_by("seat"))
        games = self.games.join(players, on="game", maintain_order="left")
        rows = games.select("game", "player", "rule_set", "date", *columns.values()).iter_rows()
        for game, names, rules, date, *tags in rows:
            yield game, GameHeader(names, rules, dict(zip(columns, tags, strict=True)), date)

    def __repr__(self) -> str:
        rounds = count(int(self.games["rounds_scored"].sum()), "scored round")
        heading = f"<Tables of {count(self.games.height, 'game')} and {rounds}>"
        pools = (f"This pools {what}." for what in mixtures(self).values())
        return "\n".join([heading, *omissions(self), *pools])


def takes_tables(function: Callable[P, R]) -> Callable[P, R]:
    """Decorate a public function to give a clear error unless it is given `Tables` first."""

    @wraps(function)
    def checked(*args: P.args, **options: P.kwargs) -> R:
        if not isinstance(given := args[0] if args else options.get("tables"), Tables):
            raise HaggisError(
                f"{function.__name__} takes the tables that load() returns, not a "
                f"{type(given).__name__}: choose games with tables.filter(), and groups with by="
            )
        return function(*args, **options)

    return checked


def metadata_of(tables: Tables) -> Metadata:
    """The tables' metadata. It is not an attribute, since those of `Tables` are public API."""
    return tables._metadata


def record_of(tables: Tables, row: Mapping[str, Any]) -> Game:
    """The record of a row of `games`, under the tables' names."""
    metadata = tables._metadata
    game = metadata.game(row["game"], row["source"], row["index"])
    game = renamed(game, lambda name: metadata.new_names.get(name, name))
    players = tables.results.filter(game=row["game"])["player"].to_list()
    if (game.id, game.players, len(game.rounds)) != (row["id"], players, row["rounds_recorded"]):
        raise HaggisError(f"{row['source']}: {LOGS_CHANGED}")
    return game


def stored_table(tables: Tables, table: str) -> pl.LazyFrame:
    """A table that only some exports hold, such as the verdicts. `Tables.scan` refuses it."""
    return tables._scan(table)


def one_game(tables: Tables, number: int) -> Tables:
    """The tables of the game with this number."""
    if number not in tables.games["game"]:
        raise HaggisError(f"these tables have no game {number}")
    return Tables(partial(_of_games, tables._scan, [number]), tables._metadata)


def with_notes(tables: Tables, notes: Iterable[str]) -> Tables:
    """The same tables, with the notes that were given while loading them."""
    return replace(tables, _metadata=replace(tables._metadata, notes=tuple(notes)))


def with_chances(tables: Tables) -> Tables:
    """The same tables, with the expert's columns in `hands`. They are computed once."""
    return tables._with_chances


def with_odd_bombs_together(tables: Tables) -> Tables:
    """The same tables, with one name for every 3-5-7-9 bomb if the suits of any are unknown.

    Being beaten shows that a 3-5-7-9 was a rainbow. Kept apart, the unknown ones would never lose.
    """
    return replace(tables, _scan=partial(_odd_bombs_together, tables._scan))


def with_names(tables: Tables, new_names: dict[str, str]) -> Tables:
    """The same tables, with these players renamed."""
    if not new_names:
        return tables
    before = tables._metadata
    earlier = {old: new_names.get(new, new) for old, new in before.new_names.items()}
    focus = before.focus and sorted({new_names.get(name, name) for name in before.focus})
    metadata = replace(before, focus=focus, new_names=new_names | earlier)
    return replace(tables, _scan=partial(_renamed, tables._scan, new_names), _metadata=metadata)


def with_focus(tables: Tables, players: list[str] | None) -> Tables:
    """The same games, with answers limited to these players' rows, or not limited if None."""
    return Tables(tables._scan, replace(tables._metadata, focus=players))


def with_field(tables: Tables) -> Tables:
    """The same players in focus, with the games that the player filter left out put back."""
    return with_focus(tables._field, tables._metadata.focus) if tables._field else tables


def _filter_flags(selection: Selection, filters: Filters) -> list[str]:
    aliases = [f"{old}={new}" for old, new in (filters.get("aliases") or {}).items()]
    plain = {key: filters.get(key) for key in ("players", "rule_set", "alias_file")}
    dates = {"since": selection.since, "until": selection.until}
    return flags(
        {"player": selection.names, **plain, "tags": selection.tags, **dates, "alias": aliases}
    )


def _of_games(scan: Scan, kept: list[int], table: str) -> pl.LazyFrame:
    return scan(table).filter(pl.col("game").is_in(kept).fill_null(True))


def _joined_to_hands(scan: Scan, more: pl.DataFrame, table: str) -> pl.LazyFrame:
    if table != "hands":
        return scan(table)
    return scan(table).join(more.lazy(), PLAYER_ROUND, "left", maintain_order="left")


def _odd_bombs_together(scan: Scan, table: str) -> pl.LazyFrame:
    if table != "moves":
        return scan(table)
    bomb = pl.col("bomb")
    is_pooled = (bomb == ODD_BOMB_NAME).any() & (pl.col("wilds_used") == 0) & bomb.is_not_null()
    return scan(table).with_columns(
        bomb=pl.when(is_pooled).then(pl.lit(ANY_ODD_BOMB)).otherwise(bomb)
    )


def _renamed(scan: Scan, new_names: dict[str, str], table: str) -> pl.LazyFrame:
    columns = [name for name in NAME_COLUMNS if name in SCHEMAS.get(table, ["player"])]
    return scan(table).with_columns(pl.col(name).replace(new_names) for name in columns)


def audit_summary(tables: Tables) -> Summary:
    """The summary of the audit, including the records that the statistics leave out."""
    games, findings = tables.games, tables.findings.drop_nulls("index")
    statuses = Counter(games["status"])
    left_out = findings.filter(pl.col("game").is_null()).group_by("source", "index").agg("code")
    statuses.update(map(worst_status, left_out["code"]))
    unverified = int((~games["verified"]).sum())
    codes, rule_sets = Counter(findings["code"]), Counter(games["rule_set"])
    return Summary(statuses, codes, rule_sets, unverified, tables.findings["index"].null_count())


def omissions(tables: Tables) -> Iterator[str]:
    """Notes on the games and rounds that the statistics leave out."""
    games, metadata = tables.games, tables._metadata
    if games.is_empty() and metadata.filters:
        yield NOTHING_MATCHES
    if metadata.undated:
        yield undated_note(metadata.undated)
    if duplicates := int((tables.findings["code"] == "duplicate").sum()):
        yield f"Left out {count(duplicates, 'duplicate record')}: each game counts once."
    recorded, scored = (int(games[name].sum()) for name in ("rounds_recorded", "rounds_scored"))
    counted = tables.written.filter("carried").drop_nulls("score")
    written = counted.n_unique(["game", "round"])
    if written and scored:
        yield (
            f"Left out of the verified figures: {written:,} of {count(recorded, 'round')}, with no "
            "moves or with faulty ones. Their scores count in the figures marked as written."
        )
    elif written:
        yield (
            "No round could be verified from its moves. The figures marked as written count the "
            f"scores of {count(written, 'round')}."
        )
    if written:
        yield from _written_score_warnings(tables, counted)
    if recorded > scored + written:
        yield (
            f"Left out {recorded - scored - written:,} of {count(recorded, 'round')}, not scored: "
            "illegal, unfinished, past the game's end, or without moves."
        )
    if recorded > scored and "written" in metadata.missing:
        yield "This export is too old to hold written scores: export the logs again to see them."
    if results := games.filter("finished", rounds_recorded=0).height:
        yield f"The rounds of {count(results, 'game')} are unknown: only the result was written."


def _written_score_warnings(tables: Tables, counted: pl.DataFrame) -> Iterator[str]:
    """Notes on the written scores that are counted but may mislead."""
    mismatches = tables.findings.filter(code="score_mismatch")
    if (wrong := mismatches.join(counted, on=["game", "round"], how="semi")).height:
        running = wrong["slips"].str.contains(RUNNING_TOTALS.slip).any()
        yield (
            f"The written figures include {count(wrong.height, 'round')} that cannot be right: "
            f"{f'probably {RUNNING_TOTALS.message}' if running else 'the audit says why'}."
        )
    known = pl.col("total_after").is_not_null().all().over("game")
    sheets = tables.games.join(tables.written.filter(known), on="game", how="semi")
    if short := sheets.filter(finished=False, rounds_scored=0).height:
        yield (
            f"No winner is known for {count(short, 'game')} that stopped short of the target. "
            "If your games end otherwise, give a target: a number, or none."
        )


def mixtures(tables: Tables) -> dict[str, str]:
    """The unlike games that the tables hold, in words, by the column that tells them apart."""
    games, mixed = tables.games, {}
    if games["player_count"].n_unique() > 1:
        mixed["player_count"] = "two- and three-player games"
    if len(names := games["rule_set"].unique().sort()) > 1:
        mixed["rule_set"] = f"the rule sets {listing(names)}"
    return mixed
