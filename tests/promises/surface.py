"""Lists all that a program can rely on: names, arguments, attributes, flags and columns.

At a release, `python -m tests.promises.surface > tests/data/surface-COMMIT.txt` pins it.
"""

import inspect
import tempfile
import warnings
from pathlib import Path

import typer

import haggis_replay as hr
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.cli.main import build_app
from tests.helpers import SAMPLES, WALKOVER, game

TABLES = ("games", "results", "rounds", "tricks", "moves", "hands", "findings", "written")
# The classes of a step's lessons are not public, but their data is.
LESSON = [
    "player",
    "round",
    "move",
    "kind",
    "before",
    "grade",
    "loss",
    "played",
    "best",
    "options",
    "theme",
    "reason",
    "win_chance",
    "is_error",
]
OPTION = ("words", "value", "out_first", "possible")
BUILT_BY_USERS = (hr.Game, hr.Round, hr.Move, hr.Itemised, hr.Finding)


def surface():
    return sorted({*_library(), *_results(), *_commands(), *_columns()})


def questions():
    """The public functions that answer from tables alone."""
    return [name for name in hr.plot.__all__ if name not in ("compare", "leaks", "losses")]


def _library():
    for module, prefix in ((hr, "hr"), (hr.plot, "hr.plot")):
        for name in module.__all__:
            yield from _callable(f"{prefix}.{name}", getattr(module, name))
    for name in hr.__all__:
        if inspect.isclass(kind := getattr(hr, name)) and not issubclass(kind, Exception):
            for member in filter(_is_public, dir(kind)):
                yield from _callable(f"hr.{name}.{member}", getattr(kind, member))
    yield from (f"hr.LogError is a {base.__name__}" for base in hr.LogError.__mro__)


def _callable(name, value):
    yield name
    if inspect.isfunction(value) or inspect.ismethod(value) or value in BUILT_BY_USERS:
        for place, parameter in enumerate(inspect.signature(value).parameters.values()):
            if parameter.kind is parameter.POSITIONAL_OR_KEYWORD:
                yield f"{name}({parameter.name}) is argument {place}"
            yield f"{name}({parameter.name})"
            if isinstance(parameter.default, str | int | None):
                yield f"{name}({parameter.name}={parameter.default!r})"


def _results():
    """The attributes of what public calls return."""
    replay = hr.replay(SAMPLES / "two_players.json")
    audit = hr.audit(SAMPLES / "with_mistakes" / "bomb_trick_kept.json")
    position = next(step.position for step in replay if step.position.trick)
    with tempfile.TemporaryDirectory() as folder:
        converted = hr.convert(SAMPLES / "two_players.json", Path(folder) / "log.json")
    board = hr.Board.from_game(game(WALKOVER))
    settlement = hr.score(
        "North,East", out="North", left={"East": 4}, cards={"North": 9, "East": 9}
    )
    coached = hr.replay(_one_round(), coach=True)
    lesson = next(lesson for step in coached for lesson in step.lessons if lesson.options)
    examples = {
        "board.history[]": board.history[0],
        "board.history[].reading": board.history[0].reading,
        "board.history[].trick": next(event.trick for event in board.history if event.trick),
        "board.history[].exit": next(event.exit for event in board.history if event.exit),
        "settlement": settlement,
        "audit": audit,
        "audit.rounds[]": audit.rounds[0],
        "finding": audit.findings[0],
        "finding.diagnosis[]": audit.findings[0].diagnosis[0],
        "replay": replay,
        "step": replay[0],
        "step.trick": next(step.trick for step in replay if step.trick),
        "step.scores[]": replay[-1].scores[0],
        "step.scores[].sources": replay[-1].scores[0].sources,
        "position": position,
        "position.seats[]": position.seats[0],
        "position.trick[]": position.trick[0],
        "converted": converted,
    }
    for name, example in examples.items():
        yield from (f"{name}.{member}" for member in filter(_is_public, dir(example)))
        for place, field in enumerate(getattr(example, "_fields", ())):
            yield f"{name}[{place}] is {field}"
    yield from (f"step.lessons[].{field}" for field in LESSON if hasattr(lesson, field))
    yield from (f"step.lessons[].best.{field}" for field in OPTION if hasattr(lesson.best, field))
    yield from _keys("audit --json", audit.to_dict())
    yield from _keys("score --json", settlement.to_dict())


def _one_round():
    record = hr.read(SAMPLES / "two_players.json")
    return hr.Game(players=record.players, rules=record.rules, rounds=record.rounds[:1])


def _keys(name, value):
    if isinstance(value, list) and value:
        yield from _keys(name, value[0])
    elif isinstance(value, dict):
        for key, part in value.items():
            yield f"{name}: {key}"
            if isinstance(part, list):
                yield from _keys(f"{name}: {key}", part)


def _commands():
    group = typer.main.get_command(build_app([]))
    for name, command in {"": group, **group.commands}.items():
        arguments = [p for p in command.params if p.param_type_name == "argument"]
        yield from (f"haggis {name} argument {i}: {p.metavar}" for i, p in enumerate(arguments))
        options = [p for p in command.params if p not in arguments]
        yield from (f"haggis {name} {flag}" for option in options for flag in option.opts)
    yield from (f"haggis stats {topic}" for topic in TOPICS)


def _columns():
    tables = hr.load([SAMPLES / "two_players.json", SAMPLES / "three_players.json"])
    with warnings.catch_warnings(action="ignore"):
        review = hr.review(SAMPLES / "three_players.json")
    frames = {f"tables.{name}": getattr(tables, name) for name in TABLES}
    frames |= {name: getattr(hr, name)(tables) for name in questions()}
    frames |= {"compare": hr.compare(tables, "North", "East"), "review": review}
    frames["find"] = hr.find(tables, bomb="any")
    coached = hr.coach(_one_round())
    frames |= {"coach": coached, "leaks": hr.leaks(coached), "losses": hr.losses(coached)}
    frames["luck"] = hr.luck(_one_round())
    frames["hint"] = hr.hint(hr.Board.deal(["North", "East"], seed=1))
    frames["match"] = hr.match(["bold-early", "bold-late"], deals=3)
    for name, frame in frames.items():
        yield from (f"{name}: {column} is {dtype}" for column, dtype in frame.schema.items())


def _is_public(name):
    return not name.startswith("_")


if __name__ == "__main__":
    print("\n".join(surface()))
