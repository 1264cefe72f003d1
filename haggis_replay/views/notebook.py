"""How replays, positions and audits display in Jupyter."""

import gzip
from base64 import b64encode

from haggis_replay.audits.audit import Audit
from haggis_replay.logs.origin import place
from haggis_replay.play.position import Position
from haggis_replay.replays.timeline import Replay
from haggis_replay.views import captions
from haggis_replay.views.cells import score_sheet
from haggis_replay.views.charts.canvas import image_bytes
from haggis_replay.views.charts.game import draw_position
from haggis_replay.views.pages.renderer import render
from haggis_replay.views.pages.replay import replay_html


def position_png(position: Position) -> bytes:
    return image_bytes(draw_position(position), "png", dpi=80)


def replay_bundle(replay: Replay) -> dict[str, str]:
    """A replay by MIME type: the viewer, and a still picture for where scripts cannot run."""
    still = b64encode(position_png(replay.timeline[replay.start].position)).decode()
    page = b64encode(gzip.compress(replay_html(replay).encode(), mtime=0)).decode()
    html = render("inline.html", alt=repr(replay)[1:-1], still=still, page=page)
    return {"text/html": html, "image/png": still, "text/plain": repr(replay)}


def audit_html(audit: Audit) -> str:
    rows = [
        [place("", None, f.round, f.move, f.line), "; ".join(captions.finding_lines(f))]
        for f in audit.findings
    ]
    about = captions.outcome(audit) if audit.players else "no game could be read"
    return render(
        "audit.html",
        audit=audit,
        heading=f"{place(audit.source, audit.index)}. {about}",
        sheet=score_sheet(audit),
        findings=rows,
    )
