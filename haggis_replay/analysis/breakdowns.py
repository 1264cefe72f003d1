"""How each group's rows divide among the values of one column."""

import polars as pl

from haggis_replay.analysis.estimates import rate
from haggis_replay.analysis.groups import answer, keyed
from haggis_replay.analysis.tables.tables import Tables


def breakdown(
    tables: Tables, rows: pl.LazyFrame, groups: list[str], part: str, counted: str
) -> pl.DataFrame:
    groups = [key for key in groups if key != part]
    keys, whole = [*groups, part], pl.col(counted).sum()
    counts = keyed(tables, rows, keys).group_by(keys).agg(pl.len().alias(counted))
    counts = counts.with_columns(out_of=whole.over(groups) if groups else whole)
    return answer(counts.with_columns(rate("share", counted, "out_of")), keys)
