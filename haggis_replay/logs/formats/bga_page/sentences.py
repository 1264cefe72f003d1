"""What each line of a game's log says."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from haggis_replay.errors import brief
from haggis_replay.logs.formats.bga_page import phrases
from haggis_replay.logs.formats.bga_page.lines import Line
from haggis_replay.logs.formats.bga_page.phrases import RANK
from haggis_replay.logs.formats.bga_page.stamps import STAMP
from haggis_replay.logs.origin import Malformed
from haggis_replay.rules.cards import HAGGIS_SIZE

_PLAYER = "\0"
_CARDS_OR_POINTS = re.compile(
    rf"(?<![\w/.:-]){RANK}(?:(?: ?[-–] ?|, ?){RANK})+(?![\w/:]|-\d)|\bplays? {RANK}\b"
    rf"|(?i:\d ?(?:points?|pts?)\b|\bscores? \d)"
    # A lone rank is a card beside a name, unless it counts time.
    rf"|{_PLAYER}.*[ :]{RANK}(?![\w/%]|[.:,]\d| ?(?:s|sec|mn|min|h|hour|day|week|month)[a-z]*\b)"
)


@dataclass(slots=True)
class Sentence:
    kind: str
    line: Line
    move: int | None
    """The number of the heading above it."""
    silences: int
    """How many headings with nothing under them came just before it."""
    who: str
    other: str
    points: int
    count: int
    ending: str | None
    ranks: list[str]
    colours: list[str | None]
    """One for each rank."""
    cards: list[str] = field(default_factory=list)

    @property
    def spot(self) -> str | None:
        return spot(self.move)

    def refused(self, why: str) -> Malformed:
        return Malformed(f"{quoted(self.line)} {why}", line=self.line.number, spot=self.spot)


def spot(move: int | None) -> str | None:
    return None if move is None else f"the site's move {move}"


def players_in(log: Sequence[Line], ranked: Sequence[str]) -> list[str]:
    """Whom the sentences name, in that order. `ranked` is the page's own list, if it has one."""
    named: Counter[str] = Counter()
    seats = len(ranked)
    for line in log:
        kind, found = phrases.match(line.text, phrases.OF_ANYONE) or ("", None)
        if found and kind != "held":
            named.update(filter(None, map(found.groupdict().get, ("who", "other"))))
        elif found and not seats and found["who"] == "Haggis" and not named["Haggis"]:
            size = len(re.findall(RANK, found["cards"]))
            seats = 2 if size == HAGGIS_SIZE[2] else 0
    if named.keys() <= set(ranked):
        return list(dict.fromkeys([*named, *ranked]))
    # Past the number of seats, the rarest names come from lines that only look like sentences.
    commonest = dict(named.most_common(seats or None))
    return [name for name in named if name in commonest]


def sentences(log: Sequence[Line], players: Sequence[str]) -> Iterator[Sentence]:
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
        elif why := _objection(line, any_name.sub(_PLAYER, line.text)):
            raise Malformed(why, line=line.number, spot=spot(move))


def _objection(line: Line, nameless: str) -> str | None:
    """Why an unknown line cannot be skipped."""
    if _PLAYER in nameless and phrases.TEAM_PLAY.search(nameless):
        return phrases.FOUR_PLAYERS
    if _CARDS_OR_POINTS.search(nameless) and not (
        nameless[0].isdigit() and STAMP.fullmatch(nameless)
    ):
        return (
            f"{quoted(line)} holds cards or points, and is no known sentence about these "
            "players: copy the page again, in English and unchanged"
        )
    return None


def quoted(line: Line) -> str:
    return f'the line "{line.text}"' if len(line.text) <= 200 else f"the line {brief(line.text)}"


def _sentence(
    kind: str, found: re.Match[str], line: Line, move: int | None, silences: int
) -> Sentence:
    parts = found.groupdict()
    ranks = re.findall(RANK, parts.get("cards") or "")
    # The cards end the line, so theirs are the last colours, whatever digits a name has.
    remaining = list(line.colours)
    colours = [remaining.pop() if remaining and r.isdigit() else None for r in reversed(ranks)]
    return Sentence(
        kind=kind,
        line=line,
        move=move,
        silences=silences,
        who=parts.get("who") or "",
        other=parts.get("other") or "",
        points=int(parts.get("points") or 0),
        count=int(parts.get("count") or 0),
        ending=parts.get("ending"),
        ranks=ranks,
        colours=colours[::-1],
    )
