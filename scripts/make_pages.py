"""Writes simulated games as pages of Board Game Arena, for the samples and the tests."""

import html
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple, TypeAlias

import haggis_replay as hr
from haggis_replay.logs.notation import CARD_RANKS
from haggis_replay.logs.records import Game
from haggis_replay.play.run import run_round
from haggis_replay.rules.combinations import Reading
from haggis_replay.rules.rulesets import rule_set
from scripts.players import bomber, ducker, gambler, hoarder

NOTICE = "A simulated game between bots, written in the words of the site."
COLOURS = {
    "b": "rgb(1, 87, 169)",
    "y": "rgb(224, 158, 29)",
    "g": "rgb(140, 132, 191)",
    "r": "rgb(215, 51, 79)",
    "o": "rgb(240, 110, 20)",
}
PLACES = ("1st", "2nd", "3rd")


class Said(NamedTuple):
    """A line of the log: its words, and any cards that follow them."""

    words: str
    cards: tuple[str, ...] = ()
    separator: str = ", "
    ending: str = ""


Heading: TypeAlias = tuple[str, list[Said]]


def write_pages(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    pages = [("pasted.txt", as_text, [gambler, hoarder]), ("saved.html", as_html, [ducker, bomber])]
    for seed, (name, write, bots) in enumerate(pages, 1):
        game = next(hr.simulate(seed=seed, rules="bga", target=350, bots=bots))
        page = write(game, table=seed, start=datetime(2026, 3, 13 + seed, 19, 30))
        (folder / name).write_bytes(page.encode())


def as_text(game: Game, table: int, start: datetime) -> str:
    """What selecting all of the page and copying it gives."""
    lines = [NOTICE, "", f"Replay Haggis #{table}", "Choose your point of view:"]
    for place, player, total in ranking(game):
        lines += [place, player, f"({total} pt)"]
    lines.append("Game log")
    for heading, said in headings(game, start):
        lines.append(heading)
        for words, cards, separator, ending in said:
            lines.append(words + separator.join(card.rstrip("bygro") for card in cards) + ending)
    return "\n".join([*lines, "Thinking time evolution", ""])


def as_html(game: Game, table: int, start: datetime) -> str:
    lines = [
        '<!DOCTYPE html>\n<html lang="en"><meta charset="utf-8"><title>A simulated game</title>',
        f'<p>{NOTICE}</p>\n<h1 id="reviewtitle">Replay Haggis #{table}</h1>',
    ]
    for place, player, total in ranking(game):
        name = f'<span class="playername">{html.escape(player)}</span>'
        lines.append(f'<div class="score-entry">{place} {name} ({total} pt)</div>')
    lines.append('<div id="gamelogs">')
    for heading, said in headings(game, start):
        lines.append(f'<div class="smalltext">{heading}</div>')
        for words, cards, separator, ending in said:
            line = html.escape(words) + separator.join(map(coloured, cards)) + ending
            lines.append(f'<div class="gamelogreview">{line}</div>')
    return "\n".join([*lines, "</div></html>", ""])


def coloured(card: str) -> str:
    colour = COLOURS.get(card[-1])
    return f'<b style="color: {colour}">{card[:-1]}</b>' if colour else card


def ranking(game: Game) -> list[tuple[str, str, int]]:
    totals = sorted((hr.audit(game).totals or {}).items(), key=lambda pair: -pair[1])
    return [(place, *pair) for place, pair in zip(PLACES, totals, strict=False)]


def headings(game: Game, start: datetime) -> Iterator[Heading]:
    """One for each move. The date, in the style of the United States, is given when it changes."""
    moves = [said for number in range(len(game.rounds)) for said in round_lines(game, number)]
    moves[-1].append(Said(f"The end of the game: {ranking(game)[0][1]} wins!"))
    day = None
    for number, said in enumerate(moves):
        now = start + timedelta(seconds=11 * number)
        date = "" if now.date() == day else f"{now.month}/{now.day}/{now.year} "
        clock = f"{now.hour % 12 or 12}:{now:%M:%S} {'AM' if now.hour < 12 else 'PM'}"
        day = now.date()
        yield f"Move {number + 1} : {date}{clock}", said


def round_lines(game: Game, number: int) -> list[list[Said]]:
    """The lines of each move. A pass has none, unless it ends a trick."""
    players, record = game.players, game.rounds[number]
    board, run = (
        hr.Board.from_game(game, round=number + 1),
        run_round(record, players, rule_set("bga")),
    )
    leader = next(move.player for move in record.moves or () if move.play)
    moves = [[Said(f"{leader} starts a new round")]]
    exits, is_lead, history = iter(run.state.exits), True, board.history
    for move, reading, out, trick, gift in history:
        if move.bet == 0:
            continue
        said = [Said(f"{move.player} bets {move.bet} points")] if move.bet else []
        if move.play and reading:
            said.append(play_line(move.player, move.play.split(), reading, is_lead))
        if out:
            fullest = players[next(exits).cards_left.index(out.fullest_hand)]
            held = f"{counted(out.fullest_hand, 'card')} of {fullest}"
            gain = counted(5 * out.fullest_hand, "point")
            said.append(Said(f"{move.player} goes out and scores {gain} from {held}"))
            said += bet_lines(players, run.state.stakes, move.player) if out.place == 1 else []
        if gift:
            gain = f"{gift.receiver} scores {counted(gift.points, 'point')}"
            said.append(Said(f"{gain} as {gift.giver} won this trick with a bomb"))
        elif trick and not trick.bombed:
            gain = f" and scores {counted(trick.points, 'point')}" if trick.points else ""
            said.append(
                Said(f"{trick.winner} wins {'the' if trick.points > 1 else 'this'} trick{gain}")
            )
        is_lead = bool(trick) or (is_lead and not move.play)
        moves.append(said)

    assert run.points
    winner, loser = (
        run.state.exits[0].seat,
        max(range(len(players)), key=run.state.cards_left.__getitem__),
    )
    gain = f"{players[winner]} scores {counted(run.points[winner].leftovers, 'point')}"
    moves[-1] += [
        Said(f"{gain} from remaining cards of {players[loser]} and Haggis"),
        Said(f"{players[loser]}: ", run.state.held(loser)),
        Said("Haggis: ", tuple((record.haggis or "").split())),
    ]
    return moves


def play_line(player: str, cards: list[str], reading: Reading, is_lead: bool) -> Said:
    """Each wild stands in the place that it fills."""
    naturals, wilds = [c for c in cards if c[0].isdigit()], [c for c in cards if c.isalpha()]
    if reading.kind == "sequence":
        cards = []
        for rank in range(reading.top - reading.length + 1, reading.top + 1):
            own = [card for card in naturals if CARD_RANKS[card] == rank]
            cards += own + [wilds.pop(0) for _ in range(reading.width - len(own))]
    one_rank = len({CARD_RANKS[card] for card in naturals}) == 1
    in_doubt = is_lead and one_rank and len(cards) > max(len(naturals), 2)
    return Said(f"{player} plays ", tuple(cards), "-", f" as a {reading.kind}" if in_doubt else "")


def bet_lines(players: list[str], stakes: list[int], winner: str) -> Iterator[Said]:
    bets = dict(zip(players, stakes, strict=True))
    for bettor, bet in bets.items():
        if bet and bettor == winner:
            yield Said(f"{winner} scores {bet} points from a successful bet")
        elif bet:
            for player in players:
                if player == winner or not bets[player]:
                    yield Said(f"{player} scores {bet} points from {bettor}'s failed bet")


def counted(number: int, thing: str) -> str:
    return f"{number} {thing}" if number == 1 else f"{number} {thing}s"
