"""How quickly `haggis app` answers, with the expert compiled. Pages are timed in Chromium."""

import json
import shutil
import time
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

import haggis_replay as hr
from benchmarks.corpus import corpus, sized, verdict
from benchmarks.timing import baseline, row
from haggis_replay.engine.loading import load_engine
from scripts.app_process import App
from scripts.make_pages import as_text

_LIBRARY = 1000
_TRIES = 60
_RUNS = 3


def app(folder: Path) -> None:
    load_engine(progress=False)
    games = corpus(folder, sized(_LIBRARY))

    def report(what: str, seconds: float, target: float) -> None:
        multiple = seconds / baseline(games) * sized(_LIBRARY) / _LIBRARY
        result = f"{seconds:.2f} s, {multiple:.1f}× `json.loads` of {_LIBRARY:,} games"
        row(f"`app`, {what}", result, f"{target} s", verdict(seconds <= target))

    small, large = folder / "app-small", folder / "app-large"
    for library in (small, large):
        shutil.rmtree(library, ignore_errors=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()
        starts = [_seconds_to_first_page(tab, small) for _ in range(_RUNS)]
        report("from the command to the first page", median(starts), 3)

        with App(small) as running:
            running.wait_for_coach()
            pastes = [_seconds_to_show_a_paste(tab, running, seed) for seed in range(_RUNS)]
            report("from a paste to the game on screen", median(pastes), 1)
            tab.goto("about:blank")
            tries = list(_seconds_to_grade(running, games))
            report("a tried move while coaching, 9 of 10", quantiles(tries, n=10)[-1], 0.5)

        for number, line in enumerate(games.read_bytes().splitlines()):
            hr.write(hr.loads(line), large / f"{number}.json")
        for when in ("that it has never seen", "after a restart"):
            with App(large) as running:
                seconds = _seconds_to_load(tab, running, ".game-list li")
                report(f"the first screen of {sized(_LIBRARY):,} games {when}", seconds, 1)
                while running.get("/api/state")["unread"]:
                    pass
                running.wait_for_coach()
                tab.goto("about:blank")
                seconds = _seconds_to_load(tab, running, ".game-list li")
        report(f"the first screen of {sized(_LIBRARY):,} games, once it has started", seconds, 1)
        browser.close()


def _seconds_to_load(tab: Page, running: App, awaited: str) -> float:
    start = time.perf_counter()
    tab.goto(running.link)
    tab.locator(awaited).first.wait_for(timeout=0)
    return time.perf_counter() - start


def _seconds_to_first_page(tab: Page, library: Path) -> float:
    start = time.perf_counter()
    with App(library) as running:
        _seconds_to_load(tab, running, ".welcome")
        return time.perf_counter() - start


def _seconds_to_show_a_paste(tab: Page, running: App, seed: int) -> float:
    """For the text of a game to 350, as the site's page gives it."""
    game = next(hr.simulate(seed=seed, rules="bga", target=350, jobs=1, progress=False))
    _seconds_to_load(tab, running, ".welcome:visible, .game-list li")
    text = as_text(game, seed + 1, datetime(2026, 3, 14))
    tab.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    start = time.perf_counter()
    tab.keyboard.press("Control+v")
    tab.locator(".card-table").wait_for()
    return time.perf_counter() - start


def _seconds_to_grade(running: App, games: Path) -> Iterator[float]:
    """The time to grade a move, in games for two and for three.

    Each move is from a game that has just been added, so the coach always has work.
    """
    for number, game in enumerate(islice(hr.read_all(games), sized(_TRIES))):
        id = running.post("/api/games", {"text": json.dumps(game.to_dict())})["games"][0]["id"]
        plays = [pair for pair in enumerate(game.rounds[0].moves or ()) if pair[1].play]
        made, move = plays[number % len(plays)]
        play = {"cards": (move.play or "").split(), "reading": move.declared}
        request = {"place": {"round": 1, "move": made}, "play": play}
        start = time.perf_counter()
        assert running.post(f"/api/games/{id}/grade", request)["grade"]
        yield time.perf_counter() - start
