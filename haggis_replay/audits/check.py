"""Checks a game round by round, under one rule set."""

from collections.abc import Iterator, Mapping
from copy import copy

from msgspec import Struct

from haggis_replay.audits.diagnosis import (
    RUNNING_TOTALS,
    keeps_running_totals,
    miswritten_figures,
    scoring_mistakes,
)
from haggis_replay.audits.findings import Diagnosis, Finding, score_mismatch
from haggis_replay.audits.scores import Discrepancy, claims_of, mismatches, why_impossible
from haggis_replay.logs.records import Game, Round, Target
from haggis_replay.play.game import written_scores, written_sums
from haggis_replay.play.refusals import explain
from haggis_replay.play.run import Run, run_round
from haggis_replay.play.suit_search import GAME_STEPS
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.scoring import Claim, Points, is_possible
from haggis_replay.rules.standing import Figures, Scoreboard, complete, sole_highest
from haggis_replay.words import count, figures, listing


class AuditedRound(Struct):
    """A round as the audit ran and scored it."""

    run: Run
    points: list[Points] | None
    """None unless the round was scored."""
    written: Figures
    before: Figures
    """The computed totals before the round."""
    after: Figures
    after_end: bool
    """Whether the round was played after the game had ended."""


class GameCheck:
    """Checks a game's rounds in order. Once `findings` is exhausted, it describes the game."""

    def __init__(self, game: Game, rules: RuleSet, target: Target | None) -> None:
        self.game, self.rules, self.players = game, rules, game.players
        self.scoreboard = Scoreboard(len(game.players), target)
        self.rounds: list[AuditedRound] = []
        self.verified = True
        self.should_have_ended: int | None = None
        """The round after which play went on only because the written totals were off."""
        self.has_impossible_round = False
        self._miswritten_round: int | None = None
        """The round with a miswritten figure that explains the next written totals."""
        self._warned_of_no_moves = False
        self._search_steps = GAME_STEPS

    def findings(self) -> Iterator[Finding]:
        """The findings of every round, and then of the final totals. Call it only once."""
        for number, record in enumerate(self.game.rounds, 1):
            yield from self.check_round(number, record)
        if self.game.totals and not self.rounds:
            # The game is only a result, so nothing can be checked.
            self.scoreboard.add(None, list(map(self.game.totals.get, self.players)), None)
            self.verified = False
        yield from [*self._check_totals(self.game.totals, None)] or self._check_winner()

    def fork(self, game: Game) -> "GameCheck":
        """A copy that continues with `check_round`, in a game that begins with the same rounds."""
        other = copy(self)
        other.game, other.scoreboard, other.rounds = game, copy(self.scoreboard), list(self.rounds)
        return other

    @property
    def finished(self) -> bool:
        """Whether the game reached its end, or was conceded."""
        if self.game.conceded:
            return True
        if not self.rounds:
            return len(self.game.totals) == len(self.players)
        if self.scoreboard.target == "none":
            return not self.rounds[-1].run.stops_early
        return self.scoreboard.reached_target(self.scoreboard.computed)

    @property
    def winner(self) -> str | None:
        """Who won; None if the game is unfinished or tied, or one of three conceded."""
        if self.game.conceded:
            others = [player for player in self.players if player != self.game.conceded]
            return others[0] if len(others) == 1 else None
        totals = complete(self.scoreboard.computed)
        seat = sole_highest(totals) if totals and self.finished else None
        return None if seat is None else self.players[seat]

    def check_round(self, number: int, record: Round) -> Iterator[Finding]:
        """The findings of the next round, which is then added to the totals."""
        run = run_round(record, self.players, self.rules, steps=self._search_steps)
        scoreboard = self.scoreboard
        if not scoreboard.ended and scoreboard.reached_target(scoreboard.computed):
            if not scoreboard.play_goes_on():
                yield self._after_end(number)
            elif scoreboard.reached_target(scoreboard.computed):
                self.should_have_ended = self.should_have_ended or number - 1
        if not scoreboard.ended:
            yield from self._check_moves(number, run)
        self._search_steps -= run.search_steps
        computed = run.scores
        if computed and computed == written_scores(run):  # the usual case, kept fast
            self._add_round(number, run, computed, computed)
        else:
            if not scoreboard.ended:
                yield from self._check_scores(number, run)
            self._add_round(number, run, computed, written_sums(run))
        if record.totals:
            yield from self._check_totals(record.totals, number)

    def _check_moves(self, number: int, run: Run) -> Iterator[Finding]:
        if number > 1 and (lead := run.lead()):
            move, seat = lead
            required = self.scoreboard.leader(self.scoreboard.computed, self.rules)
            if required is not None and required != seat:
                yield from self._wrong_leader(number, move, seat, required)
        if sum(run.state.declared.values()) != sum(run.state.stakes):
            yield from self._void_bets(number, run)
        if run.suits_undecided:
            message = (
                "the search for suits reached its limit: some plays were checked by rank alone"
            )
            yield Finding("suits_unchecked", message, number)
        if run.illegal:
            why = explain(run)
            yield Finding(why.code, why.message, number, why.move, why.player, details=why.details)

    def _wrong_leader(self, number: int, move: int, seat: int, required: int) -> Iterator[Finding]:
        """A warning about the lead, unless the written totals allow it."""
        if self.scoreboard.leader(self.scoreboard.written, self.rules) not in (None, seat):
            player, totals = self.players[seat], figures(self.players, self.scoreboard.computed)
            message = f"{player} leads, but at {totals} the lead is {self.players[required]}'s"
            yield Finding("wrong_leader", message, number, move, player)

    def _void_bets(self, number: int, run: Run) -> Iterator[Finding]:
        first_out = self.players[run.state.exits[0].seat]
        for index, move in enumerate(run.moves_made, 1):
            if move.bet and not run.state.stakes[self.players.index(move.player)]:
                message = f"{move.player}'s bet of {move.bet} is void: {first_out} is already out"
                yield Finding("void_bet", message, number, index, move.player)

    def _check_scores(self, number: int, run: Run) -> Iterator[Finding]:
        """The findings about a round whose written scores are not simply the computed ones."""
        if run.points:
            if wrong := mismatches(run, run.points):
                yield _score_mismatch(number, run, wrong, scoring_mistakes(run, run.points))
        elif run.has_only_scores:
            if not self._warned_of_no_moves:
                self._warned_of_no_moves = True
                unplayed = sum(not r.moves and bool(r.scores) for r in self.game.rounds)
                message = (
                    f"scores but no moves in {count(unplayed, 'round')}: these are not verified"
                )
                yield Finding("no_moves", message, number)
            claims = claims_of(run.record, self.players)
            if not run.illegal and not is_possible(claims, self.rules):
                yield self._impossible(number, run, claims)
        elif run.stops_early and not (self._is_last(number) and self.game.conceded):
            code = "unfinished" if self._is_left_open(number, run) else "round_incomplete"
            yield Finding(code, _where_it_stops(run), number)

    def _impossible(self, number: int, run: Run, claims: tuple[Claim, ...]) -> Finding:
        """The finding for written scores that no round can give, with the likely cause."""
        wrong = why_impossible(self.players, claims, self.rules)
        first, self.has_impossible_round = not self.has_impossible_round, True
        if first and keeps_running_totals(self.game, self.rules):
            hint = Discrepancy(None, "the figures only rise, so are probably running totals")
            return _score_mismatch(number, run, [*wrong, hint], (RUNNING_TOTALS,))
        found = list(miswritten_figures(self.game, number, self.scoreboard.written, self.rules))
        if any(each.fixes_totals for each in found):
            self._miswritten_round = number
        if len(found) == 1 and wrong[0].player is None:
            wrong = [Discrepancy(found[0].player, wrong[0].text, found[0].field)]
        return _score_mismatch(number, run, wrong, tuple(each.diagnosis for each in found))

    def _add_round(self, number: int, run: Run, computed: Figures | None, written: Figures) -> None:
        if computed is None and self._is_left_open(number, run):
            computed = [figure or 0 for figure in written]
        scoreboard = self.scoreboard
        before, ended = scoreboard.computed, scoreboard.ended
        scoreboard.add(computed, written, run.first_out)
        if not (ended or run.points) and (run.record.scores or computed is None or run.illegal):
            self.verified = False
        points = None if ended else run.points
        self.rounds.append(AuditedRound(run, points, written, before, scoreboard.computed, ended))

    def _is_last(self, number: int) -> bool:
        return number == len(self.game.rounds)

    def _is_left_open(self, number: int, run: Run) -> bool:
        """Whether this is the last round, and the log does not claim that it was finished."""
        unfinished = run.stops_early and not run.record.scores
        return self._is_last(number) and (unfinished or bool(self.game.conceded))

    def _after_end(self, number: int) -> Finding:
        message = (
            f"the game to {self.scoreboard.target} ended after round {number - 1}, at "
            f"{figures(self.players, self.scoreboard.computed)}: later rounds are not scored"
        )
        if self.has_impossible_round:
            message += ". Those totals include an impossible round, so correct that first"
        return Finding("round_after_end", message, number)

    def _check_totals(self, claimed: Mapping[str, int], number: int | None) -> Iterator[Finding]:
        if wrong := self.scoreboard.accept_totals(list(map(claimed.get, self.players))):
            right = {self.players[seat]: total for seat, total in wrong}
            message = "; ".join(
                f"{player}: total written {claimed[player]}, computed {total}"
                for player, total in right.items()
            )
            if self._miswritten_round:
                message += f", which the likely slip in round {self._miswritten_round} accounts for"
                self._miswritten_round = None
            yield Finding("total_mismatch", message, number, player=next(iter(right)))

    def _check_winner(self) -> Iterator[Finding]:
        """A finding if the file names a winner, and the scores give another."""
        named = self.game.origin.winner
        if named in self.players and self.winner not in (None, named):
            why = f"{self.game.conceded} conceded"
            if not self.game.conceded:
                why = f"the totals are {figures(self.players, self.scoreboard.computed)}"
            yield Finding(
                "total_mismatch", f"{named} is named as the winner, but {why}", player=named
            )


def _score_mismatch(
    number: int, run: Run, wrong: list[Discrepancy], causes: tuple[Diagnosis, ...]
) -> Finding:
    message = "; ".join(each.text for each in wrong)
    player, _, field = wrong[0]
    named = player or next(filter(run.record.scores.__contains__, run.players))
    return score_mismatch(message, number, named, field if player else None, causes)


def _where_it_stops(run: Run) -> str:
    state = run.state
    if not run.made:
        return "the round has no moves"
    if state.giver is not None:
        return f"the round stops before {run.players[state.giver]} gives away the bomb's trick"
    holding = listing(
        f"{player} holding {count(left, 'card')}"
        for player, left in zip(run.players, state.cards_left, strict=True)
        if left
    )
    return f"the round stops after move {run.made}, with {holding}"
