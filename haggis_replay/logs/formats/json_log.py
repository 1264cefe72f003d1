"""The JSON format `haggis-log/1`: one game, a list of games, or one game on each line.

Board Game Arena's archive logs are JSON too, and may share a file with such games. The text is
split and parsed as UTF-8 bytes, which is what msgspec and the scanner in `jsontext` are fastest on.
"""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec

from haggis_replay.errors import brief
from haggis_replay.logs import jsontext, limits
from haggis_replay.logs.decoding import NOT_TEXT, require_decoded
from haggis_replay.logs.files import LogFile, whole
from haggis_replay.logs.formats import Part, bga_archive
from haggis_replay.logs.formats.bga_archive import is_bga, is_packet
from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.logs.options import ReadOptions
from haggis_replay.logs.origin import FieldPath, Malformed
from haggis_replay.logs.paths import Suffixes
from haggis_replay.logs.records import Game, from_clean_json, from_document, to_document

DESCRIPTION = "a JSON log"
SUFFIXES = Suffixes(always=(".json", ".jsonl"), if_game=(".txt", ".log"))

_OPENING = re.compile(rb"\{(?!\\rtf)|\[\s*+[\[\]{/]|\[?\s*+\Z")
_GAME_KEYS = (r'"players"\s*:\s*\[', r'"(?:rounds|totals)"\s*:')
_WHOLE_GAME_LINE = re.compile(rb'^\{(?=.*"players")(?=.*"(?:rounds|totals)").*\}\s*$', re.I | re.M)
_COMMENTS = "its comments"
_FIRST_ITEM_BYTES = 1 << 20
_LARGE, _HUGE = 1 << 18, 1 << 22
_MOST_DEPARTURES = 5


def recognise(file: LogFile) -> Iterable[Part] | None:
    if file.is_zip or (file.optional and not _mentions_a_game(file.start)):
        return None
    head = _utf8(file.start)
    start = jsontext.content_start(head)
    is_markup = head.lstrip().startswith(b"<") and file.suffix != ".jsonl"
    if (
        _OPENING.match(head, start)
        or (file.suffix in SUFFIXES.always and head[start] in b"[\"'")
        or (not is_markup and _WHOLE_GAME_LINE.search(head))
    ):
        as_lines = _holds_lines(head, file.suffix == ".jsonl")
        return _parts(file, as_lines, _COMMENTS if jsontext.has_comments(head) else None)
    return None


def read(part: Part, options: ReadOptions) -> Game:
    origin = jsontext.JsonOrigin(part.data, part.line or 1)
    try:
        if len(part.data) > _LARGE:
            _check_lengths(part.data)
        game = from_clean_json(part.data)
        if game is None:
            document = _parse(part.data)
            if is_bga(document):
                return bga_archive.game_of(document)
            game = from_document(document, date_orders=options.date_orders)
            origin.remarks = game.origin.remarks
    except Malformed as error:
        if error.line:
            error.line += (part.line or 1) - 1
        elif error.path or part.line != 1:
            error.line = origin.line_of(error.path)
        raise
    game.origin = origin
    return game


def departures(part: Part, game: Game) -> list[tuple[str, FieldPath]]:
    """The first few places where a readable game is not in the clean form, for `--strict`."""
    try:
        typed = json.loads(part.data)
    except ValueError:
        return [("the file is not in the clean form: it is not plain JSON", ())]
    if is_bga(typed):
        return [("this is a Board Game Arena log, not haggis-log/1", ())]
    found = list(islice(_differences(typed, to_document(game), ()), _MOST_DEPARTURES))
    if part.unclean:
        found.insert(0, (f"the file is not in the clean form: {part.unclean}", ()))
    return found


# Splitting a file into games


def _utf8(text: str) -> bytes:
    """Text as UTF-8. What could not be decoded stays invalid, to be refused with its game."""
    return text.encode(errors="surrogatepass")


def _mentions_a_game(start: str) -> bool:
    return '"newRound"' in start or all(re.search(key, start, re.I) for key in _GAME_KEYS)


def _parts(file: LogFile, as_lines: bool, lost: str | None) -> Iterator[Part]:
    if as_lines:
        found = _line_games(map(_utf8, file.blocks()))
    else:
        found = _document_games(whole(map(_utf8, file.blocks()), limits.TOO_LARGE))
    for data, line, _, own_unclean, own_lost in found:
        try:
            if len(data) > limits.MAX_BYTES:
                raise Malformed(limits.TOO_LARGE)
            if not data.isascii():
                require_decoded(data.decode(errors="surrogatepass"), file.options.encoding)
        except Malformed as error:
            yield Part(b"", (line or 1) + (error.line or 1) - 1, error.reason)
        else:
            yield Part(data, line, None, _unclean(file, as_lines) or own_unclean, lost or own_lost)


def _unclean(file: LogFile, as_lines: bool) -> str | None:
    """How the file's encoding, line ends or layout differ from the clean form, if they do."""
    if file.decoder.encoding.name not in ("ascii", "utf_8"):
        return "it is not UTF-8"
    if file.decoder.encoding.has_bom:
        return "it starts with a byte order mark"
    if file.decoder.has_carriage_returns:
        return "its lines do not end in a plain line feed"
    if as_lines and file.suffix == ".json":
        return "it holds one game a line, which belongs in a .jsonl file"
    if not as_lines and file.suffix == ".jsonl":
        return "it is a .jsonl file that does not hold one game a line"
    return None


def _holds_lines(head: bytes, named_as_lines: bool) -> bool:
    """Whether a file with this start is JSON Lines, even if its first line is broken."""
    first, _, rest = head[jsontext.content_start(head) :].partition(b"\n")
    if jsontext.content_start(rest) == len(rest):
        return named_as_lines and first.startswith(b"{")
    if jsontext.is_whole_value(first):
        return named_as_lines or rest[jsontext.content_start(rest) :].startswith((b"{", b"["))
    return not first.startswith(b"[") and bool(_WHOLE_GAME_LINE.search(rest))


def _line_games(blocks: Iterable[bytes]) -> Iterator[Part]:
    previous, lost = 0, None
    for line, typed in _lines(blocks):
        data = typed
        if not (typed[:1] == b"{" and typed[-1:] == b"}") and len(typed) <= limits.MAX_BYTES:
            data = jsontext.blank_comments_and_commas(typed).strip().removesuffix(b",")
            lost = _COMMENTS if jsontext.has_comments(typed) else lost
        if data:
            untidy = line != previous + 1 or data != typed
            unclean = "it has blank lines, comments or commas" if untidy else None
            yield Part(data, line, None, unclean, lost)
            previous = line


def _lines(blocks: Iterable[bytes]) -> Iterator[tuple[int, bytes]]:
    """Each line with its number. A line over the size limit is cut off just past the limit."""
    number, started, size = 1, list[bytes](), 0
    for block in blocks:
        if block.isspace() and not any(started):
            number += block.count(b"\n")
            continue
        lines = block.split(b"\n")
        for ending in lines[:-1]:
            line = b"".join([*started, ending]).removeprefix(BOM_UTF8)  # files joined end to end
            yield number, line if size > limits.MAX_BYTES else line.strip()
            number, started, size = number + 1, [], 0
        if size <= limits.MAX_BYTES:
            started.append(lines[-1])
            size += len(lines[-1])
    if last := b"".join(started):
        yield number, last if size > limits.MAX_BYTES else last.strip()


def _lists_packets(head: bytes) -> bool:
    """Whether a list is one Board Game Arena log, and not several games."""
    try:
        if b'"channel"' not in head:
            return False
        return is_packet(jsontext.parse(next(jsontext.list_items(head))))
    except (Malformed, StopIteration, UnicodeError):
        return False


def _document_games(text: bytes) -> Iterator[Part]:
    start = jsontext.content_start(text)
    is_list = text[start : start + 1] == b"[" and b"{" in text
    if not is_list or _lists_packets(text[:_FIRST_ITEM_BYTES]):
        yield Part(text, 1)
        return
    items: Iterable[bytes]
    unclean = lost = None
    try:
        items = map(bytes, msgspec.json.decode(text, type=list[msgspec.Raw]))
    except (msgspec.DecodeError, RecursionError):
        items, unclean = jsontext.list_items(text), "it is not plain JSON"
        lost = _COMMENTS if jsontext.has_comments(text) else None
    line, counted, searched = 1, 0, start + 1
    for item in items:
        position = max(counted, text.find(item, searched))
        line += text.count(b"\n", counted, position)
        counted, searched = position, position + len(item)
        yield Part(item, line, None, unclean, lost)


# Reading one game


def _parse(data: bytes) -> object:
    if jsontext.content_start(data) == len(data):
        raise Malformed("the file is empty")
    if b"\0" in data[:1000]:
        raise Malformed(NOT_TEXT)
    document = jsontext.parse(data)
    if document == []:
        raise Malformed("the list holds no games")
    return document


class _Skipped(msgspec.Struct, gc=False):
    pass


class _RoundOutline(msgspec.Struct, gc=False):
    moves: list[_Skipped] | None = None


class _GameOutline(msgspec.Struct):
    rounds: list[_RoundOutline]


def _outline(data: bytes) -> list[_RoundOutline] | None:
    """A game's rounds with empty moves, to count them. None if the JSON is not that simple."""
    try:
        return msgspec.json.decode(data, type=_GameOutline).rounds
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        return None


def _check_lengths(data: bytes) -> None:
    """Refuse an overlong game before its moves take up any memory."""
    rounds = _outline(data)
    if rounds is None and len(data) > _HUGE:
        rounds = _outline(jsontext.blank_comments_and_commas(data).lower())
    if len(rounds or ()) > limits.MAX_ROUNDS:
        raise Malformed(limits.TOO_MANY_ROUNDS, ("rounds",))
    for index, outline in enumerate(rounds or ()):
        if len(outline.moves or ()) > limits.MAX_MOVES:
            raise Malformed(limits.TOO_MANY_MOVES, ("rounds", index))


# Comparing a game with its clean form


def _differences(typed: Any, clean: Any, path: FieldPath) -> Iterator[tuple[str, FieldPath]]:
    if isinstance(typed, dict) and isinstance(clean, dict):
        for key, value in typed.items():
            if key in clean:
                yield from _differences(value, clean[key], (*path, key))
            elif value != {}:
                written = f"{json.dumps(key)}: {brief(value) if value else json.dumps(value)}"
                yield f"the clean form has no {written}", (*path, key.strip().lower())
    elif isinstance(typed, list) and isinstance(clean, list):
        for index, pair in enumerate(zip(typed, clean, strict=True)):
            yield from _differences(*pair, (*path, index))
    elif (type(typed), typed) != (type(clean), clean) and not _are_cards_in_rank_order(typed, path):
        yield f"the clean form of {brief(typed)} is {brief(clean)}", path


def _are_cards_in_rank_order(typed: Any, path: FieldPath) -> bool:
    """Whether a value is clean cards: any order within a rank, and a hand may list its wilds."""
    if not isinstance(typed, str) or not (path[-1] in ("play", "haggis") or "hands" in path):
        return False
    names = typed.split(" ")
    ranks = [CARD_RANKS[name] for name in names if name in CARD_RANKS]
    return len(ranks) == len(names) and ranks == sorted(ranks)
