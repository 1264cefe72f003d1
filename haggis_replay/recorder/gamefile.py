"""The file that a game is recorded in."""

import datetime
import re
from itertools import islice

from haggis_replay.errors import HaggisError, LogError
from haggis_replay.logs import limits
from haggis_replay.logs.jsontext.lines import JsonOrigin
from haggis_replay.logs.notation import name_key
from haggis_replay.logs.outputs import Output
from haggis_replay.logs.pieces import pieces
from haggis_replay.logs.reader import read
from haggis_replay.logs.records import Game
from haggis_replay.logs.typed import read_players, read_rules, read_target
from haggis_replay.logs.writer import game_text
from haggis_replay.play.game import Overrides
from haggis_replay.recorder.book import Book
from haggis_replay.rules.rulesets import rule_set
from haggis_replay.rules.standing import SHORT_GAME

_ARCHIVES = (b"\x1f\x8b", b"PK")


class GameFile:
    def __init__(self, name: str) -> None:
        self.name, self._output = name, Output.resumed(name)
        if not name.lower().endswith((".json", ".jsonl")):
            advice = ": resume a copy from haggis convert" if self.has_game else ""
            raise HaggisError(
                f"{name} is left alone, as a log's name ends in .json or .jsonl{advice}"
            )

    @property
    def has_game(self) -> bool:
        return self._output.path.exists() and self._output.path.stat().st_size > 0

    def start(self, players: str, rules: str | None, target: str | None) -> Book:
        now = datetime.datetime.now()
        game = Game(
            id=f"{self._output.path.stem}-{now:%Y%m%d-%H%M%S}",
            date=now.date(),
            time=f"{now:%H:%M}",
            players=read_players(players.split(",")),
            rules=read_rules(rules or "basic"),
            target=read_target(target or SHORT_GAME),
        )
        self.save(book := Book(game))
        return book

    def resume(self, players: str | None, rules: str | None, target: str | None) -> Book:
        """Any terms that are given must be the file's own."""
        game, given = self._read(), Overrides.of(rules, target)
        own_rules, own_players = rule_set(game.rules), ",".join(game.players)
        if (
            list(map(name_key, (players or own_players).split(",")))
            != list(map(name_key, own_players.split(",")))
            or given.rules not in (None, own_rules)
            or given.target not in (None, game.target or SHORT_GAME)
        ):
            terms = f"{own_players}, rules {own_rules.name}, target {game.target or SHORT_GAME}"
            raise HaggisError(f"{self.name} already holds another game ({terms}): name a new file")
        return Book(game)

    def save(self, book: Book) -> None:
        text = game_text(book.game, [page.text for page in book.pages])
        if self.name.lower().endswith(".jsonl"):
            text = re.sub(r"\n *", "", text.replace(",\n", ", \n")) + "\n"
        if len(content := text.encode()) > limits.MAX_BYTES:
            raise HaggisError(f"{self.name} would be {limits.TOO_LARGE}")
        with self._output.replacing() as file:
            file.write(content)

    def _read(self) -> Game:
        """Only a plain log can be saved again with nothing lost."""
        path, advice = self._output.path, "resume a copy from haggis convert"
        if len(list(islice(pieces(path), 2))) > 1:
            raise HaggisError(f"{self.name} holds several games: record each in a file of its own")
        game = read(path)
        if not isinstance(game.origin, JsonOrigin) or path.read_bytes().startswith(_ARCHIVES):
            raise LogError(f"{self.name} is no plain haggis-log/1, and is left alone: {advice}")
        if game.origin.lost:
            raise LogError(f"saving {self.name} would lose {game.origin.lost}: {advice}")
        return game
