"""What an evaluator says about a decision and about a round. `advice` computes these."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from haggis_replay.logs.records import Move, Round
from haggis_replay.play.run import Run, run_round
from haggis_replay.rules.rulesets import RuleSet
from haggis_replay.rules.standing import Standing
from haggis_replay.words import count

ERROR_GRADES = ("inaccuracy", "mistake", "blunder")
"""The grades that blame the player, the mildest first."""


class Choice(NamedTuple):
    """One thing that a player could do, with its value."""

    words: str
    """The move as `haggis record` takes it."""
    value: float
    """The player's margin for the round after it."""
    out_first: float
    """The chance of going out first. A review does not compute it, and gives NaN."""
    possible: float = 1.0
    """The share of the sampled suits that allow it. It is 1 if the log has suits."""
    cards: tuple[str, ...] = ()
    basis: str = "search"
    """Where the value comes from: `exact`, `search`, or `net` for a first look."""
    win_chance: float | None = None
    """The chance of winning the game after it. None without a target or known totals."""
    move: Move | None = None
    """The move as `Board.push` takes it. A review does not set it."""

    @property
    def name(self) -> str:
        """The move as a sentence names it."""
        return choice_name(self.words)


class Line(NamedTuple):
    """How a round goes on after one choice, in a deal sampled from what the player could see."""

    player: str
    record: Round
    """The sampled deal, with every move from the deal to the end of the round."""
    players: Sequence[str]
    rules: RuleSet
    start: int
    """How many of the moves come before the choice."""
    standing: Standing
    has_suits: bool = True
    """Whether the log gives the player's suits. If not, those are sampled too."""

    def run(self) -> Run:
        return run_round(self.record, self.players, self.rules)


class Lines(NamedTuple):
    """The lines after the move that was played and after the best one, in the same deal."""

    played: Line
    best: Line


class Improvement(NamedTuple):
    """A move that is clearly better over sampled deals of the unseen cards."""

    words: str
    gain: float
    """The mean gain over the move played."""
    standard_error: float
    line: str | None
    """The best play from that move on, in the real deal. It shows the opponent's cards."""


class Solution(NamedTuple):
    """What a review knows of a decision besides its values."""

    cards_left: int
    forced: bool
    improvement: Improvement | None = None


class Annotation(NamedTuple):
    """One decision with its grade, from the coach or from a review.

    The coach's values are estimates on what the player could see. A review's are exact with all
    cards face up, or NaN if the grade is `unsolved`.
    """

    player: str
    round: int
    move: int
    kind: str
    """`bet`, `play` or `give`. A bet that was not made has the move number of the first play."""
    before: int
    """How many moves had been made in the position that was evaluated."""
    grade: str
    loss: float
    played: Choice
    best: Choice
    options: tuple[Choice, ...] = ()
    """The coach's options, best first: all for an error, else the best few and the one played."""
    theme: str | None = None
    """The kind of error, if the coach found one."""
    reason: str | None = None
    win_chance: float | None = None
    """The chance of winning the game after the move. None without a target or known totals."""
    solution: Solution | None = None
    """Set by a review, and never by the coach."""
    chance_loss: float | None = None
    """How far `win_chance` is below the best move's."""
    by_chance: bool = False
    """Whether the grade comes from `chance_loss`, as it does near the target, and not `loss`."""
    lines: Lines | None = None
    """Set by the coach for a play or a pass that is an error."""

    @property
    def is_error(self) -> bool:
        """Whether the grade blames the player."""
        return self.grade in ERROR_GRADES

    @property
    def gravity(self) -> tuple[int, float]:
        """A sort key: the grade, then the loss that gave it, in points or in percent."""
        size = 100 * (self.chance_loss or 0) if self.by_chance else self.loss
        return ERROR_GRADES.index(self.grade) + 1 if self.is_error else 0, size

    @property
    def is_excused(self) -> bool:
        """Whether it has a reason but is no error. It is kept for released programs."""
        return self.reason is not None and not self.is_error

    def cards(self, option: Choice) -> tuple[str, ...]:
        """The cards that an option plays. Released programs ask here, and not the option."""
        return option.cards

    def __repr__(self) -> str:
        """A summary, since an error may have hundreds of options."""
        error = f", loses {loss_words(self)} to “{self.best.name}”" if self.is_error else ""
        where = f"round {self.round}, move {self.move}"
        return f"<Annotation: {where}, {self.player}'s “{self.played.name}”, {self.grade}{error}>"

    def without_line(self) -> "Annotation":
        """The annotation without the continuation that shows the opponent's cards."""
        if not (self.solution and (better := self.solution.improvement)):
            return self
        return self._replace(
            solution=self.solution._replace(improvement=better._replace(line=None))
        )


class LuckSplit(NamedTuple):
    """One player's margin for a round, as `deal + play + rest`."""

    player: str
    score: int
    margin: float
    deal: float
    play: float
    rest: float
    opponents_known: bool
    """If false, `deal` values this hand alone, and the others' hands and errors are in `rest`."""


class AnnotatedRound(NamedTuple):
    """All that an evaluator says about one round."""

    number: int
    annotations: Sequence[Annotation]
    splits: Sequence[LuckSplit] = ()
    """One for each known hand, if the coach graded every player of a scored round."""
    win_chances: tuple[dict[str, float], dict[str, float]] | None = None
    """Each player's chance of winning the game, before the round and after it."""

    def split_of(self, player: str) -> LuckSplit | None:
        return next((split for split in self.splits if split.player == player), None)


def worst_first(annotations: Iterable[Annotation]) -> list[Annotation]:
    """The annotations by grade and then by loss, the worst first."""
    return sorted(annotations, key=lambda annotation: annotation.gravity, reverse=True)


def loss_words(annotation: Annotation) -> str:
    """The loss that gave the grade, with "about" if it is an estimate."""
    size = round(annotation.gravity[1])
    if annotation.by_chance:
        return f"about {size}% in the chance of winning"
    return f"{'' if is_exact(annotation) else 'about '}{count(size, 'point')}"


def is_exact(annotation: Annotation) -> bool:
    """Whether the loss is a fact. A chance of winning never is."""
    both_exact = annotation.played.basis == annotation.best.basis == "exact"
    return bool(annotation.solution) or (both_exact and not annotation.by_chance)


def choice_name(words: str) -> str:
    """A move's words as a sentence has them."""
    return "no bet" if words == "bet 0" else words
