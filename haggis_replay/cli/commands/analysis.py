"""The commands that analyse games: `report`, `stats`, `compare`, `find` and `export`."""

import warnings
from collections import ChainMap, defaultdict
from collections.abc import Iterable
from inspect import cleandoc
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

import haggis_replay as hr
from haggis_replay.analysis.topics import COACH_TOPICS, TOPICS
from haggis_replay.cli.exits import finish_audit
from haggis_replay.cli.options import BatchOptions, Format, OutputFormat, Paths
from haggis_replay.cli.output import note, save_page
from haggis_replay.errors import HaggisError, Note, unknown

if TYPE_CHECKING:
    import polars as pl

    from haggis_replay.analysis.topics import Chart
    from haggis_replay.logs.outputs import Output

_TOPICS = ChainMap(COACH_TOPICS, TOPICS)
_GROUPS = {name: name.capitalize() for name in ("players", "bets", "bombs", "points")}
_GROUPS["coach"] = "The coach's verdicts (slow, except from export --coach)"
_FILTER_FLAGS = {"player_count": "--players", "rule_set": "--rule-set"}


def _check_plot_name(path: str | None) -> str | None:
    if path is not None and not path.lower().endswith((".png", ".svg", ".pdf")):
        raise HaggisError(f"{path}: a plot's name must end in .png, .svg or .pdf")
    return path


Plot = Annotated[
    str | None,
    Option(metavar="FILE", callback=_check_plot_name, help="Also save a plot: .png, .svg or .pdf."),
]
By = Annotated[
    list[str] | None,
    Option(metavar="KEY", help="Group by these columns or tags, as in --by player,month."),
]


def report(
    batch: BatchOptions,
    paths: Paths,
    output: Annotated[
        str | None,
        Option(
            "--output", "-o", metavar="FILE", help="Write an HTML page, with plots and a replay."
        ),
    ] = None,
    coach: Annotated[
        bool,
        Option("--coach", help="Add loss per decision over time, and the leaks. This is slow."),
    ] = False,
) -> None:
    """Summarise one game, one player or a whole league.

    The report includes the audit, and has the same exit codes as haggis audit.

    \b
    Examples:
      haggis report sample_logs/two_players.json -o game.html
      haggis report sample_logs/two_players.json sample_logs/three_players.json --player North
      haggis report sample_logs/league
    """
    from haggis_replay.analysis.tables.tables import audit_summary
    from haggis_replay.logs.outputs import Output
    from haggis_replay.views.reports import report_of
    from haggis_replay.views.terminal.console import console, say
    from haggis_replay.views.terminal.report import print_report

    needs = ["moves", "tricks", "hands"]  # all at once, so that the logs are audited only once
    page = None if output is None else Output.page(output, paths)
    if page:
        tables = _load_tables(paths, needs, batch)
    else:  # the printed report has the notes
        with warnings.catch_warnings(action="ignore", category=Note):
            tables = hr.load(paths, preload=needs, **batch)
    coached = hr.coach(tables, jobs=batch["jobs"]) if coach else None
    if page:
        save_page(hr.report_html(tables, coach=False if coached is None else coached), page)
        note(audit_summary(tables))
    else:
        out = console()
        print_report(out, report_of(tables, for_page=False, coached=coached))
        out.print()
        say(out, "For a page with plots and more, add -o report.html.", "dim")
    finish_audit(audit_summary(tables))


def stats(
    batch: BatchOptions,
    topic: Annotated[str, Argument(metavar="TOPIC", help="One of the topics above.")],
    paths: Paths,
    by: By = None,
    output_format: OutputFormat = Format.table,
    plot: Plot = None,
) -> None:
    """Show statistics on one topic, with 95% intervals.

    {topics}

    \b
    Examples:
      haggis stats bets sample_logs/league --by strength_band
      haggis stats points sample_logs/league --players 2 --plot points.png
    """
    from haggis_replay.analysis.grouping import tables_needed
    from haggis_replay.logs.outputs import Output

    if topic not in _TOPICS:
        raise HaggisError(unknown("topic", topic, _TOPICS))
    chosen, keys = _TOPICS[topic], ",".join(by or ())
    plot_file = Output(plot, paths) if plot else None
    tables = _load_tables(paths, [*chosen.needs, *tables_needed(keys)], batch)
    if topic in COACH_TOPICS:
        chosen.answer_from(hr.coach(hr.load([])), tables, keys)  # a bad key fails at once
        coached = hr.coach(tables, jobs=batch["jobs"])
        frame = shown = chosen.answer_from(coached, tables, keys)
    else:
        is_table = output_format == Format.table
        frame = (chosen.answer_to_show if is_table else chosen.answer)(tables, keys)
        shown = chosen.answer_to_show(tables, keys) if plot and not is_table else frame
    _save_plot(plot_file, chosen.chart, shown, chosen.title, tables)
    _print_statistics(tables, frame, output_format)


def _topic_list() -> str:
    """The topics in groups, as paragraphs of help that are not rewrapped."""
    groups = defaultdict[str, list[str]](list)
    for name, topic in sorted(_TOPICS.items(), key=lambda item: bool(item[1].same_as)):
        heading = "Short for another topic with --by" if topic.same_as else _GROUPS[topic.section]
        groups[heading].append(f"  {name:<16}{topic.same_as or topic.title}")
    paragraphs = ("\n".join(["\b", f"{heading}:", *lines]) for heading, lines in groups.items())
    return "\n\n".join(paragraphs)


stats.__doc__ = cleandoc(stats.__doc__ or "").format(topics=_topic_list())


def compare(
    batch: BatchOptions,
    a: Annotated[str, Argument(metavar="A", help="A player.")],
    b: Annotated[str, Argument(metavar="B", help="Another player.")],
    paths: Paths,
    by: By = None,
    output_format: OutputFormat = Format.table,
    plot: Plot = None,
) -> None:
    """Test whether one player is better than another.

    \b
    Example:
      haggis compare gambler bomber sample_logs/league
    """
    from haggis_replay.analysis.compare import CHART, describe_comparison
    from haggis_replay.logs.outputs import Output
    from haggis_replay.views.terminal.console import console, say

    plot_file = Output(plot, paths) if plot else None
    tables = _load_tables(paths, (), batch)
    frame = hr.compare(tables, a, b, by=",".join(by or ()) or None)
    _save_plot(plot_file, CHART, frame, f"{a} against {b}", tables)
    if output_format == Format.table:
        say(console(), describe_comparison(frame, a, b), "bold")
        frame = frame.drop("better", "ahead", "behind", "rounds", "p_value")
    _print_statistics(tables, frame, output_format)


def find(
    batch: BatchOptions,
    paths: Paths,
    bomb: Annotated[
        str | None, Option(metavar="TYPE", help="rainbow, JQ, JK, QK, JQK, suited, 3579 or any.")
    ] = None,
    combination: Annotated[
        str | None,
        Option(
            metavar="KIND",
            help="single, pair, triple, larger_set, set, sequence, wide_sequence, bomb, "
            "exact cards, or bare ranks.",
        ),
    ] = None,
    lost_bet: Annotated[str | None, Option(metavar="SIZE", help="5, 15, 30 or any.")] = None,
    won_bet: Annotated[str | None, Option(metavar="SIZE", help="5, 15, 30 or any.")] = None,
    score_above: Annotated[int | None, Option(metavar="N", help="A round score above N.")] = None,
    output_format: OutputFormat = Format.table,
) -> None:
    """Find bombs, bets, combinations and big scores.

    All the conditions must hold for one player in one round. Each result comes with the
    command that replays it.

    \b
    Examples:
      haggis find sample_logs/league --bomb suited --player bomber
      haggis find sample_logs/league --lost-bet 30
    """
    from haggis_replay.views.terminal.answers import print_answer, print_moments
    from haggis_replay.views.terminal.console import console
    from haggis_replay.words import count

    moments = hr.find(
        _load_tables(paths, ["moves"], batch),
        bomb=bomb,
        combination=combination,
        lost_bet=lost_bet,
        won_bet=won_bet,
        score_above=score_above,
    )
    if output_format == Format.table:
        print_moments(console(), moments)
    else:
        print_answer(console(), moments, output_format)
    note(f"{count(moments.height, 'moment')} found." if moments.height else "No moment matches.")


def export(
    batch: BatchOptions,
    paths: Paths,
    output: Annotated[str, Option("--output", "-o", metavar="DIR", help="The folder to write.")],
    file_format: Annotated[
        str, Option("--format", metavar="parquet|csv", help="Only Parquet can be read back.")
    ] = "parquet",
    chances: Annotated[
        bool, Option("--chances", help="Add each hand's estimated chance of going out first.")
    ] = False,
    coach: Annotated[
        bool, Option("--coach", help="Add the coach's verdict on every decision. This is slow.")
    ] = False,
) -> None:
    """Export the games as tables, in Parquet or CSV.

    stats, compare, find and report read a Parquet export far faster than the logs.

    \b
    Example:
      haggis export sample_logs/league -o league-tables
    """
    rows = hr.export(paths, output, format=file_format, chances=chances, coach=coach, **batch)
    note(f"Wrote {output}. Rows: {', '.join(f'{table} {n:,}' for table, n in rows.items())}.")


def _load_tables(paths: list[str], needs: Iterable[str], batch: BatchOptions) -> "hr.Tables":
    from haggis_replay.analysis.tables.tables import omissions

    tables = hr.load(paths, preload=needs, **batch)
    for omission in omissions(tables):
        note(omission)
    return tables


def _save_plot(
    file: "Output | None", chart: "Chart", frame: "pl.DataFrame", title: str, tables: "hr.Tables"
) -> None:
    if file:
        from haggis_replay.views.charts.answers import draw_answer
        from haggis_replay.views.charts.canvas import save

        save(draw_answer(chart, frame, title, tables), file)
        note(f"Wrote {file}")


def _print_statistics(tables: "hr.Tables", frame: "pl.DataFrame", output_format: Format) -> None:
    from haggis_replay.analysis.caveats import for_display, notes_on, pooled
    from haggis_replay.views.terminal.answers import print_answer
    from haggis_replay.views.terminal.console import console

    for column, what in pooled(tables, frame.columns).items():
        note(f"This pools {what}: see {_FILTER_FLAGS[column]}, or --by {column}.")
    for caveat in notes_on(tables, frame):
        note(caveat)
    if output_format != Format.table:
        print_answer(console(), frame, output_format)
    elif frame.height:
        print_answer(console(), for_display(frame))
