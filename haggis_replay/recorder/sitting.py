"""Applies each typed line to the game, refuses what is illegal, and saves."""

import datetime
from copy import deepcopy
from pathlib import Path

from msgspec.structs import replace

from haggis_replay.audits.examiner import audit
from haggis_replay.audits.findings import STATUS_OF_CODE, Finding
from haggis_replay.errors import HaggisError, LogError
from haggis_replay.logs import limits, scanning
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.reader import read
from haggis_replay.logs.records import Game, Round
from haggis_replay.logs.typed import read_figure, read_players, read_rules, read_target
from haggis_replay.logs.writer import write
from haggis_replay.play.overrides import Overrides
from haggis_replay.play.words import move_words
from haggis_replay.recorder.entries import named, read_move, split_name
from haggis_replay.recorder.turns import last_run, next_turn
from haggis_replay.replays.picker import several_games
from haggis_replay.replays.steps import Step
from haggis_replay.replays.timeline import last_step
from haggis_replay.rules.game import SHORT_GAME
from haggis_replay.rules.rulesets import rule_set

_AFTER_FORCE = "Its later moves go unchecked and it is not scored: end it with scores or next."


class Recorder:
    def __init__(self, path: Path, game: Game) -> None:
        self.path, self.game = path, game
        self._earlier: list[tuple[Game, str]] = []
        """The game before each line of this sitting, and the line."""
        self._refused: tuple[str | None, str] | None = None

    @classmethod
    def start(cls, path: Path, players: str, rules: str | None, target: str | None) -> "Recorder":
        now = datetime.datetime.now()
        game = Game(
            id=f"{path.stem}-{now:%Y%m%d-%H%M%S}",
            date=now.date(),
            players=read_players(players.split(",")),
            rules=read_rules(rules or "basic"),
            target=read_target(target or SHORT_GAME),
            rounds=[],
        )
        write(game, path)
        return cls(path, game)

    @classmethod
    def resume(
        cls, path: Path, players: str | None, rules: str | None, target: str | None
    ) -> "Recorder":
        """Any terms that are given must be the file's own."""
        if several_games(str(path)):
            raise HaggisError(f"{path} holds several games: record each in a file of its own")
        game, text, given = read(path), path.read_bytes(), Overrides.of(rules, target)
        if (game.bga_table and b'"bga_table"' not in text) or scanning.without_slack(text) != text:
            raise LogError(f"saving would lose some of {path}: resume a copy from haggis convert")
        own_rules, own_players = rule_set(game.rules), ",".join(game.players)
        if (
            list(map(name_key, (players or own_players).split(",")))
            != list(map(name_key, own_players.split(",")))
            or given.rules not in (None, own_rules)
            or given.target not in (None, game.target or SHORT_GAME)
        ):
            terms = f"{own_players}, rules {own_rules.name}, target {game.target or SHORT_GAME}"
            raise HaggisError(f"{path} already holds another game ({terms}): name a new file")
        return cls(path, game)

    @property
    def prompt(self) -> str:
        turn = next_turn(self.game)
        return "game over" if turn.game_over else f"round {turn.round}: {turn.player} {turn.task}"

    def enter(self, line: str) -> Step | str:
        """Act on a line. Return the step that it made, or a word on what it did."""
        player, text = split_name(line, self.game.players)
        word, _, rest = text.partition(" ")
        if text.lower() == "undo":
            return self._undo()
        forced = word.lower() == "force"
        if forced and rest:
            named_after, text = split_name(rest, self.game.players)
            player = named_after or player
        elif forced and self._refused:
            player, text = self._refused
        elif forced:
            raise HaggisError("there is no refused move to force")
        game = deepcopy(self.game)
        outcome = _apply(game, player, text)
        breach = next(iter(_breaches(game) - _breaches(self.game)), None)
        if breach and not forced:
            self._refused = player, text
            raise HaggisError(f"{breach.message}. If it really happened, type force.")
        self._earlier.append((self.game, text))
        self._commit(game)
        run = last_run(game)
        if run and run.illegal and not outcome:
            return (
                f"Kept, so the round is illegal. {_AFTER_FORCE}" if breach else "Kept, unchecked."
            )
        return outcome or last_step(game)

    def _undo(self) -> str:
        game, what = self._earlier.pop() if self._earlier else _without_last_entry(self.game)
        self._commit(game)
        return f"Undone: {what}"

    def _commit(self, game: Game) -> None:
        write(game, self.path)
        self.game, self._refused = game, None


def _breaches(game: Game) -> set[Finding]:
    return {f for f in audit(game).findings if STATUS_OF_CODE[f.code] == "illegal"}


def _apply(game: Game, player: str | None, text: str) -> str | None:
    """Change the game. Unless the line was a move, say what was done."""
    if text.startswith("#"):
        subject = game.rounds[-1].moves[-1] if game.rounds and game.rounds[-1].moves else game
        subject.comment = f"{subject.comment or ''} {text[1:].strip()}".strip() or None
        return "Noted."
    word, _, rest = text.partition(" ")
    match word.lower():
        case "scores" | "score":
            return _note_scores(game, rest)
        case "concede" | "concedes":
            if game.conceded:
                raise HaggisError(f"{game.conceded} has conceded already")
            game.conceded = named(rest, game.players) if rest else player or next_turn(game).player
            return f"{game.conceded} concedes."
        case "next" if not rest:
            game.rounds.append(Round(moves=[]))
            return f"Round {len(game.rounds)} starts."
    _add_move(game, player, text)
    return None


def _add_move(game: Game, player: str | None, text: str) -> None:
    if game.conceded:
        raise HaggisError(f"{game.conceded} has conceded: undo that to go on")
    turn, run = next_turn(game), last_run(game)
    move = read_move(text, player or turn.player, game.players)
    if move.give and run and run.state.tricks:
        move.player = player or game.players[run.state.tricks[-1].winner]
    elif turn.round > len(game.rounds):
        game.rounds.append(Round())
    moves = game.rounds[-1].moves = [*(game.rounds[-1].moves or ()), move]
    if len(moves) > limits.MAX_MOVES or len(game.rounds) > limits.MAX_ROUNDS:
        raise HaggisError("the log is at its limit of moves or rounds")


def _note_scores(game: Game, typed: str) -> str:
    figures, run = typed.replace(",", " ").split(), last_run(game)
    if len(figures) != len(game.players):
        raise HaggisError(f"scores takes one number for each of {', '.join(game.players)}")
    if run is None:
        raise HaggisError("no round has been played yet")
    next_has_begun = run.stops_early and len(game.rounds) > 1 and not game.rounds[-2].scores
    number = len(game.rounds) - next_has_begun
    game.rounds[number - 1].scores = dict(zip(game.players, map(read_figure, figures), strict=True))
    result = audit(game)
    for finding in result.findings:
        if (finding.code, finding.round) == ("score_mismatch", number):
            slips = [f"Likely cause: {slip.message}." for slip in finding.diagnosis]
            return "\n".join([f"Round {number} differs. {finding.message}", *slips])
    checked = result.rounds[number - 1].scores
    return f"Round {number}: the scores {'agree' if checked else 'are noted, unchecked'}."


def _without_last_entry(resumed: Game) -> tuple[Game, str]:
    """After a resume the order of typing is unknown, so take what comes last in the file."""
    game = deepcopy(resumed)
    if game.conceded:
        return replace(game, conceded=None), f"{game.conceded} concedes"
    if not game.rounds:
        raise HaggisError("there is nothing to undo")
    last, what = game.rounds[-1], f"round {len(game.rounds)}"
    if last.scores:
        last.scores, what = {}, f"the scores of {what}"
    elif last.moves and last.moves[-1].comment:
        last.moves[-1].comment, what = None, f"# {last.moves[-1].comment}"
    elif last.moves:
        what = move_words(last.moves.pop())
    if not last.moves and not (last.hands and resumed.rounds[-1].moves):
        game.rounds.pop()
    return game, what
