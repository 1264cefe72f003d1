"""Prints a hint, and the summary of coached or reviewed games."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import polars as pl
from rich.console import Console
from rich.text import Text

from haggis_replay.advice.annotate import AnnotatedGame, Annotator, frame_of
from haggis_replay.advice.coach import LUCK_COLUMNS, Coach, luck_rows
from haggis_replay.analysis.questions.losses import cost_by_player, leaks, losses
from haggis_replay.batch.workers import Workers
from haggis_replay.logs.origin import place
from haggis_replay.logs.records import move_words
from haggis_replay.play.board import Board, run_of
from haggis_replay.play.position import Seat
from haggis_replay.replays.annotations import Annotation, Choice, choice_name
from haggis_replay.replays.lines import line_words
from haggis_replay.replays.links import replay_command
from haggis_replay.replays.steps import round_steps
from haggis_replay.views import annotations
from haggis_replay.views.cells import Cells, cells
from haggis_replay.views.terminal import board
from haggis_replay.views.terminal.console import Grid, say
from haggis_replay.views.terminal.plain import sampled_hands
from haggis_replay.views.text import clean
from haggis_replay.words import about, count, listing

if TYPE_CHECKING:
    from haggis_replay.advice.hint import Hint

_MOVES_SHOWN = 10
_ERRORS_SHOWN = 5
_LUCK_PARTS = ("margin", "play", "deal", "rest")


def print_moment(out: Console, table: Board, player: str) -> None:
    """Say which move of a log a hint is for, and what the player holds."""
    made = run_of(table).moves_made
    when = f"after move {len(made)} ({move_words(made[-1])})" if made else "at the deal"
    hand = " ".join(table.hand(player) or ()) or "no cards"
    say(out, f"Round {table.position.round}, {when}. {player} holds {hand}.")


def print_hint(out: Console, hint: "Hint", show_all: bool) -> None:
    """Print the best bet and move, and a table of the options."""
    if hint.bets:
        best = hint.bets[0]
        advice = "Do not bet" if best.words == "bet 0" else best.words.capitalize()
        chance = f"this hand goes out first {about(best.out_first)} of the time"
        say(out, f"{advice}: {chance}.", "bold")
    sure = next((option for option in hint.moves if option.possible == 1), None)
    if sure:
        top = hint.moves[0]
        otherwise = "" if top is sure else f", if the suits allow it. With any suits: {sure.words}"
        say(out, f"Best for {hint.player}: {top.words}{otherwise}", "bold")
    if hint.by_chance:
        say(out, annotations.NEAR_THE_TARGET)
    listed = [o for n, o in enumerate(hint.moves) if show_all or n < _MOVES_SHOWN or o is sure]
    out.print()
    out.print(Grid(_option_cells([*hint.bets, *listed], hint.by_chance)))
    out.print()
    if hidden := len(hint.moves) - len(listed):
        say(out, f"--all lists {count(hidden, 'more move')}.", "dim")
    unbet = " Moves are valued with no bet." if hint.bets and hint.moves else ""
    say(out, f"{annotations.MARGIN_EXPLAINED}{unbet}", "dim")
    say(out, annotations.BASES_EXPLAINED, "dim")


def _option_cells(options: list[Choice], by_chance: bool) -> Cells:
    headings = annotations.headings(by_chance)
    rows = [[option.words, *annotations.figures(option, by_chance)] for option in options]
    if any(option.possible < 1 for option in options):
        headings.append("suits allow")
        rows = [[*row, f"{each.possible:.0%}"] for row, each in zip(rows, options, strict=True)]
    return Cells(headings, [heading not in ("option", "basis") for heading in headings], rows)


@dataclass
class _Summary:
    """What is kept of each game, so that a batch is never all in memory."""

    annotator: Annotator
    first: AnnotatedGame | None = None
    games: int = 0
    lacks_suits: bool = False
    wins: Counter[str] = field(default_factory=Counter)
    worst: list[tuple[Annotation, AnnotatedGame]] = field(default_factory=list)
    rows: list[pl.DataFrame] = field(default_factory=list)
    luck: list[pl.DataFrame] = field(default_factory=list)

    def add(self, game: AnnotatedGame) -> None:
        self.first, self.games = self.first or game, self.games + 1
        self.lacks_suits |= any(o.possible < 1 for a in game.annotations for o in a.options)
        self.wins.update(filter(None, [game.audited.audit.winner]))
        self.worst += [(a, game) for a in game.annotations if a.is_error or a.grade == "unchecked"]
        self.worst.sort(key=lambda pair: pair[0].gravity, reverse=True)
        del self.worst[_ERRORS_SHOWN:]
        self.rows.append(frame_of([self.annotator.rows(game)], self.annotator.columns))
        self.luck.append(frame_of([luck_rows(game)], LUCK_COLUMNS))


def print_annotated(
    out: Console, annotator: Annotator, workers: Workers, options: Mapping[str, object]
) -> None:
    """Evaluate the games, and print their costliest decisions and each player's totals.

    `options` are those that `haggis replay` needs to read the games in the same way.
    """
    summary, evaluator = _Summary(annotator), annotator.evaluator
    for game in annotator.games(workers):
        if game.rounds:
            summary.add(game)
    if not summary.first:
        say(out, _nothing_reviewed(annotator), "bold")
        return
    rows, luck, one_game = pl.concat(summary.rows), pl.concat(summary.luck), summary.games == 1
    is_coach = isinstance(evaluator, Coach)
    if not is_coach:
        say(out, _review_opening(rows), "bold")
    else:
        for line in evaluator.story(summary.first) if one_game else _season(summary, rows, luck):
            say(out, line, "bold")
    _heading(out, "Costliest decisions" if summary.worst else "No mistakes were found.")
    for rank, (annotation, game) in enumerate(summary.worst, 1):
        _print_decision(out, rank, annotation, game, one_game, {**options, evaluator.name: True})
    if rows.height:
        _print_losses(out, losses(rows) if is_coach else cost_by_player(rows))
    if is_coach:
        _print_luck(out, luck, one_game)
        _print_leaks(out, leaks(rows, options=options), one_game)
    out.print()
    for line in _coach_footnotes(summary, rows) if is_coach else [annotations.EXACT]:
        say(out, line, "dim")


def _nothing_reviewed(annotator: Annotator) -> str:
    if not annotator.game_count:
        return "There is nothing to review."
    return (
        "There is nothing to review: that needs the moves of two players, both hands and their "
        "suits. Try haggis coach, which needs only one hand, with or without suits."
    )


def _review_opening(rows: pl.DataFrame) -> str:
    rounds, unsolved = rows.select("game", "round").n_unique(), rows["cost"].null_count()
    left = f"; {unsolved:,} unsolved" if unsolved else ""
    return f"{count(rows.height, 'decision')} in {count(rounds, 'round')}{left}"


def _season(summary: _Summary, rows: pl.DataFrame, luck: pl.DataFrame) -> Iterator[str]:
    """The coach's opening sentences about several games."""
    wins = [f"{player} won {won:,}" for player, won in summary.wins.most_common(3)]
    yield f"Of {count(summary.games, 'game')}, {listing(wins or ['none had a winner'])}."
    if luck.height:
        deal, play = (luck[part].abs().sum() / luck.height for part in ("deal", "play"))
        yield (
            f"In an average round the errors moved the margin by about {play:.0f} points, "
            f"and the deal by about {deal:.0f}."
        )
    for worst in leaks(rows).sort("points_lost").tail(1).iter_rows(named=True):
        yield (
            f"The largest leak is {worst['player']}'s “{annotations.theme_words(worst['theme'])}”: "
            f"about {worst['points_lost']:,.0f} points in {count(worst['errors'], 'decision')}."
        )


def _coach_footnotes(summary: _Summary, rows: pl.DataFrame) -> Iterator[str]:
    yield annotations.ESTIMATES
    yield annotations.BASES_EXPLAINED
    if summary.lacks_suits:
        yield "Unknown suits were sampled. A saved page has the real ones."
    if rows["player"].n_unique() > 1:
        yield "For your own decisions alone, add --player NAME."
    if summary.games == 1:
        yield "To step through the game with the coach, add -o coach.html."


def _print_decision(
    out: Console,
    rank: int,
    annotation: Annotation,
    game: AnnotatedGame,
    one_game: bool,
    options: Mapping[str, object],
) -> None:
    """Print the position before a costly move, the move, the better one and the reason."""
    origin, played, best = game.audited.game.origin, annotation.played, annotation.best
    where = origin.source, origin.index, annotation.round, annotation.move
    at = place("", None, *where[2:]) if one_game else place(*where)
    theme, loss = annotations.theme_words(annotation.theme), annotations.loss_words(annotation)
    what = ", ".join(filter(None, [annotation.grade, theme, loss]))
    _heading(out, f"{rank}. {annotation.player}, {at}: {what}")
    steps = round_steps(game.audited.rounds[annotation.round - 1], annotation.round)
    position = steps[annotation.before].position
    if not annotation.solution:  # a review sees every hand, and the coach only one
        position = position.seen_by(annotation.player)
    for seat in sorted(position.seats, key=lambda seat: seat.player != annotation.player):
        hand = board.hand(seat) if position.pov in (None, seat.player) else _as_others_see(seat)
        _indented(out, f"{clean(seat.player)}: ", hand, f", bet {seat.bet}" if seat.bet else "")
    if last := next((action for action in reversed(position.trick) if action.cards), None):
        _indented(out, f"To beat: {clean(last.player)}'s ", board.action(last))
    lead = " on the lead" if annotation.kind == "play" and not last else ""
    _indented(
        out,
        f"Chose{lead}: {_valued(played, annotation)}. ",
        Text(f"Better: {_valued(best, annotation)}.", "green"),
    )
    for reason in annotations.reasons(annotation):
        _indented(out, clean(reason))
    if annotation.lines:
        _indented(out, sampled_hands(annotation.lines.best))
        for title, line in zip(annotations.line_titles(annotation), annotation.lines, strict=True):
            _indented(out, Text(f"{title}: ", "bold"), clean(line_words(line)))
    if origin.source not in ("", "-"):
        say(out, f"   {replay_command(*where, options)}", "cyan")


def _valued(choice: Choice, annotation: Annotation) -> str:
    """A move with its margin, the basis of that, and near the target its chance of winning."""
    if annotation.solution:
        return f"{choice.name} ({choice.value:+z.0f})"
    facts = [f"{choice.value:+z.0f}", annotations.BASES[choice.basis]]
    if annotation.by_chance and choice.win_chance is not None:
        facts.insert(0, f"chance of winning {about(choice.win_chance)}")
    return f"{choice.name} ({', '.join(facts)})"


def _print_losses(out: Console, by_player: pl.DataFrame) -> None:
    has_intervals = by_player.select("^.*_low$").to_series().count()
    intervals = ", with 95% intervals" if has_intervals else ""
    _heading(out, f"Points lost for each unforced decision{intervals}")
    out.print(Grid(cells(by_player)))


def _as_others_see(seat: Seat) -> Text:
    parts = [Text(count(seat.hidden, "hidden card"))] if seat.hidden else []
    if seat.wilds:
        parts.append(board.cards(seat.wilds))
    return Text(" and ").join(parts or [Text("out")])


def _print_luck(out: Console, luck: pl.DataFrame, one_game: bool) -> None:
    if luck.is_empty():
        return
    sums = luck.group_by("player", maintain_order=True).agg(
        pl.len().alias("rounds"), pl.col(_LUCK_PARTS).sum()
    )
    if one_game:
        _heading(out, "Each margin, as errors + deal + unexplained")
        if luck["player"].n_unique() == 2 and luck["margin"].sum() == 0:  # each mirrors the other
            sums = sums.sort("margin").head(1)
            luck = luck.filter(pl.col("player") == sums["player"].item())
        rounds = luck.sort("player", "round").select(
            "player", pl.col("round").cast(str), *_LUCK_PARTS
        )
        totals = sums.select("player", pl.lit("all").alias("round"), *_LUCK_PARTS)
        parts = [rounds, totals] if rounds.height > totals.height else [rounds]
        sums = pl.concat(parts).sort("player", maintain_order=True)
    else:
        _heading(out, "The margin in an average round, as errors + deal + unexplained")
        sums = sums.with_columns(pl.col(_LUCK_PARTS) / pl.col("rounds")).sort(
            "play", descending=True
        )
    out.print(Grid(cells(sums, {"play": "errors", "rest": "unexplained"})))


def _print_leaks(out: Console, themes: pl.DataFrame, one_game: bool) -> None:
    for (player,), own in themes.group_by("player", maintain_order=True):
        _heading(out, f"{player}'s leaks")
        for leak in own.iter_rows(named=True):
            size = f"about {leak['points_lost']:,.0f} points in {count(leak['errors'], 'decision')}"
            played, best = choice_name(leak["played_move"]), choice_name(leak["best_move"])
            worst = f"{played}, where {best} is better"
            at = f", at round {leak['round']}, move {leak['move']}" if one_game else ""
            _indented(
                out,
                Text(annotations.theme_words(leak["theme"]), "bold"),
                f": {size}. Worst{at}: {worst}.",
            )
            if leak["command"] and not one_game:
                say(out, f"      {leak['command']}", "cyan")


def _heading(out: Console, text: str) -> None:
    out.print()
    say(out, text, "bold")


def _indented(out: Console, *parts: str | Text) -> None:
    out.print(Text.assemble("   ", *parts), soft_wrap=True)
