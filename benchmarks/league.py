"""Whether the coach ranks players as their matches do."""

from itertools import islice
from pathlib import Path

import polars as pl

import haggis_replay as hr
from benchmarks.corpus import sized, verdict
from benchmarks.expert import SEED
from benchmarks.timing import row
from scripts.players import LEAGUE

_DEALS, _ROUNDS_COACHED = 270, 120


def order(folder: Path) -> None:
    """Each bot plays `expert` on the same duplicate deals, and its first rounds are coached."""
    margins, losses = {}, {}
    for bot in (hr.bot("expert"), *LEAGUE, hr.bot("bold-early")):
        name, log = bot.name, folder / f"{bot.name}-against-expert.jsonl"
        rounds = sized(_ROUNDS_COACHED)
        deals = rounds // 2 if name == "expert" else sized(_DEALS)  # against itself, it scores 0
        match = hr.match([bot, "expert"], deals=deals, seed=SEED, output=log, jobs=1)
        coached = hr.coach(islice(hr.read_all(log), rounds), player=name, jobs=1)
        loss = hr.losses(coached)
        margins[name], losses[name] = match["margin"][0], loss["loss_each"][0]
        result = (
            f"{_with_interval(match, 'margin', '+.1f')} a round in {deals} deals; "
            f"loses {_with_interval(loss, 'loss_each', '.2f')} a decision in {rounds} rounds; "
            f"largest leak `{next(iter(hr.leaks(coached)['theme']), 'none')}`"
        )
        row(f"`{name}` against `expert`", result)
    by_match = sorted(margins, key=lambda name: -margins[name])
    by_loss = sorted(losses, key=lambda name: losses[name])
    target = f"as the matches: {', '.join(by_match)}"
    row("In order of loss per decision", ", ".join(by_loss), target, verdict(by_loss == by_match))


def _with_interval(frame: pl.DataFrame, column: str, form: str) -> str:
    value, low, high = frame.select(column, f"{column}_low", f"{column}_high").row(0)
    return f"{value:{form}} ({low:{form}} to {high:{form}})"
