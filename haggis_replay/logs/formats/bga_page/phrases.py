"""The site's wording and colours, and the messages for pages that cannot be read."""

import re
from collections.abc import Iterable
from functools import lru_cache

TITLE = re.compile(r"Replay (?P<game>.+?) ?# ?(?P<table>[0-9]+)(?: . Board Game Arena)?")
_CLOCK = r"\d(?:[:.]| ?h ?)\d\d"
HEADING = re.compile(rf"Move ([0-9]{{1,9}}) ?: ?((?:.*{_CLOCK}.*)?)")
# The first two headings in any language: the same words around 1 and 2, each with a time.
ANY_HEADING = re.compile(
    rf"(\D{{0,20}}?)([12])(\D{{0,12}}?) ?[:\uff1a] ?.{{0,40}}{_CLOCK}.{{0,16}}"
)
HEADING_WITHOUT_TIME = re.compile(r"\D{0,20}[0-9]{1,9}\D{0,12}[:\uff1a](?: ?[\d./-]{6,10},?)?")
_ANY_TITLE = re.compile(r".{0,30}Haggis.{0,20}# ?[0-9]+")
PLACE = r"([1-9])(?:st|nd|rd|th|\.)"
RANKING = re.compile(rf"^{PLACE}\s(.+)\s\((-?[0-9]+)? ?pts?\)$", re.M)
FOOTER = "Thinking time evolution"
ROUND_START = re.compile(r".+ (?:starts|will start) a new round\.?")
TEAM_PLAY = re.compile(r"\b(?:will start a new round|sends|passes the lead|achieves a slam)\b")

RANK = "(?:10|[2-9JQK])"
_CARDS = rf"(?P<cards>{RANK}(?: ?[-–,] ?{RANK})*)"
ENDS_IN_CARDS = re.compile(rf"\S {RANK}(?:-{RANK})+$")
FEWEST_PLAYS = 3
"""Fewer plays than this, with no other sign of a log, may be notifications."""
_POINTS = "(?P<points>-?[0-9]{1,9}) points?"
# Sentences that end in a name come first, since that name may end like another sentence.
_SENTENCES = {
    "out": rf"<who> goes out and scores {_POINTS} from (?P<count>[0-9][0-9]?) cards? of <other>",
    "play": rf"<who> plays {_CARDS}(?: as an? (?P<ending>set|sequence|bomb))?",
    "trick": rf"<who> wins (?:this|the) trick(?: and scores {_POINTS})?",
    "bomb": rf"<who> scores {_POINTS} as <other> won (?:this|the) trick with a bomb",
    "start": "<who> starts a new round",
    "bet": rf"<who> bets {_POINTS}",
    "payout": rf"<who> scores {_POINTS} from (?:a successful|<other> ?['’]s failed) bet",
    "leftovers": rf"<who> scores {_POINTS} from remaining cards of (?:.+ and )?Haggis",
    "concession": "<who> concedes the game",
    "timeout": r"<who> is out of time, so <other> skips? (?:his/her|his|her|their) turn",
    "abandonment": r"All players (?:\(.*\) )?choo?se to abandon this game",
    "held": rf"(?:<who>|Haggis) ?: {_CARDS}",
    "end": "(?:The end|End) of the game ?: (?:<who> wins ?!|.*)",
}
SCORES = re.compile(rf"(?P<who>.+?) (?:(?:goes out|wins \w+ trick) and )?scores {_POINTS}")
"""The start of any sentence that gives a player points."""
AFTER_NAME = "(?: (?:plays|wins|goes out|scores|bets) | ?: [0-9JQK])"
"""What follows the name in a sentence that holds cards or points."""

SUIT_COLOURS = {(1, 87, 169): "b", (224, 158, 29): "y", (140, 132, 191): "g", (215, 51, 79): "r"}
"""The suit that each colour of a card stands for, by its red, green and blue."""

_OPEN_IT = 'open "View game replay", wait for the list of moves, then'
NO_LOG = (
    'this page holds no game log of Board Game Arena, as happens when it is saved as "HTML only": '
    f'{_OPEN_IT} save it as "Web page, complete" or copy all its text'
)
NO_START = f"this log starts after the game did: {_OPEN_IT} copy all of it, from Move 1"
OTHER_LANGUAGE = (
    "this page is not in English, the only language that is read: set Board Game Arena to English, "
    'open the same game\'s "View game replay", and copy or save it again'
)
NEWEST_FIRST = f"the moves of this log are listed newest first: {_OPEN_IT} copy it as it stands"
FOUR_PLAYERS = (
    "this is a four-player game, which is played in teams by other rules: "
    "give only games of two or three players"
)
THREE_PLAYERS = (
    "three-player pages are untried, so the fault may lie in how this one was read, "
    "and not in the game"
)


def sentence_patterns(names: Iterable[str] | None = None) -> dict[str, re.Pattern[str]]:
    """The pattern of each kind of sentence about these players. With no `names`, about anyone."""
    name = r".*\S" if names is None else "|".join(map(re.escape, names))
    return {
        kind: re.compile(
            re.sub("(?<!P)<(who|other)>", lambda role: f"(?P{role[0]}{name})", phrase) + r"\.?"
        )
        for kind, phrase in _SENTENCES.items()
    }


_ANY_NAME_PATTERNS = sentence_patterns()


def match(text: str, patterns: dict[str, re.Pattern[str]]) -> tuple[str, re.Match[str]] | None:
    """The kind of sentence that a line is, with its match; None if it is not a sentence."""
    for kind, pattern in patterns.items():
        if found := pattern.fullmatch(text):
            return kind, found
    return None


@lru_cache(maxsize=1 << 12)
def match_any(text: str) -> tuple[str, re.Match[str]] | None:
    """`match`, for a sentence about anyone."""
    return match(text, _ANY_NAME_PATTERNS)


@lru_cache(maxsize=1 << 12)
def heading(text: str) -> re.Match[str] | None:
    """Match a move's heading: group 1 is its number, and group 2 its date and time.

    A sentence is never a heading, even if its player's name begins like one.
    """
    found = HEADING.fullmatch(text)
    return found if found and not match(text, _ANY_NAME_PATTERNS) else None


def is_play(text: str) -> bool:
    return " plays " in text and bool(_ANY_NAME_PATTERNS["play"].fullmatch(text))


def is_end(text: str) -> bool:
    found = " of the game" in text and match_any(text)
    return bool(found and found[0] == "end")


def starts_a_foreign_page(text: str) -> bool:
    """Whether a line is the title or the first heading of a page in another language."""
    if heading(text) or match_any(text):
        return False
    first = ANY_HEADING.fullmatch(text)
    return bool(_ANY_TITLE.fullmatch(text) or (first and first[1] and first[2] == "1"))
