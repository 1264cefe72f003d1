"""Lines: how a round goes on after a choice, in a sampled deal, as steps and in words."""

from dataclasses import replace

from haggis_replay.logs.records import move_words
from haggis_replay.play.run import Event, history
from haggis_replay.replays.annotations import Line
from haggis_replay.replays.steps import Step, run_steps
from haggis_replay.rules.cards import SUITS
from haggis_replay.rules.combinations import read_play
from haggis_replay.words import highest_first


def line_steps(line: Line) -> list[Step]:
    """The position before the choice, then a step for each move. The last has the scores."""
    standing = line.standing
    steps = run_steps(line.run(), standing)[line.start :]
    position = replace(steps[0].position, turn=line.player)
    return [
        Step("deal", "Before the choice", position, standing.number, line.start),
        *steps[1:],
    ]


def line_words(line: Line) -> str:
    """The moves of a line, with a semicolon after each trick, and its result."""
    return f"{'; '.join(line_tricks(line))}. {line_result(line)}"


def line_tricks(line: Line) -> list[str]:
    """The moves of each trick of a line, in words."""
    tricks: list[list[str]] = [[]]
    for event in history(line.run())[line.start :]:
        if event.move.give and not tricks[-1]:
            tricks.pop()
        tricks[-1].append(_move_words(event, line.has_suits))
        if event.trick or event.gift:
            tricks.append([])
    return [", ".join(moves) for moves in tricks if moves]


def line_result(line: Line) -> str:
    """Who goes out first in a line, the round's scores, and who wins if that ends the game."""
    run = line.run()
    players, scores, first = run.players, run.scores or (), run.state.exits[0].seat
    by_player = highest_first(dict(zip(players, scores, strict=True)))
    result = f"{players[first]} goes out first: {by_player}."
    end = line.standing.after(scores, first, line.rules)
    if end.winner is None or not end.totals:
        return result
    totals = " to ".join(map(str, sorted(end.totals, reverse=True)))
    return f"{result} {players[end.winner]} wins the game, {totals}."


def _move_words(event: Event, with_suits: bool) -> str:
    move = event.move
    if not move.play:
        return move_words(move)
    cards = move.play if with_suits else without_suits(move.play)
    has_choice = len(read_play(move.play).readings) > 1
    reading = f" as {event.reading.declaration}" if has_choice and event.reading else ""
    return f"{move.player} {cards}{reading}{' (out)' if event.exit else ''}"


def without_suits(cards: str) -> str:
    """Cards in text, as bare ranks.

    >>> without_suits("7r 10b K")
    '7 10 K'
    """
    return " ".join(name.rstrip(SUITS) for name in cards.split())
