"""The time that `haggis record` takes over a line, early and late in a long game."""

from pathlib import Path
from statistics import fmean
from time import process_time

import haggis_replay as hr
from benchmarks.timing import row
from haggis_replay.recorder.session import GameFile, Session

_ROUNDS = 40
_MOST_GROWTH = 1.5


def record(folder: Path) -> None:
    """One round is typed again and again, so that only the length of the game differs."""
    played = next(hr.simulate(1, seed=1, jobs=1, progress=False))
    lines = [_typed(move) for move in played.rounds[0].moves or ()]
    (path := folder / "recorded.json").unlink(missing_ok=True)
    file = GameFile(str(path))
    session = Session(file, file.start(",".join(played.players), None, "none"))
    seconds = [_seconds_a_line(session, lines) for _ in range(_ROUNDS)][1:]  # the first loads code
    early, late = fmean(seconds[:5]), fmean(seconds[-5:])
    row(f"`record`, a line among the first {6 * len(lines)}", f"{early * 1000:.1f} ms of CPU")
    row(
        f"`record`, a line after {len(lines) * (len(seconds) - 4):,}",
        f"{late * 1000:.1f} ms of CPU, {late / early:.2f}×",
        f"{_MOST_GROWTH}×",
        late / early <= _MOST_GROWTH,
    )


def _seconds_a_line(session: Session, lines: list[str]) -> float:
    start = process_time()
    for line in lines:
        session.prompt()
        session.enter(line, print)
    return (process_time() - start) / len(lines)


def _typed(move: hr.Move) -> str:
    if move.play:
        return f"{move.player} {move.play} as {move.declared}"
    if move.give:
        return f"{move.player} give {move.give}"
    return f"{move.player} pass" if move.passed else f"{move.player} bet {move.bet}"
