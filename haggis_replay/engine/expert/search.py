"""The one evaluator: values a player's options by playing them out in deals of the unseen cards.

The deals depend only on the player's view and the effort, and each option's value only on its own
play in them. So an option has the same value whoever asks, and whatever else is searched.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from haggis_replay.engine.encoding import NO_MOVE, Moves
from haggis_replay.engine.expert import chances
from haggis_replay.engine.expert.deals import (
    Deals,
    Weights,
    all_deals,
    random_deals,
    sampled_deals,
)
from haggis_replay.engine.expert.lines import finished_round
from haggis_replay.engine.expert.options import Option, PlayerView, bet_option, view_of_board
from haggis_replay.engine.expert.outcomes import Outcomes, Rollouts, is_solvable, roll_out, solve
from haggis_replay.engine.expert.rollouts import TO_THE_END
from haggis_replay.engine.expert.view import EncodedView
from haggis_replay.logs.records import Move
from haggis_replay.play.board import Board, run_of, standing_of
from haggis_replay.play.run import Run
from haggis_replay.rules import cards as c
from haggis_replay.rules.standing import Standing


class Effort(NamedTuple):
    """The size of a search."""

    deals: int
    """With three players two thirds as many are used, since their rollouts vary less."""
    candidates: int
    """How many of the net's best moves are searched without being asked for."""
    window: float = 15.0
    """How many points behind the net's first choice a candidate may be."""
    seed: int = 0


USUAL = Effort(deals=80, candidates=6)
DEEP = Effort(deals=384, candidates=10, window=40)

DEPTH = {2: 8, 3: 10}
"""By the number of players: the moves made after an option, before the critic takes over."""
NEARLY_ALL = 0.85
"""A move is advised only if this share of the sampled suits allows it."""
_NEARNESS_DEALS = 24
"""The game is near its end if the round ends it in half of this many random deals."""
_FIRST_LOOK_SHARE = 0.35
"""The first look's weight in a searched value. Rollouts alone rely too much on the net's habits."""


class Search:
    """One player's decision, after `made` moves of a round. Nothing is computed until asked for."""

    def __init__(
        self, player_view: PlayerView, made: int, standing: Standing, effort: Effort = USUAL
    ) -> None:
        self.player_view, self.seat, self.made = player_view, player_view.seat, made
        self.standing, self._effort = standing, effort
        self.views = player_view.views(made, standing.leader or 0)
        self._gift = player_view.gift_due(made)
        self.is_solved = is_solvable(self.views[0])
        """Whether the deals are all that are possible, and play in them is the solver's."""
        self.is_bet_void = bool(self.views[0].now["outs"])
        self._rollouts: dict[tuple[bytes, int], Rollouts] = {}
        self._chances: dict[Option, NDArray[np.float64]] = {}
        """Each searched option's chance of winning the game in each deal."""

    @classmethod
    def of_board(cls, board: Board, player: str, effort: Effort = USUAL) -> "Search":
        return cls(view_of_board(board, player)[0], run_of(board).made, standing_of(board), effort)

    @cached_property
    def deals(self) -> Deals:
        if self.is_solved:
            return all_deals(self.views)
        count = 2 * self._effort.deals // len(self.player_view.players)
        count *= 2 if self.by_chance else 1  # winning or losing varies more than a margin does
        return sampled_deals(self.views, count, self._effort.seed)

    @cached_property
    def by_chance(self) -> bool:
        """Whether the game is so near its end that the chance of winning it ranks the options."""
        totals, target = self.standing.totals, self.standing.target
        if not (totals and target):
            return False
        deals = random_deals(self.views[0], _NEARNESS_DEALS).states
        ended = roll_out(deals, self.seat, np.full(len(deals), NO_MOVE), TO_THE_END)
        highest = (ended.outcomes(self.seat).scores + totals).max(axis=1)
        return bool(np.mean(highest >= target) >= 0.5)

    def moves(self) -> list[Option]:
        """The plays and the pass, or else the gifts, of a player who is on turn. Best first."""
        self._searched(self._candidates)
        return self.ranked(self._first_look)

    def choice(self) -> Option:
        """The first of `moves` that all suits allow. If it has no rival, it is not searched."""
        rivals = self._first_look if len(self._first_look) == 1 else self._candidates
        return next(o for o in (self.moves() if rivals[1:] else rivals) if o.possible == 1)

    def sure_loss(self, option: Option) -> float:
        """In a solved ending, the most that a move loses to one that is as good in every deal.

        Here all deals count alike, however the opponent has played.
        """
        if not self.is_solved:
            return 0.0
        rivals = np.array([self.endings(o) for o in self._first_look if o.possible == 1])
        gains = (rivals - self.endings(option))[:, self._weights(option) > 0]
        return float(gains.mean(axis=1).max(where=gains.min(axis=1) >= 0, initial=0))

    def is_candidate(self, option: Option) -> bool:
        """Whether an option is searched without being asked for."""
        return self.is_solved or any(option in self._alike(each) for each in self._candidates)

    def bets(self) -> list[Option]:
        """Each size of bet, and none, best first. Each goes with the move that suits it best.

        A bet changes only the stake of that move's rollouts, not the play in them.
        """
        moves: Sequence[Option | None] = [None]
        if self._is_on_turn:
            sure = (option for option in self._candidates if option.possible >= NEARLY_ALL)
            moves = self._searched(sure)
        plays = [option for option in moves if option and option.move.play] or moves
        bets = []
        for amount in self.player_view.rules.bet_sizes:
            # Near the target, the best of several noisy chances would flatter a bet.
            rivals = (plays[:1] if self.by_chance else plays) if amount else moves[:1]
            bets.append(max((self._bet(amount, play) for play in rivals), key=lambda o: o.value))
        return self.ranked(bets)

    def option_for(self, move: Move) -> Option | None:
        """The searched option for a play, pass or gift. If several fit the move, the best."""
        fits = [option for option in self._first_look if self.player_view.fits(option, move)]
        chosen = [*fits[:1], *filter(self.is_candidate, fits[1:])]
        return next(iter(self._searched(chosen)), None)

    def value(self, option: Option) -> None:
        """Replace the first look at a play, pass or gift, and at its like, by a searched value."""
        if option.basis != "net":
            return
        alike = self._alike(option)
        outcomes, weights = self._estimates(option), self._weights(option)
        margins = outcomes.margins[weights > 0, self.seat]
        value = float(weights @ outcomes.margins[:, self.seat])
        if not self.is_solved:
            value += _FIRST_LOOK_SHARE * (option.first_look - value)
            value = float(np.clip(value, margins.min(), margins.max()))
        is_known = self.is_solved or any(self._ends_round(option, n) for n in option.encoded)
        is_exact = is_known and np.ptp(margins) == 0 and not self._suits_matter(option)
        for each in alike:
            each.value, each.basis = value, "exact" if is_exact else "search"
            each.out_first = float(weights @ outcomes.first[:, self.seat])
        self._set_chance(alike, option, None, value)

    def ranked(self, options: Iterable[Option]) -> list[Option]:
        """The options, best first. Those with only a first look come last."""
        by_value = sorted(options, key=lambda option: -round(option.value, 2))
        searched = [option for option in by_value if option.basis != "net"]
        in_order: list[Option] = []
        while self.by_chance and searched:
            top = max(searched, key=lambda option: option.win_chance or 0)
            tied = (option for option in searched if self.is_tied(top, option))
            in_order.append(min(tied, key=lambda option: option.move.bet or 0))
            searched = [option for option in searched if option is not in_order[-1]]
        return in_order + searched + [option for option in by_value if option.basis == "net"]

    def is_tied(self, top: Option, other: Option) -> bool:
        """Whether one searched option's chance of winning is within sampling error of another's.

        That is one standard error for bets, which share their play, and two for moves, of which the
        best of several may just have been lucky.
        """
        gaps, weights = self._chances[top] - self._chances[other], self.deals.weights
        gap = weights @ gaps
        error = 0 if self.is_solved else (weights**2 @ (gaps - gap) ** 2) ** 0.5
        return bool(gap <= (2 if top.move.bet is None else 1) * error + chances.NEGLIGIBLE)

    def endings(self, option: Option) -> NDArray[np.float64]:
        """The seat's final margin in each deal after a play; NaN where the suits forbid it."""
        margins = self._endings(option).margins[:, self.seat]
        return np.where(self._weights(option) > 0, margins, np.nan)

    def end_chances(self, option: Option) -> NDArray[np.float64]:
        """Near the target, the seat's chance of winning the game after the round, in each deal."""
        totals = self._endings(option).scores + (self.standing.totals or 0)
        return chances.between_rounds(totals, self.standing.target or 0)[:, self.seat]

    def played_out(self, option: Option, deal: int) -> Run:
        """The whole round in one of the deals, with a play and the moves that would follow it."""
        sample = self.deals.samples[deal]
        so_far = self.player_view.runs_after(self.made)[sample]
        state = self._states[[deal]]
        return finished_round(so_far, state, option.encoded[sample], self.is_solved)

    # Choosing what to search.

    @cached_property
    def _is_on_turn(self) -> bool:
        return self._gift is not None or self.views[0].now["turn"] == self.seat

    @cached_property
    def _first_look(self) -> list[Option]:
        totals, target = self.standing.totals, self.standing.target
        if self._gift is None:
            options = self.player_view.moves(self.views)
        else:
            options = self.player_view.gifts(self.views, totals)
        if totals and target:
            values, firsts = np.array([(option.value, option.out_first) for option in options]).T
            guesses = chances.during_round(
                self.views[0].now, totals, target, self.seat, values, firsts
            )
            for option, guess in zip(options, guesses.tolist(), strict=True):
                option.win_chance = guess
        return options

    @cached_property
    def _surest(self) -> Option:
        """The net's first choice of the moves that all suits allow."""
        return next(option for option in self._first_look if option.possible == 1)

    @cached_property
    def _candidates(self) -> list[Option]:
        if self.is_solved or self._gift is not None:
            return self._first_look
        least = self._surest.first_look - self._effort.window
        unlike: dict[float, Option] = {}
        for option in self._first_look:
            if option.possible >= NEARLY_ALL and option.first_look > least:
                unlike.setdefault(option.first_look, option)
        candidates = list(unlike.values())[: self._effort.candidates]
        # A bot needs a move that all suits allow, and a bet needs a play to go with it.
        sure = [option for option in self._first_look if option.possible == 1]
        has_all_cards = int(self.views[0].now["hands"][self.seat]).bit_count() == c.HAND_SIZE
        for needed in sure, [option for option in sure if option.move.play and has_all_cards]:
            if not any(option in needed for option in candidates):
                candidates += needed[:1]
        return candidates

    def _searched(self, options: Iterable[Option]) -> list[Option]:
        """These moves, searched and ranked."""
        moves = list(options)
        for option in moves:
            self.value(option)
        return self.ranked(moves)

    def _alike(self, option: Option) -> list[Option]:
        """The moves that the net cannot tell from this one. The first is played for them all."""
        if self.is_solved or self._gift is not None:
            return [option]
        return [
            other
            for other in self._first_look
            if other.first_look == option.first_look
            and other.encoded.keys() == option.encoded.keys()
        ]

    # Playing an option out. An option of None is to wait for the player who is on turn.

    @cached_property
    def _depth(self) -> int:
        return TO_THE_END if self.by_chance else DEPTH[len(self.player_view.players)]

    def _estimates(self, option: Option | None, bet: int | None = None) -> Outcomes:
        """The outcomes that an option's value comes from."""
        return self._outcomes(option and self._alike(option)[0], self._depth, bet)

    def _endings(self, option: Option) -> Outcomes:
        return self._outcomes(option, TO_THE_END, None)

    def _outcomes(self, option: Option | None, depth: int, bet: int | None) -> Outcomes:
        if option and self.is_solved:
            return self._solved[option.words]
        encoded = self._encoded(option)[self.deals.samples]
        if (key := (encoded.tobytes(), depth)) not in self._rollouts:
            self._rollouts[key] = roll_out(self._states, self.seat, encoded, depth)
        outcomes = self._rollouts[key].outcomes(self.seat, bet)
        if option and option.move.give:  # the compiled round gave each opponent half
            receiver = self.player_view.players.index(option.move.give)
            outcomes.scores[:, receiver] += (self._gift or 0) / 2
            outcomes.scores[:, 3 - receiver - self.seat] -= (self._gift or 0) / 2
        return outcomes

    @cached_property
    def _states(self) -> NDArray[np.void]:
        """The deals, with a note of who makes no later bet in them."""
        states = self.deals.states.copy()
        states["declined"][:, self.seat] |= self.by_chance or not self._is_on_turn
        if self.by_chance and (totals := self.standing.totals):
            # The net bets for points, with which a leader would only give the others a chance.
            leader = int(np.argmax(totals))
            states["declined"][:, leader] |= totals.count(totals[leader]) == 1
        return states

    def _encoded(self, option: Option | None) -> Moves:
        """The option in each sample of the suits. Deals whose suits forbid it get no weight."""
        encoded = option.encoded if option else {}
        return np.array([encoded.get(n, NO_MOVE) for n in range(len(self.views))])

    @cached_property
    def _solved(self) -> dict[str, Outcomes]:
        """Every move's outcomes. Where the suits forbid a move, the surest one stands in."""
        by_sample = []
        for n, view in enumerate(self.views):
            moves = [o.encoded.get(n, self._surest.encoded[n]) for o in self._first_look]
            by_sample.append(solve(view, self.deals.states[self.deals.samples == n], moves))
        return {
            option.words: Outcomes(*map(np.concatenate, zip(*parts, strict=True)))
            for option, *parts in zip(self._first_look, *by_sample, strict=True)
        }

    # From outcomes to values.

    def _weights(self, option: Option | None) -> Weights:
        """The deals' weights, given that the suits allow the option."""
        if option is None or option.possible == 1:
            return self.deals.weights
        weights = self.deals.weights * np.isin(self.deals.samples, list(option.encoded))
        return np.asarray(weights / weights.sum())

    def _bet(self, size: int, play: Option | None) -> Option:
        """A bet that is followed by a play, which has been searched."""
        bet = bet_option(self.player_view.player, size)
        amount, weights = None if self.is_bet_void else size or None, self._weights(play)
        plain, staked = self._estimates(play), self._estimates(play, amount)
        gain = float(weights @ (staked.margins - plain.margins)[:, self.seat])
        unbet = play.value if play else float(weights @ plain.margins[:, self.seat])
        bet.value, bet.basis = unbet + gain, "search"
        bet.out_first = float(weights @ plain.first[:, self.seat])
        self._set_chance([bet], play, amount, bet.value)
        return bet

    def _set_chance(
        self, options: Sequence[Option], play: Option | None, bet: int | None, value: float
    ) -> None:
        """Give options the chance of winning the game after this bet and play."""
        totals, target, weights = self.standing.totals, self.standing.target, self._weights(play)
        if not (totals and target):
            return
        outcomes = self._estimates(play, bet)
        scores = chances.expected_scores(*outcomes)
        if not self.by_chance:  # so that the chance follows the value, first look and all
            scores[:, self.seat] += value - weights @ outcomes.margins[:, self.seat]
        by_deal = chances.between_rounds(scores + totals, target)[:, self.seat]
        for option in options:
            option.win_chance = float(weights @ by_deal)
            self._chances[option] = np.where(weights > 0, by_deal, option.win_chance)

    def _ends_round(self, option: Option, sample: int) -> bool:
        now = self.views[sample].now
        is_last = not now["last_holder"] or now["outs"] == now["seats"] - 2
        return bool(is_last and not _left(self.views[sample], option.encoded[sample]))

    def _suits_matter(self, option: Option) -> bool:
        """Whether suits that no sample has could change an option's value."""
        sample, encoded = next(iter(option.encoded.items()))
        view = self.views[sample]
        left = _left(view, encoded)
        ranks = set(c.ranks_in(left & c.NATURALS))
        can_combine = len(ranks) > 1 or view.hidden(1 - self.seat % 2) > 1
        return len(self.views) > 1 and bool(left) and can_combine


def _left(view: EncodedView, encoded: int) -> c.Cards:
    return int(view.now["hands"][view.seat]) & ~encoded
