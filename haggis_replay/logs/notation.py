"""Parses cards, readings, bets, numbers and names as people type them, into the clean form."""

import re
import unicodedata
from functools import lru_cache

from haggis_replay.errors import HaggisError, brief
from haggis_replay.rules.cards import CARDS, RANK_NAMES, RANK_NUMBERS, SUITS, WILD_NAMES

_SUIT_SPELLINGS = {"b": "bs♠♤", "y": "yd♦♢", "g": "gc♣♧", "r": "rh♥♡", "o": "o"}
_RANK_SPELLINGS = {name.lower(): name for name in RANK_NUMBERS} | {"t": "10"}
_CARD_SPELLINGS = _RANK_SPELLINGS | {
    typed: rank if rank in WILD_NAMES else rank + suit
    for typed_rank, rank in _RANK_SPELLINGS.items()
    for suit, letters in _SUIT_SPELLINGS.items()
    for letter in letters
    for typed in (typed_rank + letter, letter + typed_rank)
}
CARD_RANKS = {name: RANK_NUMBERS[name.rstrip(SUITS)] for name in [*CARDS, *RANK_NUMBERS]}
"""The rank of each card name in the clean form, with or without a suit."""
_ORDER = {name: place for place, name in enumerate(sorted(CARD_RANKS, key=CARD_RANKS.__getitem__))}
_SEPARATORS = re.compile(r"[\s,\-\u2010-\u2015]+")
_EMOJI_STYLE = dict.fromkeys([0xFE0E, 0xFE0F])
# Invisible characters, apart from those of category Cf: controls, fillers and variation selectors.
_INVISIBLE = re.compile(
    r"[\0-\x08\x0e-\x1f\x7f-\x9f\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f"
    r"\uffa0\U000e0100-\U000e01ef]"
)
_WHOLE_NUMBER = re.compile(r"([+-]?[0-9]{1,30})(?:\.0{1,2})?")
_BET_WORDS = {"no": 0, "none": 0, "little": 15, "small": 15, "big": 30}


def card_names(typed: str) -> list[str]:
    """The clean names of some typed cards, from lowest to highest."""
    try:
        return sorted(typed.split(" "), key=_ORDER.__getitem__)
    except KeyError:
        words = filter(None, _SEPARATORS.split(typed.translate(_EMOJI_STYLE)))
        names = sorted(map(_card, words), key=_ORDER.__getitem__)
    if not names:
        raise HaggisError(f"{brief(typed)} names no cards")
    return names


def _card(word: str) -> str:
    if name := _CARD_SPELLINGS.get(word.lower()):
        return name
    raise HaggisError(
        f"unknown card {brief(word)}: a card is a rank from 2 to 10, with its suit "
        "(b, y, g, r or o) if that is known, or J, Q or K"
    )


@lru_cache(maxsize=1 << 15)
def cards(typed: str) -> str:
    """Typed cards as clean text, from lowest to highest.

    >>> cards("kh, r7-T♠")
    '7r 10b K'
    >>> cards("J 7 7y")
    '7y 7 J'
    """
    return " ".join(card_names(typed))


def hand(typed: str) -> str:
    """A dealt hand, without the J, Q and K that every hand has."""
    names = card_names(typed)
    if names[-1] in WILD_NAMES and names[0] not in WILD_NAMES:
        for wild in set(WILD_NAMES).intersection(names):
            names.remove(wild)
    return " ".join(names)


@lru_cache(maxsize=1 << 10)
def declaration(typed: str) -> str:
    """A typed reading in the clean form: "set", "bomb", or the ends of a sequence.

    >>> declaration("t - q")
    '10-Q'
    """
    word = typed.strip().lower()
    if word in ("set", "bomb"):
        return word
    ends = [_RANK_SPELLINGS.get(end) for end in _SEPARATORS.split(word)]
    if len(ends) != 2 or None in ends:
        raise HaggisError(
            f'unknown reading {brief(typed)}: "as" is "set", "bomb", '
            'or the ends of a sequence, such as "9-J"'
        )
    return "-".join(name for name in RANK_NAMES.values() for end in ends if end == name)


def whole_number(typed: object) -> int:
    """The integer in a value such as 15, 15.0 or "15"."""
    if type(typed) is int or (type(typed) is float and typed.is_integer()):
        return int(typed)
    if isinstance(typed, str) and (found := _WHOLE_NUMBER.fullmatch(_plain_digits(typed))):
        return int(found[1])
    raise HaggisError(f"{brief(typed)} is not a whole number")


def _plain_digits(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().replace("−", "-")


def bet(typed: object) -> int:
    """The points of a bet typed as a number, or as a word such as "big"."""
    if isinstance(typed, str) and typed.strip().lower() in _BET_WORDS:
        return _BET_WORDS[typed.strip().lower()]
    try:
        return whole_number(typed)
    except HaggisError:
        raise HaggisError(f"unknown bet {brief(typed)}: a bet is 0, 5, 15 or 30") from None


def name(typed: str) -> str:
    """A player's name without outer spaces, in Unicode's composed form."""
    return unicodedata.normalize("NFC", typed.strip())


@lru_cache(maxsize=1 << 10)
def name_key(typed: str) -> str:
    """A key to compare names by. It ignores case, outer spaces and invisible characters.

    >>> name_key(" AN\\u200bNA\\ufe0f")
    'anna'
    """
    seen = "".join(c for c in _INVISIBLE.sub("", typed) if unicodedata.category(c) != "Cf") or typed
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", seen).strip().casefold())


def unaccented(text: str) -> str:
    """A text without its accents, to match words however they were typed.

    >>> unaccented("März, août")
    'Marz, aout'
    """
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
