"""The audit of games with no suits, beside that of the same games with suits."""

import re
from pathlib import Path

import haggis_replay as hr
from benchmarks.corpus import HAGGIS, corpus
from benchmarks.timing import best_of, row
from haggis_replay.play.run import run_round
from haggis_replay.play.suit_search import MAX_STEPS
from haggis_replay.rules.rulesets import rule_set

_GAMES, _MOST_SLOWDOWN = 4000, 5


def suits(folder: Path) -> None:
    suited, bare = corpus(folder, _GAMES), folder / "no-suits.jsonl"
    bare.write_bytes(re.sub(rb"(?<=\d)[bygro]\b", b"", suited.read_bytes()))
    with_suits, without = (
        best_of(3, [*HAGGIS, "audit", path, "--jobs", 1]).seconds for path in (suited, bare)
    )
    ratio = without / with_suits
    result = f"{without:.1f} s, {ratio:.1f}× the {with_suits:.1f} s with suits"
    what = f"Audit of {_GAMES:,} games with no suits, one core"
    row(what, result, f"{_MOST_SLOWDOWN}×", ratio <= _MOST_SLOWDOWN)

    games = hr.read_all(bare)
    runs = (run_round(r, g.players, rule_set(g.rules)) for g in games for r in g.rounds)
    most = max(run.search_steps for run in runs)
    row("Most tries at suits in one of their rounds", f"{most:,}, of the {MAX_STEPS:,} allowed")
