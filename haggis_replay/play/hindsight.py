"""The positions of a round, with each reading and each card that its later moves reveal."""

from collections.abc import Iterator, Sequence

from haggis_replay.logs.records import Round
from haggis_replay.play.history import history
from haggis_replay.play.holdings import holdings, naturals_played, with_whole_hands, without
from haggis_replay.play.position import Action, Known, Position, Seat
from haggis_replay.play.runs import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.round import RoundState


class Hindsight:
    """`leader` is shown as the one to play before the first card."""

    def __init__(
        self, run: Run, number: int, totals: Sequence[int | None], leader: int | None
    ) -> None:
        self._run, self._number, self._totals, self._leader = run, number, totals, leader
        self.history = history(run)
        self._moves = [event.move for event in self.history]
        legal = Round() if run.bad_deal else Round(run.record.hands, run.record.haggis, self._moves)
        self._dealt = holdings(legal, run.players)
        self._whole = with_whole_hands(legal, run.players)

    def positions(self) -> Iterator[Position]:
        """After the deal, and after each legal move."""
        return (self._position(state, made) for made, state in enumerate(self._run.states()))

    def last_position(self) -> Position:
        return self._position(self._run.state, self._run.made)

    def _position(self, state: RoundState, made: int) -> Position:
        turn, actions = state.due(self._leader), self._latest_trick(made)
        so_far = Round(self._whole.hands, self._whole.haggis, self._moves[:made])
        return Position(
            self._number,
            made,
            tuple(self._seat(state, seat, made) for seat in range(state.seats)),
            None if turn is None else self._run.players[turn],
            trick=actions if state.trick else (),
            last_trick=() if state.trick else actions,
            haggis=self._dealt.haggis if state.over else (),
            _known=Known(so_far, state.rules, self._dealt.deck),
        )

    def _latest_trick(self, made: int) -> tuple[Action, ...]:
        actions: list[Action] = []
        for event in reversed(self.history[:made]):
            if actions and event.trick:
                break
            if event.move.play:
                cards = tuple(event.move.play.split())
                actions.append(Action(event.move.player, cards, str(event.reading)))
            elif event.move.passed:
                actions.append(Action(event.move.player))
        return tuple(reversed(actions))

    def _seat(self, state: RoundState, seat: int, made: int) -> Seat:
        player = self._run.players[seat]
        played = naturals_played(move for move in self._moves[:made] if move.player == player)
        cards = without(self._dealt.hands[seat], played)
        wilds = c.names(state.holdable[seat] & c.WILDS)
        return Seat(
            player,
            cards,
            hidden=state.cards_left[seat] - len(cards) - len(wilds),
            wilds=wilds,
            bet=state.stakes[seat] if seat in state.declared else None,
            captured=sum(trick.points for trick in state.tricks if trick.receiver == seat),
            total=self._totals[seat],
            place=next((n for n, out in enumerate(state.exits, 1) if out.seat == seat), None),
        )
