"""Turns bytes into text. Nothing else in the package decodes a user's file."""

import codecs
import io
import json
import math
from typing import NamedTuple

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.origin import Malformed

ADVICE = "name its encoding, such as cp1250, with --encoding (in Python, encoding=)"
NOT_TEXT = "this is not a text file, so it is no log"
_GUESS = "cp1252"


class Encoding(NamedTuple):
    """The encoding that some bytes were found to have."""

    name: str
    has_bom: bool = False
    guessed: bool = False
    """True if the bytes are not Unicode and no encoding was given."""


def detect(data: bytes, given: str | None = None) -> Encoding:
    """The encoding of some bytes: Unicode if they are that, else `given` or Windows-1252.

    Bytes that fit none of these count as damaged UTF-8, so only the damaged game is refused.

    >>> detect("Niccolò".encode(), "cp1250").name, detect("Niccolò".encode("cp1252")).guessed
    ('utf_8', True)
    """
    if (unmarked := json.detect_encoding(data)) in ("utf-16-le", "utf-16-be"):
        return Encoding(unmarked)  # with no byte order mark, charset-normalizer confuses the two
    if data.isascii() and not given:  # nothing to decide, so most files are spared the import
        return Encoding("ascii")
    from charset_normalizer import from_bytes

    # The library ranks encodings by how natural a sample looks, and names and suit symbols look
    # unnatural. With a tiny sample and no threshold, it only asks which encoding fits the bytes.
    match = from_bytes(
        data,
        cp_isolation=["ascii", "utf_8", "utf_16", "utf_32", given or _GUESS],
        steps=1,
        chunk_size=2,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        return Encoding("utf_8")
    return Encoding(match.encoding, match.bom, not given and match.encoding == _GUESS)


class Decoder:
    """Decodes a file one block at a time, without its byte order mark and with `\\n` line ends.

    The first block that is not plain ASCII decides the encoding, so a block must not end in the
    middle of a character. Damaged bytes are kept as surrogates, for `require_decoded` to find.
    """

    def __init__(self, given: str | None = None) -> None:
        self.given, self.encoding = given, Encoding("ascii")
        self._line_ends = io.IncrementalNewlineDecoder(None, translate=True)

    @property
    def has_carriage_returns(self) -> bool:
        return self._line_ends.newlines not in (None, "\n")

    def decode(self, block: bytes, *, final: bool) -> str:
        if self.encoding.name == "ascii":
            self.encoding = detect(block, self.given)
            codec = "utf_8_sig" if self.encoding.name == "utf_8" else self.encoding.name
            self._decoder = codecs.getincrementaldecoder(codec)("surrogateescape")
        try:
            return self._line_ends.decode(self._decoder.decode(block, final), final)
        except UnicodeError:
            name = self.encoding.name.upper().replace("_", "-")
            raise Malformed(f"is damaged, or is not {name} text throughout") from None


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of some bytes. `encoding` applies only if they are not Unicode.

    >>> decode("Łucja\\r\\n".encode("cp1250"), "cp1250")
    'Łucja\\n'
    """
    return require_decoded(Decoder(encoding).decode(data, final=True), encoding)


def require_decoded(text: str, given: str | None) -> str:
    """Return the text, or raise `Malformed` at the first line that could not be decoded."""
    try:
        text.encode()
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        if given:
            raise Malformed(f"the text is neither UTF-8 nor {given}", line=line) from None
        reason = f"the text is not UTF-8, UTF-16 or Windows-1252: {ADVICE}"
        raise Malformed(reason, line=line) from None
    return text


def require_known(encoding: str) -> None:
    """Raise a `HaggisError` if Python has no text encoding of this name."""
    try:
        "a".encode(encoding)
    except (LookupError, ValueError, TypeError):
        raise HaggisError(
            f"unknown encoding {brief(encoding)}: give one such as cp1250, shift_jis or mac_roman"
        ) from None
