"""A hint for people."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import polars as pl
from rich.console import Console
from rich.text import Text

from haggis_replay.advice.annotate import Survey
from haggis_replay.advice.coach import COLUMNS, LUCK_COLUMNS, CoachedGame, frame_of
from haggis_replay.advice.hint import Hint
from haggis_replay.advice.review import mark_of
from haggis_replay.analysis.losses import coach_command, cost_by_player, leaks, losses
from haggis_replay.logs.origin import place
from haggis_replay.logs.records import Game, move_words
from haggis_replay.play.board import Board
from haggis_replay.play.position import Seat
from haggis_replay.replays.annotations import Lesson, costliest, spoken
from haggis_replay.replays.links import replay_command
from haggis_replay.replays.timeline import replay
from haggis_replay.views import captions
from haggis_replay.views.cells import cells
from haggis_replay.views.terminal import cards
from haggis_replay.views.terminal.answers import print_answer
from haggis_replay.views.terminal.console import Grid, say
from haggis_replay.views.terminal.plain import print_hands
from haggis_replay.views.text import clean
from haggis_replay.words import about, count, listing

_SHOWN = 10


def print_moment(out: Console, board: Board, player: str) -> None:
    made = board._run.moves_made
    when = f"after move {len(made)} ({move_words(made[-1])})" if made else "at the deal"
    hand = " ".join(board.hand(player) or ()) or "no cards"
    say(out, f"Round {board.position.round}, {when}. {player} holds {hand}.")


def print_hint(out: Console, hint: Hint, show_all: bool) -> None:
    if hint.bets:
        best = hint.bets[0]
        advice = f"Bet {best.move.bet}" if best.move.bet else "Do not bet"
        say(
            out,
            f"{advice}: this hand goes out first {about(best.out_first)} of the time.",
            "bold",
        )
    sure = next((option for option in hint.moves if option.possible == 1), None)
    if sure:
        top = hint.moves[0]
        otherwise = "" if top is sure else f", if the suits allow it. With any suits: {sure.words}"
        say(out, f"Best for {hint.player}: {top.words}{otherwise}", "bold")
    listed = [o for n, o in enumerate(hint.moves) if show_all or n < _SHOWN or o is sure]
    shown = hint._replace(moves=listed)
    rows = pl.DataFrame([*shown._replace(moves=[]).rows(), *shown._replace(bets=[]).rows()])
    rows = rows.rename({"out_first": "out_first_rate", "possible": "possible_share"})
    headings = {"value": "margin", "out_first_rate": "out first", "possible_share": "suits allow"}
    if (rows["possible_share"] == 1).all():
        rows = rows.drop("possible_share")
    out.print()
    out.print(Grid(cells(rows, headings)))
    out.print()
    if hidden := len(hint.moves) - len(shown.moves):
        say(out, f"--all lists {count(hidden, 'more move')}.", "dim")
    unbet = " Moves are valued with no bet." if hint.bets and hint.moves else ""
    say(out, f"Margins for the round are the expert's estimates.{unbet}", "dim")


# FROM-DOCSTRING The coach's findings for people.

_COSTLIEST = 5
_SHARES = ("margin", "deal", "play", "rest")


class _Case(NamedTuple):
    lesson: Lesson
    game: CoachedGame


@dataclass
class _Digest:
    """What is kept of each game, so that a batch is never all in memory."""

    first: CoachedGame | None = None
    games: int = 0
    lacks_suits: bool = False
    wins: Counter[str] = field(default_factory=Counter)
    cases: list[_Case] = field(default_factory=list)
    rows: list[pl.DataFrame] = field(default_factory=list)
    luck: list[pl.DataFrame] = field(default_factory=list)

    def add(self, game: CoachedGame) -> None:
        self.first, self.games = self.first or game, self.games + 1
        self.lacks_suits |= any(o.possible < 1 for x in game.lessons for o in x.options)
        self.wins.update([game.audit.winner] if game.audit.winner else [])
        cases = [*self.cases, *(_Case(lesson, game) for lesson in costliest(game.lessons))]
        self.cases = sorted(cases, key=lambda case: case.lesson.gravity, reverse=True)[:_COSTLIEST]
        self.rows.append(frame_of([game.rows()], COLUMNS))
        self.luck.append(frame_of([game.luck_rows()], LUCK_COLUMNS))


def print_coaching(
    out: Console, games: Iterable[CoachedGame], options: Mapping[str, object]
) -> None:
    """`options` are those that `replay` needs to see the games as the coach did."""
    digest = _Digest()
    for game in games:
        digest.add(game)
    if not digest.first:
        return
    rows, luck, alone = pl.concat(digest.rows), pl.concat(digest.luck), digest.games == 1
    for sentence in digest.first.story() if alone else _season(digest, rows, luck):
        say(out, sentence, "bold")
    _heading(out, "Costliest decisions" if digest.cases else "No decision cost much.")
    for rank, case in enumerate(digest.cases, 1):
        _print_case(out, rank, case, alone, options)
    lost = losses(rows)
    intervals = ", with 95% intervals" if lost["loss_each_low"].count() else ""
    _heading(out, f"Points lost for each unforced decision{intervals}")
    out.print(Grid(cells(lost)))
    _print_luck(out, luck, alone)
    _print_leaks(out, leaks(rows, options=options), alone)
    out.print()
    say(out, "Values are the expert's estimates, on what each player could see.", "dim")
    for advice in _next_steps(digest, rows):
        say(out, advice, "dim")


def _next_steps(digest: _Digest, rows: pl.DataFrame) -> Iterator[str]:
    if digest.lacks_suits:
        yield "Unknown suits were sampled, and may excuse errors. A saved page has the real ones."
    if rows["player"].n_unique() > 1:
        yield "For your own decisions alone, add --player NAME."
    if digest.games == 1:
        yield "To step through the game with the coach, add -o coach.html."


def _season(digest: _Digest, rows: pl.DataFrame, luck: pl.DataFrame) -> list[str]:
    wins = [f"{player} won {won:,}" for player, won in digest.wins.most_common(3)]
    sentences = [f"Of {count(digest.games, 'game')}, {listing(wins or ['none had a winner'])}."]
    if luck.height:
        deal, play = (luck[share].abs().sum() / luck.height for share in ("deal", "play"))
        sentences.append(
            f"In an average round the deal moved the margin by about {deal:.0f} points, "
            f"and the play by about {play:.0f}."
        )
    for worst in leaks(rows).sort("points_lost").tail(1).iter_rows(named=True):
        sentences.append(
            f"The largest leak is {worst['player']}'s “{_words(worst['theme'])}”: "
            f"about {worst['points_lost']:,.0f} points in {count(worst['errors'], 'decision')}."
        )
    return sentences


def _print_case(
    out: Console, rank: int, case: _Case, alone: bool, options: Mapping[str, object]
) -> None:
    lesson, game = case
    origin, played, best = game.chosen.game.origin, lesson.played, lesson.best
    where = origin.source, origin.index, lesson.round, lesson.move
    steps = replay(game.chosen.game, rules=game.audit.rules, pov=lesson.player)
    position = steps.at(lesson.round, lesson.before).position
    at = place("", None, *where[2:]) if alone else place(*where)
    what = f"{lesson.grade}, {_words(lesson.theme or '')}, about {lesson.loss:.0f} points"
    out.print()
    say(out, f"{rank}. {lesson.player}, {at}: {what}", "bold")
    for seat in sorted(position.seats, key=lambda seat: seat.player != lesson.player):
        hand = cards.hand(seat) if seat.player == lesson.player else _as_others_see(seat)
        _indented(out, f"{clean(seat.player)}: ", hand, f", bet {seat.bet}" if seat.bet else "")
    if last := next((action for action in reversed(position.trick) if action.cards), None):
        _indented(out, f"To beat: {clean(last.player)}'s ", cards.action(last))
    lead = " on the lead" if lesson.kind == "play" and not last else ""
    _indented(
        out,
        f"Chose{lead}: {spoken(played.words)} ({played.value:+z.0f}). ",
        Text(f"Better: {spoken(best.words)} ({best.value:+z.0f}).", "green"),
    )
    _indented(out, lesson.reason or "")
    if command := coach_command(*where, options):
        say(out, f"   {command}", "cyan")


def _as_others_see(seat: Seat) -> Text:
    parts = [Text(count(seat.hidden, "hidden card"))] if seat.hidden else []
    if seat.wilds:
        parts.append(cards.cards(seat.wilds))
    return Text(" and ").join(parts or [Text("out")])


def _print_luck(out: Console, luck: pl.DataFrame, alone: bool) -> None:
    if luck.is_empty():
        return
    sums = luck.group_by("player", maintain_order=True).agg(
        pl.len().alias("rounds"), pl.col(_SHARES).sum()
    )
    if alone:
        _heading(out, "Luck and play: each margin is deal + play + rest")
        if luck["player"].n_unique() == 2 and luck["margin"].sum() == 0:  # each mirrors the other
            sums = sums.sort("margin").head(1)
            luck = luck.filter(pl.col("player") == sums["player"].item())
        rounds = luck.sort("player", "round").select("player", pl.col("round").cast(str), *_SHARES)
        totals = sums.select("player", pl.lit("all").alias("round"), *_SHARES)
        parts = [rounds, totals] if rounds.height > totals.height else [rounds]
        sums = pl.concat(parts).sort("player", maintain_order=True)
    else:
        _heading(out, "Luck and play, in points a round: each margin is deal + play + rest")
        sums = sums.with_columns(pl.col(_SHARES) / pl.col("rounds")).sort("play", descending=True)
    out.print(Grid(cells(sums)))


def _print_leaks(out: Console, themes: pl.DataFrame, alone: bool) -> None:
    for (player,), own in themes.group_by("player", maintain_order=True):
        _heading(out, f"{player}'s leaks")
        for leak in own.iter_rows(named=True):
            size = f"about {leak['points_lost']:,.0f} points in {count(leak['errors'], 'decision')}"
            worst = f"{spoken(leak['played_move'])}, where {spoken(leak['best_move'])} is better"
            at = f", at round {leak['round']}, move {leak['move']}" if alone else ""
            _indented(out, Text(_words(leak["theme"]), "bold"), f": {size}. Worst{at}: {worst}.")
            if leak["command"] and not alone:
                say(out, f"      {leak['command']}", "cyan")


def _words(theme: str) -> str:
    return theme.replace("_", " ")


def _heading(out: Console, text: str) -> None:
    out.print()
    say(out, text, "bold")


def _indented(out: Console, *parts: str | Text) -> None:
    out.print(Text.assemble("   ", *parts), soft_wrap=True)


# FROM-DOCSTRING A review for people.

_COSTLIEST = 5


def print_review(
    out: Console, reviewed: pl.DataFrame, games: Survey, options: Mapping[str, Any]
) -> None:
    """`options` are those that `replay` needs to see the games as the review did."""
    rounds = count(reviewed.select("game", "round").n_unique(), "round")
    unsolved = reviewed["cost"].null_count()
    left = f"; {unsolved:,} unsolved" if unsolved else ""
    say(out, f"{count(reviewed.height, 'decision')} in {rounds}{left}", "bold")
    if reviewed.is_empty():
        return
    print_answer(out, cost_by_player(reviewed))
    sampled = reviewed["verdict"].is_in(["mistake", "hindsight"]).any()
    worst = reviewed.filter(verdict="mistake" if sampled else "unchecked")
    out.print()
    if worst.is_empty():
        say(out, "No mistakes were found.")
    else:
        say(out, f"Costliest {'mistakes' if sampled else 'decisions, none sampled'}", "bold")
    worst = worst.sort("cost", descending=True, maintain_order=True).head(_COSTLIEST)
    for rank, row in enumerate(worst.iter_rows(named=True), 1):
        _print_decision(out, rank, row, games[row["game"]].game, options)


def _print_decision(
    out: Console, rank: int, row: dict[str, Any], game: Game, options: Mapping[str, Any]
) -> None:
    where = row["source"], row["index"], row["round"], row["move"]
    replayed = replay(game, rules=options["rules"], target=options["target"])
    before = replayed.at(row["round"], row["move"] - 1)
    last = next((action for action in reversed(before.position.trick) if action.cards), None)
    facing = f"facing {last}" if last else "on the lead"
    out.print()
    say(out, f"{rank}. {place(*where)}", "bold")
    print_hands(out, before)
    chose = f"{row['player']}, {facing}, chose {row['played_move']}."
    for line in (chose, *captions.mark_lines(mark_of(row))):
        say(out, f"      {line}")
    say(out, f"      {replay_command(*where, options)} --review", "cyan")
