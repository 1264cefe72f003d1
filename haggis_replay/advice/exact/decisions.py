"""The decisions of a round that can be valued."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from haggis_replay.bots.solver.situation import Move, Situation
from haggis_replay.logs.records import Round
from haggis_replay.play.board import Board
from haggis_replay.play.holdings import with_whole_hands
from haggis_replay.play.run import Run, has_bare_ranks
from haggis_replay.rules import cards as c
from haggis_replay.rules.combinations import readings
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import Standing


class Decision(NamedTuple):
    move: int
    player: str
    opponent: str
    situation: Situation
    played: Move
    unseen: c.Cards
    """The natural cards that the player had not seen: the opponent's, and the haggis."""


def obstacle(run: Run) -> str | None:
    """Why a round cannot be reviewed, if it cannot."""
    if len(run.players) != 2:
        return "three players"
    if run.illegal:
        return "an illegal move or deal"
    if not run.made:
        return "no moves"
    hands = with_whole_hands(run.record, run.players).hands
    if any(map(has_bare_ranks, [*hands.values(), *(m.play or "" for m in run.moves_made)])):
        return "no suits. From Board Game Arena, save the page rather than paste it"
    return None if len(hands) == 2 else "an unknown hand"


def decisions(
    record: Round, players: Sequence[str], rules: RuleSet, most_cards: int
) -> Iterator[Decision]:
    """Every play and pass made with no more than `most_cards` in both hands."""
    hands = with_whole_hands(record, players).hands
    history = Board._of(Round(hands, moves=record.moves), players, rules, Standing()).history
    leader = next((players.index(event.move.player) for event in history if event.reading), None)
    board, on_table = Board._of(Round(hands), players, rules, Standing(leader)), None
    dealt = c.mask(" ".join(hands.values()).split())
    haggis = c.suits_of(dealt) ^ dealt
    for number, (move, reading, *_) in enumerate(history, 1):
        if move.play or move.passed:
            if sum(board._state.cards_left) <= most_cards:
                situation = Situation.of(board._state, on_table=on_table)
                opponent = next(player for player in players if player != board.turn)
                played = c.mask((move.play or "").split()), reading
                unseen = haggis | situation.theirs & c.NATURALS
                yield Decision(number, move.player, opponent, situation, played, unseen)
            on_table = reading
        board.push(move)


def words(move: Move) -> str:
    """A move as `haggis record` takes it. The reading is given only if there is a choice."""
    cards, reading = move
    if reading is None:
        return "pass"
    return c.text(cards) + (f" as {reading.declaration}" if len(readings(cards)) > 1 else "")
