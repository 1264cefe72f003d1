"""A replay as the plain data that the viewer's script draws, and as one HTML page."""

from typing import Any

from haggis_replay.play.position import Position
from haggis_replay.replays.steps import Step, annotations_of
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import annotations, captions, navigation
from haggis_replay.views.pages.annotation import annotation_data
from haggis_replay.views.pages.packing import pack
from haggis_replay.views.pages.renderer import render, script
from haggis_replay.views.pages.table import position_data, short_names
from haggis_replay.views.text import clean

_MOST_LEGAL_PLAYS = 60


def replay_html(replay: Replay) -> str:
    """A self-contained HTML page that steps through a game.

    Args:
        replay: The game, from `replay`. If it has a point of view, the page holds no hidden card.

    Example:
        >>> page = hr.replay_html(hr.replay("sample_logs/two_players.json"))
        >>> _ = (tmp_path / "game.html").write_text(page, encoding="utf-8")
    """
    title, game = ", ".join(replay.audit.players), replay_data(replay, with_legal_plays=True)
    return render("replay.html", title=title, game=game, script=script("page.js"))


def replay_data(replay: Replay, *, with_legal_plays: bool = False) -> list[Any]:
    """All that the viewer shows of a replay, from each point of view that it allows, packed.

    Listing the legal plays takes longer than all the rest, if the log has no suits.
    """
    audit, players = replay.audit, replay.audit.players
    views = [replay] if replay.pov else [replay, *map(replay.seen_by, players)]
    error = captions.first_error(audit)
    error_at = next((i for i, step in enumerate(replay.timeline) if error in step.findings), None)
    graded = annotations.graded_players(replay)
    labels = short_names(tuple(players))
    game = {
        "players": [_player(replay, *named) for named in zip(players, labels, strict=True)],
        "graded": list(map(players.index, graded)),
        "isJudged": replay.is_coached or bool(graded),
        "heading": clean(captions.heading(audit)),
        "alert": {"text": captions.alert(audit), "index": error_at} if error else None,
        "omissions": list(map(clean, replay.omissions)),
        "start": replay.start,
        "views": [
            {"pov": players.index(view.pov) if view.pov else None, "stops": navigation.stops(view)}
            for view in views
        ],
        "steps": [_step(seen, players) for seen in zip(*(v.timeline for v in views), strict=True)],
        "legal": [_legal_plays(s.position) for s in replay.timeline] if with_legal_plays else None,
        "words": _words(replay),
    }
    return pack(game)


def _player(replay: Replay, name: str, label: str) -> dict[str, Any]:
    """A player's names, and the coach's story, graph and list of mistakes for them."""
    steps = replay.timeline
    return {
        "name": clean(name),
        "label": label,
        "story": list(map(clean, replay.stories.get(name, replay.story))),
        "chances": list(map(list, annotations.chances(steps, name))),
        "mistakes": [
            {"index": index, "number": annotations_of(steps[index]).index(mistake)}
            for index, mistake in annotations.mistakes(steps, name)
        ],
    }


def _step(in_each_view: tuple[Step, ...], players: list[str]) -> dict[str, Any]:
    step = in_each_view[0]
    scores = captions.score_table(step)
    # Views share most annotations, and their lines are slow to build.
    distinct = {id(each): each for seen in in_each_view for each in annotations_of(seen)}
    drawn = {key: annotation_data(each, step.position) for key, each in distinct.items()}
    return {
        "round": step.round,
        "move": step.move,
        "seat": players.index(step.player) if step.player in players else None,
        "short": captions.short_move(step),
        "text": clean(step.text),
        "notes": list(map(clean, step.notes)),
        "comments": list(map(clean, step.comments)),
        "scores": [scores.headings, *scores.rows] if scores.rows else None,
        "ending": list(map(clean, step.ending)),
        "views": [
            {
                "position": position_data(seen.position),
                "findings": [
                    {"severity": each.severity, "lines": captions.finding_sentences(each)}
                    for each in seen.findings
                ],
                "annotations": [drawn[id(each)] for each in annotations_of(seen)],
                "sign": navigation.sign(seen),
            }
            for seen in in_each_view
        ],
    }


def _legal_plays(position: Position) -> dict[str, Any]:
    """The number of legal plays, and the simplest of them."""
    plays = position.legal_plays() or []
    listed = [
        {"cards": " ".join(play.cards), "reading": play.reading}
        for play in plays[:_MOST_LEGAL_PLAYS]
    ]
    return {"count": len(plays), "plays": listed}


def _words(replay: Replay) -> dict[str, Any]:
    """The words that the page shares with the terminal's viewer."""
    return {
        "keys": list(map(list, navigation.KEYS)),
        "letters": navigation.LETTERS,
        "marks": navigation.MARKS,
        "handHidden": captions.HAND_HIDDEN,
        "noPlay": captions.NO_PLAY,
        "soFar": annotations.SO_FAR,
        "noGraph": annotations.NO_GRAPH if replay.is_coached else None,
        "basis": annotations.ESTIMATES if replay.is_coached else annotations.EXACT,
    }
