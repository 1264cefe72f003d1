"""The coach's verdicts on the games of some tables: stored in an export, or worked out."""

import polars as pl

from haggis_replay.advice.annotate import Annotator
from haggis_replay.advice.coach import Coach
from haggis_replay.analysis.tables.schema import VERDICTS
from haggis_replay.analysis.tables.tables import Tables, metadata_of, record_of, stored_table
from haggis_replay.batch.selection import Selection
from haggis_replay.batch.workers import Workers
from haggis_replay.logs.options import DEFAULTS


def verdicts(tables: Tables, workers: Workers, *, deep: bool = False) -> pl.DataFrame:
    """The coach's rows for the players in focus, with the tables' names and game numbers."""
    metadata = metadata_of(tables)
    if metadata.has_verdicts and not deep:
        rows = stored_table(tables, VERDICTS).collect()
        return rows.filter(pl.col("player").is_in(metadata.focus)) if metadata.focus else rows

    evaluator = Coach(deep, with_luck=False)
    games = tables.games.drop_nulls("first_leader")  # the others have no moves
    if games.is_empty():
        return Annotator(evaluator, Selection.of()).frame(workers)
    records = [record_of(tables, row) for row in games.iter_rows(named=True)]
    players = {player for record in records for player in record.players}
    selection = Selection.of(player=[name for name in metadata.focus or () if name in players])
    annotator = Annotator.of_logs(evaluator, records, selection, metadata.overrides, DEFAULTS)
    rows = annotator.frame(workers)
    places = games.select("game", "source", "index")[rows["game"] - 1]
    return rows.with_columns(column.cast(rows.schema[column.name]) for column in places)
