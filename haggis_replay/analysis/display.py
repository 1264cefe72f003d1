"""An answer as people should see it. Programs get fixed columns, and counts of 0."""

import polars as pl

_VERIFIED = {
    "written_points": ("rounds", "rounds_won", "points", "per_round"),
    "written_made": ("made", "won", "rate"),
    "written_margin": ("rounds", "a_per_round", "b_per_round", "margin"),
}
"""By a column that marks an answer as having both kinds: its verified ones, the count first."""


def for_people(answer: pl.DataFrame) -> pl.DataFrame:
    """A verified figure is null where nothing was verified, and a kind that is all null is cut."""
    for mark, verified in _VERIFIED.items():
        if mark not in answer.columns:
            continue
        columns = [column for column in verified if column in answer.columns]
        if verified[0] in columns:
            answer = answer.with_columns(pl.when(pl.col(verified[0]) > 0).then(pl.col(columns)))
        written = [column for column in answer.columns if column.startswith("written_")]
        unknown = [c for c in (*columns, *written) if answer[c].is_null().all()]
        figures = [column for column in unknown if not column.endswith(("_low", "_high"))]
        cut = [figure + end for figure in figures for end in ("", "_low", "_high")]
        return answer.drop(cut, strict=False)
    return answer
