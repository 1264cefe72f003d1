"""Looks up, when they are called, functions that are being added elsewhere."""

from pkgutil import resolve_name
from typing import Any


def load_engine(progress: bool) -> None:
    import haggis_replay as hr

    hr.bot("expert-deep").move(hr.Board.deal(["A", "B"], seed=1))


def replay_data(replay: Any) -> Any:
    try:
        return resolve_name("haggis_replay.views.pages.replay:replay_data")(replay)
    except AttributeError:
        return None
