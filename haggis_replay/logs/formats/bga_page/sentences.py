"""Parses the lines of a game's log into sentences, and finds the players' names."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from haggis_replay.errors import brief
from haggis_replay.logs.formats.bga_page import phrases
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.formats.bga_page.phrases import RANK
from haggis_replay.logs.formats.bga_page.timestamps import is_timestamp
from haggis_replay.logs.origin import Malformed
from haggis_replay.rules.cards import HAGGIS_SIZE

_MOST_WRAPPED_LINES = 6
_PLAYER = "\0"
"""Replaces each player's name in an unknown line, since names may look like cards."""
_CARDS_OR_POINTS = re.compile(
    rf"(?<![\w/.:-]){RANK}(?:(?: ?[-–] ?|, ?){RANK})+(?![\w/:]|-\d)|\bplays? {RANK}\b"
    rf"|(?i:\d ?(?:points?|pts?)\b|\bscores? \d)"
    # After a name, a single rank is a card, unless it is a length of time.
    rf"|{_PLAYER}.*[ :]{RANK}(?![\w/%]|[.:,]\d| ?(?:s|sec|mn|min|h|hour|day|week|month)[a-z]*\b)"
)


@dataclass(slots=True)
class Sentence:
    """One line of the log, parsed."""

    kind: str
    """Which of the site's phrases it is, such as "play" or "bet"."""
    line: Line
    move: int | None
    """The number of the heading above it."""
    empty_headings: int
    """How many headings with no lines came just before it. Each is probably a pass."""
    who: str
    other: str
    """The second player that it names, if any."""
    points: int
    count: int
    """How many cards the other player holds when one goes out."""
    ending: str | None
    """The word after "as a", at the end of a play."""
    ranks: tuple[str, ...]
    colours: list[str | None]
    """One for each rank."""
    cards: list[str] = field(default_factory=list)
    """The ranks with their suits, if known. Set once the whole game's colours are seen."""

    @property
    def spot(self) -> str | None:
        return spot(self.move)

    def error(self, why: str) -> Malformed:
        return Malformed(f"{quoted(self.line)} {why}", line=self.line.number, spot=self.spot)


def spot(move: int | None) -> str | None:
    return None if move is None else f"the site's move {move}"


def unwrapped(log: Sequence[Line], ranked: Sequence[str]) -> list[Line]:
    """The log with each sentence on one line again, where an e-mail wrapped it over several."""
    known = [None if phrases.heading(line.text) else phrases.match_any(line.text) for line in log]
    names = {found["who"] for _, found in filter(None, known) if found.groupdict().get("who")}
    patterns = phrases.sentence_patterns(names.union(ranked))
    may_continue = [
        not (k or phrases.heading(line.text)) for k, line in zip(known, log, strict=True)
    ]
    lines, at = [], 0
    while at < len(log):
        line, size = log[at], 1
        for end in range(at + 1, min(at + _MOST_WRAPPED_LINES, len(log))):
            if not may_continue[end]:
                break
            # A line may be wrapped after a hyphen, in a play or a name.
            text = re.sub(r"(?<=\w-)\n", "", "\n".join(each.text for each in log[at : end + 1]))
            text = text.replace("\n", " ")
            if (whole := phrases.match(text, patterns)) and (whole[0] != "end" or whole[1]["who"]):
                colours = tuple(c for each in log[at : end + 1] for c in each.colours)
                line, size = Line(line.number, text, colours), end + 1 - at
        lines.append(line)
        at += size
    return lines


def find_players(log: Sequence[Line], ranked: Sequence[str]) -> list[str]:
    """The players, in the order first named. `ranked` are those in the page's ranking, if any."""
    named: Counter[str] = Counter()
    seats = len(ranked)
    for line in log:
        kind, found = phrases.match_any(line.text) or ("", None)
        if found and kind != "held":
            named.update(filter(None, map(found.groupdict().get, ("who", "other"))))
        elif found and not seats and found["who"] == "Haggis" and not named["Haggis"]:
            size = len(re.findall(RANK, found["cards"]))
            seats = 2 if size == HAGGIS_SIZE[2] else 0
    if named.keys() <= set(ranked):
        return list(dict.fromkeys([*named, *ranked]))
    # With more names than seats, the rarest come from lines that only look like sentences.
    commonest = dict(named.most_common(seats or None))
    return [name for name in named if name in commonest]


def read_sentences(log: Sequence[Line], players: Sequence[str]) -> Iterator[Sentence]:
    """The sentences of a log. Unknown lines are skipped, unless they hold cards or points."""
    names = sorted(players, key=len, reverse=True)
    patterns = phrases.sentence_patterns(names)
    any_name = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
    move, headings = None, 0
    for line in log:
        if known := phrases.match(line.text, patterns):
            yield _sentence(*known, line, move, max(headings - 1, 0))
            headings = 0
        elif heading := phrases.heading(line.text):
            move, headings = int(heading[1]), headings + 1
        elif why := _why_not_skipped(line, any_name.sub(_PLAYER, line.text)):
            raise Malformed(why, line=line.number, spot=spot(move))


def _why_not_skipped(line: Line, nameless: str) -> str | None:
    """Why an unknown line makes the game unreadable; None if it can be skipped."""
    if _PLAYER in nameless and phrases.TEAM_PLAY.search(nameless):
        return phrases.FOUR_PLAYERS
    if _CARDS_OR_POINTS.search(nameless) and not (nameless[0].isdigit() and is_timestamp(nameless)):
        return (
            f"{quoted(line)} holds cards or points, and is no known sentence about these "
            "players: copy the page again, in English and unchanged"
        )
    return None


def quoted(line: Line) -> str:
    return f'the line "{line.text}"' if len(line.text) <= 200 else f"the line {brief(line.text)}"


def _sentence(
    kind: str, found: re.Match[str], line: Line, move: int | None, empty_headings: int
) -> Sentence:
    parts = found.groupdict()
    ranks = re.findall(RANK, parts.get("cards") or "")
    # Take the colours from the end of the line, since digits in a name have colours too.
    remaining = list(line.colours)
    colours = [remaining.pop() if remaining and r.isdigit() else None for r in reversed(ranks)]
    return Sentence(
        kind=kind,
        line=line,
        move=move,
        empty_headings=empty_headings,
        who=parts.get("who") or "",
        other=parts.get("other") or "",
        points=int(parts.get("points") or 0),
        count=int(parts.get("count") or 0),
        ending=parts.get("ending"),
        ranks=tuple(ranks),
        colours=colours[::-1],
    )
