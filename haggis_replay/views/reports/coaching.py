"""The sections that `--coach` adds to a report: loss per decision over time, and the leaks."""

import polars as pl

from haggis_replay.analysis.caveats import NO_MOVES, missing_data
from haggis_replay.analysis.tables.schema import time_column
from haggis_replay.analysis.tables.tables import Tables, metadata_of
from haggis_replay.analysis.topics import COACH_TOPICS
from haggis_replay.views.cells import cells, figures, label
from haggis_replay.views.reports.blocks import Block, Command, Paragraph, Section, Table
from haggis_replay.views.reports.phrases import is_clearly_above, some_of
from haggis_replay.views.reports.topics import plot_of
from haggis_replay.words import count

_LOSSES, _LEAKS = COACH_TOPICS["losses"], COACH_TOPICS["leaks"]
_MOST_LEAKS, _LEAKS_EACH = 6, 2
"""How many leaks to show of one player, and of each of several."""
_FEWEST_MONTHS = 3


def coach_sections(tables: Tables, coached: pl.DataFrame | None) -> list[Block]:
    """The sections on the rows of `coach`, or none if the report is not coached."""
    if coached is None:
        return []
    by_player = _LOSSES.answer_from(coached, tables).drop_nulls("loss_each")
    if by_player.is_empty():
        why = "no hand is known" if tables.games["first_leader"].count() else NO_MOVES
        return [Section(_LOSSES.title, [Paragraph(f"Nothing was coached, as {why}.")])]
    return [_losses_section(tables, coached, by_player), _leaks_section(tables, coached)]


def _losses_section(tables: Tables, coached: pl.DataFrame, by_player: pl.DataFrame) -> Section:
    def table(rows: pl.DataFrame) -> Table:
        return Table(cells(rows.drop("player") if by_player.height == 1 else rows))

    period = _period(tables)
    over_time = _LOSSES.answer_from(coached, tables, ["player", period])
    has_trend = over_time["player"].is_duplicated().any()
    blocks: list[Block] = [Paragraph(_least_loss_sentence(by_player))]
    if tables.games.height > 1:
        blocks.append(Paragraph(_trend_sentence(tables, coached)))
    if has_trend:
        blocks.append(plot_of(f"{_LOSSES.title}, by {period}", _LOSSES.chart, over_time))
    blocks.append(Table(cells(by_player)))
    notes = [_LOSSES.how_to_read, *missing_data(tables, [period])]

    opponents = _LOSSES.answer_from(coached, tables, "player,opponent")
    if tables.games.height > 1 and opponents.height > by_player.height:
        title = "Against each opponent, in two-player games"
        blocks.append(Section(title, [table(opponents)], is_folded=by_player.height > 1))
    if has_trend:
        blocks.append(Section(f"By {period}", [table(over_time)], is_folded=True))
    return Section(_LOSSES.title, [*blocks, Paragraph(" ".join(notes), "soft")])


def _period(tables: Tables) -> str:
    """The key that best shows change over these games."""
    dates = tables.games["date"].drop_nulls()
    if dates.dt.month_start().n_unique() >= _FEWEST_MONTHS:
        return "month"
    if dates.n_unique() > 1:
        return "date"
    return "game" if tables.games.height > 1 else "round"


def _least_loss_sentence(by_player: pl.DataFrame) -> str:
    best, loss = by_player["player"][0], figures(by_player[0], "loss_each")[0]
    if by_player.height == 1:
        return f"{best} lost an estimated {loss} points a decision."
    rivals = range(1, by_player.height)
    is_clear = all(is_clearly_above(by_player[n], by_player[0], "loss_each") for n in rivals)
    verdict = "clearly the least" if is_clear else "the least, but not clearly so"
    return f"{best} lost an estimated {loss} points a decision: {verdict}."


def _trend_sentence(tables: Tables, coached: pl.DataFrame) -> str:
    """Who lost clearly less, or more, in the later half of their games than in the earlier."""
    time = time_column(metadata_of(tables).tags)
    games = tables.games.sort("date", time, "game", nulls_last=True).select("game")
    played = games.join(coached.select("game", "player").unique(), "game", maintain_order="left")
    halves = played.with_columns(is_later=(2 * pl.int_range(pl.len()) >= pl.len()).over("player"))
    answer = _LOSSES.answer_from(
        coached.join(halves, ["game", "player"]), tables, "player,is_later"
    )
    pairs = [p for p in answer.drop_nulls("loss_each").partition_by("player") if p.height == 2]
    if not pairs:
        return "No player has two coached games to compare."
    changes = []
    for side, (high, low) in {"less": (0, 1), "more": (1, 0)}.items():
        changed = [p["player"][0] for p in pairs if is_clearly_above(p[high], p[low], "loss_each")]
        changes += [f"{some_of(changed)} lost clearly {side}"] if changed else []
    verdict = ", and ".join(changes) or "there is no clear change"
    if len(pairs) > 1:
        return f"From the earlier half of each player's games to the later, {verdict}."
    earlier, later = figures(pairs[0], "loss_each")
    first_half = f"the earlier half of {pairs[0]['player'][0]}'s games"
    return f"The loss was {earlier} in {first_half} and {later} in the later: {verdict}."


def _leaks_section(tables: Tables, coached: pl.DataFrame) -> Section:
    every = _LEAKS.answer_from(coached, tables)
    if every.is_empty():
        return Section(_LEAKS.title, [Paragraph("The coach found no error.")])
    worst = every.top_k(1, by="points_lost").row(0, named=True)
    words = (
        f"The largest leak is {worst['player']}'s “{label(worst['theme'], 'theme')}”: "
        f"about {worst['points_lost']:,.0f} points in {count(worst['errors'], 'error')}."
    )
    is_one_player = every["player"].n_unique() == 1
    most = _MOST_LEAKS if is_one_player else _LEAKS_EACH
    shown = every.filter(pl.int_range(pl.len()).over("player") < most)
    figures_only = shown.select("player", "theme", "errors", "points_lost", "worst_loss")
    if is_one_player:
        figures_only = figures_only.drop("player")
    note = _LEAKS.how_to_read
    if shown.height < every.height:
        note += f" {'The' if is_one_player else 'For each player, the'} {most} costliest are shown."
    blocks: list[Block] = [Paragraph(words), plot_of(_LEAKS.title, _LEAKS.chart, figures_only)]
    blocks += [Table(cells(figures_only)), Paragraph(note, "soft")]
    examples = shown.drop_nulls("command").select("player", "theme", "command").iter_rows()
    if commands := [Command(f"{p}, {label(t, 'theme')}", line) for p, t, line in examples]:
        blocks.append(Section("To watch the worst of each", commands, is_folded=True))
    return Section(_LEAKS.title, blocks)
