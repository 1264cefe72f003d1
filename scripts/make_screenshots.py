"""Writes the README's pictures to `docs/images/`. Needs the `dev` extra, and Chromium."""

import asyncio
import re
import shutil
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import haggis_replay as hr
from haggis_replay.views.charts.canvas import save
from haggis_replay.views.notebook import replay_bundle
from haggis_replay.views.terminal.viewer import Viewer
from scripts.app_process import App

IMAGES = Path("docs/images")


async def terminal_svg(viewer: Viewer, *keys: str, size: tuple[int, int] = (80, 24)) -> str:
    async with viewer.run_test(size=size) as pilot:
        await pilot.press(*keys)
        await pilot.pause()
        svg = viewer.export_screenshot(title="haggis replay")
    # The SVG asks for a web font, so name one that is at hand.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    return svg.replace("Fira Code", "DejaVu Sans Mono")


def photograph(html: str, path: Path, width: int, height: int) -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_content(html)
        page.wait_for_load_state("networkidle")
        page.frames[-1].locator("body > *:visible").first.wait_for()  # a notebook's is an iframe
        page.wait_for_timeout(1000)
        page.screenshot(path=path)


def coach_page(path: str) -> str:
    """As `coach -o` writes it, opened at the loser's costliest play."""
    coached = hr.replay(path, coach=True)
    totals = coached.audit.totals or {}
    loser = min(totals, key=totals.__getitem__)
    losses = {
        place: step.error.loss
        for place, step in enumerate(coached.timeline)
        if step.error and step.player == loser and step.kind != "bet"
    }
    return hr.replay_html(replace(coached, start=max(losses, key=losses.__getitem__)))


def photograph_app(log: str, player: str, path: Path) -> None:
    """The app on a game, at the player's worst mistake."""
    with TemporaryDirectory() as folder, App(Path(folder)) as app, sync_playwright() as playwright:
        (game,) = app.post(f"/api/files?name={log}", Path(log).read_bytes())["games"]
        app.post("/api/me", {"name": player})
        app.wait_for_coach()
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 840}, reduced_motion="reduce")
        page.goto(f"{app.link}#/game/{game['id']}/")
        page.locator(".to-mistakes").click()
        page.screenshot(path=path)


def main() -> None:
    game = hr.read("sample_logs/three_players.json")
    bomb = next(step for step in hr.replay(game) if step.bomb and len(step.position.trick) > 3)
    replay = hr.replay(game, round=bomb.round, move=bomb.move)
    svg = asyncio.run(terminal_svg(Viewer(replay)))
    photograph(f"<body style='margin: 0'>{svg}", IMAGES / "terminal.png", 900, 578)
    photograph(coach_page("sample_logs/bga/saved.html"), IMAGES / "coach.png", 1280, 800)
    inline = replay_bundle(replay.seen_by("North"))["text/html"]
    photograph(inline, IMAGES / "notebook.png", 900, 686)
    photograph_app("sample_logs/bga/saved.html", "ducker", IMAGES / "app.png")
    league = hr.load("sample_logs/league", players=2)
    save(hr.plot.bet_success(league), str(IMAGES / "bets.png"))


if __name__ == "__main__":
    main()
