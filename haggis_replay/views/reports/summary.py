"""A league in a few sentences, which claim no more than the intervals allow."""

from collections.abc import Callable

import polars as pl

from haggis_replay.analysis.tables.tables import Tables
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.rules.scoring import SOURCES
from haggis_replay.views.cells import figures
from haggis_replay.views.headings import label
from haggis_replay.views.reports.phrases import is_clearly_above, sentence, table_size, wins
from haggis_replay.words import count, listing


def leader(standings: pl.DataFrame) -> str:
    ranked = standings.filter(pl.col("decided") > 0)
    if ranked.is_empty():
        return "No game has a winner."
    top = ranked.row(0, named=True)
    level = ranked.filter(games_won=top["games_won"], decided=top["decided"])["player"]
    if len(level) > 1:
        who = listing(level) if len(level) <= 3 else count(len(level), "player")
        return f"{who} share the top, each with {wins(top | {'games': top['decided']})}."
    if ranked.height > 1 and is_clearly_above(ranked, ranked[1:], "win_rate"):
        return f"{top['player']} is top with {wins(top)}: clearly the best win rate."
    return f"{top['player']} is top with {wins(top)}, but is not clearly the best."


def sentences(tables: Tables) -> dict[str, str | None]:
    """By topic. None where there is nothing to say."""

    def by_size(topic: str, clause: Callable[[pl.DataFrame], str], *keys: str) -> str | None:
        frame = TOPICS[topic].question(tables, by=["player_count", *keys])
        parts = frame.partition_by("player_count", as_dict=True)
        clauses = [f"with {table_size(size)}, {clause(rows)}" for (size,), rows in parts.items()]
        return sentence("; ".join(clauses)) if clauses else None

    return {
        "Bets": by_size("bet-value", _bets) or by_size("bets", _written_bets),
        "Bombs": by_size("bombs", _bombs),
        "Points": by_size("points", _points, "source"),
    }


def _bets(row: pl.DataFrame) -> str:
    low, high = row["per_bet_low"][0], row["per_bet_high"][0]
    worth = "it is not clear that betting paid"
    if low is not None and low > 0:
        worth = "betting paid"
    elif high is not None and high < 0:
        worth = "betting lost points"
    return f"{_out_of(row, 'rate', 'made', 'bet')} succeeded, and {worth}"


def _written_bets(row: pl.DataFrame) -> str:
    return f"{_out_of(row, 'written_rate', 'written_made', 'written bet')} succeeded"


def _bombs(row: pl.DataFrame) -> str:
    return f"{_out_of(row, 'rate', 'played', 'bomb')} won the trick"


def _points(sources: pl.DataFrame) -> str:
    verified = sources.filter(pl.col("source").is_in(SOURCES))
    ranked = (verified if verified.height else sources).sort(
        "points", descending=True, maintain_order=True
    )
    names = [label(source, "source") for source in ranked["source"][:2]]
    shares = figures(ranked[:2], "share")
    where = "" if verified.height else "in the itemised rounds "
    # A source that is seldom or never scored has no interval, and is no rival.
    rivals = pl.concat([ranked[1], ranked[2:].drop_nulls("share_high")])
    if is_clearly_above(ranked, rivals, "share"):
        return f"{where}{names[0]} gave the most points, {shares[0]} of all"
    both = map(" gave ".join, zip(names, shares, strict=True))
    return f"{where}no source of points clearly led: {listing(both)}"


def _out_of(row: pl.DataFrame, rate: str, trials: str, noun: str) -> str:
    return f"{figures(row, rate)[0]} of {count(row[trials][0], noun)}"
