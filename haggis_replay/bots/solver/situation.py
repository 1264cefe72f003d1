"""A two-player position with both hands known, cut down to what its final margin depends on."""

from typing import NamedTuple, TypeAlias

from haggis_replay.rules import cards as c
from haggis_replay.rules.cards import NATURALS, ROUND_POINTS, WILDS, Cards
from haggis_replay.rules.combinations import Reading, preferred
from haggis_replay.rules.plays import legal_plays
from haggis_replay.rules.round import RoundState
from haggis_replay.rules.scoring import POINTS_PER_CARD_LEFT

Move: TypeAlias = tuple[Cards, Reading | None]
PASS: Move = (0, None)


class Situation(NamedTuple):
    """Seen from the side of the player to move. With two players, every move changes sides."""

    mine: Cards
    theirs: Cards
    on_table: Reading | None
    trick_points: int
    margin: int
    """The mover's points so far minus the opponent's; once the round is over, the final margin."""
    stakes: int
    """Both bets together: under every rule set the winner gains them all."""
    haggis_points: int
    leftovers: bool
    """Whether the winner scores the haggis and the cards still held."""

    @classmethod
    def of(cls, state: RoundState, *, on_table: Reading | None = None) -> "Situation":
        """`on_table` settles a play that has several readings."""
        seat = state.turn
        if state.seats != 2 or not all(state.deal.hands) or state.over or seat is None:
            raise ValueError("a situation needs two known hands and a player to move")
        return cls(
            mine=state.holdable[seat],
            theirs=state.holdable[1 - seat],
            on_table=(on_table or preferred(state.on_table)) if state.trick else None,
            trick_points=sum(play.points for _, play, _ in state.trick),
            margin=sum(t.points if t.receiver == seat else -t.points for t in state.tricks),
            stakes=sum(state.stakes),
            haggis_points=ROUND_POINTS[2] - sum(c.points(h | WILDS) for h in state.deal.hands),
            leftovers=state.rules.leftovers == "first_out",
        )

    @property
    def over(self) -> bool:
        return not self.theirs

    @property
    def cards_left(self) -> int:
        return self.mine.bit_count() + self.theirs.bit_count()

    @property
    def prize(self) -> int:
        """What going out is worth, whatever the loser then holds."""
        return self.stakes + self.leftovers * self.haggis_points

    def moves(self) -> list[Move]:
        """Every legal move, the simplest first."""
        if self.over:
            return []
        if self.on_table is None:
            return [*legal_plays(self.mine)]
        return [PASS, *legal_plays(self.mine, frozenset([self.on_table]))]

    def after(self, move: Move) -> "Situation":
        """The opponent's situation after a legal move."""
        cards, reading = move
        turned = self._replace(mine=self.theirs, theirs=self.mine ^ cards, margin=-self.margin)
        if reading is None:
            return turned._trick_won(by_mover=True)
        played = turned._replace(on_table=reading, trick_points=self.trick_points + c.points(cards))
        return played._trick_won(by_mover=False)._round_lost() if played.over else played

    def with_opponent(self, naturals: Cards) -> "Situation":
        """The opponent holds these of the unseen natural cards instead; the rest are the haggis."""
        unseen_points = self.haggis_points + c.points(self.theirs & NATURALS)
        return self._replace(
            theirs=naturals | self.theirs & WILDS, haggis_points=unseen_points - c.points(naturals)
        )

    def _trick_won(self, *, by_mover: bool) -> "Situation":
        bombed = self.on_table is not None and self.on_table.kind == "bomb"
        gain = self.trick_points if by_mover != bombed else -self.trick_points
        return self._replace(on_table=None, trick_points=0, margin=self.margin + gain)

    def _round_lost(self) -> "Situation":
        held = POINTS_PER_CARD_LEFT * self.mine.bit_count() + self.leftovers * c.points(self.mine)
        return self._replace(margin=self.margin - self.prize - held)
