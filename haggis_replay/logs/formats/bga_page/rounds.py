"""One round from its sentences: the passes that go unwritten, the hands and the site's figures."""

from collections.abc import Sequence
from typing import Any

from haggis_replay.logs.formats.bga_page.readings import declarations
from haggis_replay.logs.formats.bga_page.sentences import Sentence
from haggis_replay.logs.origin import FieldPath
from haggis_replay.rules.cards import DEALT_NATURALS, HAGGIS_SIZE, HAND_SIZE

_PART_SCORED = {
    "out": "going_out",
    "trick": "cards",
    "bomb": "cards",
    "leftovers": "cards",
    "payout": "bets",
}


class PageRound:
    """The round that some sentences tell, if the players sit in this order."""

    def __init__(self, said: Sequence[Sentence], seats: Sequence[str], *, is_last: bool) -> None:
        self.places: dict[FieldPath, Sentence] = {(): said[0]}
        """The sentence behind each value."""
        self.wrong_leads = 0
        self.unmarked_passes = 0
        """How far the passes differ from the headings that have no lines."""
        self._seats, self._is_last, self._last_sentence = seats, is_last, said[-1]
        self._moves: list[dict[str, Any]] = []
        self._trick: list[tuple[Sentence, dict[str, Any]]] = []
        self._leader = said[0].who
        self._played: dict[str, list[str]] = {player: [] for player in seats}
        self._left: dict[str, int] = {}
        self._held: dict[str, Sentence] = {}
        self._haggis: Sentence | None = None
        self._scores = {player: dict.fromkeys(_PART_SCORED.values(), 0) for player in seats}
        self._is_settled = False
        for sentence in said[1:]:
            self._read(sentence)
        self._declare()

    def document(self) -> dict[str, Any]:
        hands = {player: hand for player in self._seats if (hand := self._hand(player))}
        haggis = self._haggis
        if haggis and self._is_cut(haggis, HAGGIS_SIZE[len(self._seats)]):
            haggis = None
        # A round that the page leaves halfway has only some of its figures.
        is_scored = self._is_settled or (len(self._holders()) < 2 and not self._is_last)
        return {
            "hands": hands,
            "haggis": haggis and haggis.cards,
            "moves": self._moves,
            "scores": self._scores if is_scored else None,
        }

    def _read(self, said: Sentence) -> None:
        if part := _PART_SCORED.get(said.kind):
            self._scores[said.who][part] += said.points
            if said.kind == "out":
                self.places.setdefault(("scores",), said)
        match said.kind:
            case "bet":
                self._add(said, player=said.who, bet=said.points)
            case "play":
                self._play(said)
            case "trick" | "bomb":
                self._end_trick(said)
            case "out":
                self._left |= {said.other: said.count, said.who: 0}
            case "leftovers":
                self._is_settled = True
            case "held":
                self._note_held(said)

    def _add(self, said: Sentence, **move: Any) -> dict[str, Any]:
        self.places["moves", len(self._moves)] = said
        self._moves.append(move)
        return move

    def _holders(self, after: str | None = None) -> list[str]:
        """Who still has cards, in the order of their turns."""
        start = self._seats.index(after) + 1 if after else 0
        return [
            player
            for player in [*self._seats[start:], *self._seats[:start]]
            if len(self._played[player]) < HAND_SIZE and self._left.get(player) != 0
        ]

    def _pass(self, said: Sentence, players: Sequence[str]) -> None:
        for player in players:
            self._add(said, player=player, **{"pass": True})

    def _play(self, said: Sentence) -> None:
        if not self._trick:
            self.wrong_leads += said.who != self._leader
        elif said.who != (last := self._trick[-1][0].who):
            waiting = self._holders(after=last)
            skipped = waiting[: waiting.index(said.who)] if said.who in waiting else []
            self.unmarked_passes += abs(len(skipped) - said.silences)
            self._pass(said, skipped)
        self._played[said.who] += said.cards
        self._trick.append((said, self._add(said, player=said.who, play=said.cards)))

    def _end_trick(self, said: Sentence) -> None:
        if not self._trick:
            raise said.refused("ends a trick in which nothing was played: copy the page again")
        winner = self._trick[-1][0].who
        holders = self._holders(after=winner)
        if len(holders) > 1:
            self._pass(said, [player for player in holders if player != winner])
            self._leader = winner if winner in holders else holders[0]
        if said.kind == "bomb" and len(self._seats) == 3:
            self._add(said, player=said.other, give=said.who)
        self._declare()

    def _declare(self) -> None:
        plays = [said for said, _ in self._trick]
        for (_, move), fields in zip(self._trick, declarations(plays), strict=True):
            move.update(fields)
        self._trick = []

    def _note_held(self, said: Sentence) -> None:
        """A player may be called Haggis, and then comes before the haggis."""
        if 0 not in self._left.values() and not self._is_settled:
            raise said.refused("lists cards before the round is over: copy the page again")
        if said.who in self._holders() and said.who not in self._held:
            self._held[said.who] = self.places["hands", said.who.lower()] = said
        elif said.who in ("", "Haggis") and not self._haggis:
            self._haggis = self.places["haggis",] = said
        else:
            raise said.refused("lists cards that were not left over: copy the page again")

    def _is_cut(self, said: Sentence, size: int) -> bool:
        return self._is_last and said is self._last_sentence and len(said.cards) < size

    def _hand(self, player: str) -> list[str] | None:
        """Where a line of play is missing, no hand is given, so that the audit finds that place."""
        played, held, left = self._played[player], self._held.get(player), self._left.get(player)
        if (not held and player in self._holders()) or (held and self._is_cut(held, left or 0)):
            return None
        cards = played + (held.cards if held else [])
        naturals = [card for card in cards if card[0].isdigit()]
        plays_add_up = held and len(played) + (left or 0) == HAND_SIZE
        return naturals if len(naturals) == DEALT_NATURALS or plays_add_up else None
