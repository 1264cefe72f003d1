"""Prints a Markdown table of every measurement, or of the parts named. It needs Linux."""

from argparse import ArgumentParser
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import corpus

PARTS = {
    "start_up": "batches",
    "first_use": "compiling",
    "one_core": "batches",
    "two_cores": "batches",
    "at_scale": "batches",
    "sheets": "sheets",
    "coach_speed": "coach",
    "suits": "suits",
    "record": "record",
    "app": "app",
    "review": "reviewing",
    "intervals": "intervals",
    "bands": "bands",
    "sparring": "expert",
    "sparring_deep": "expert",
    "against_simple": "expert",
    "deeper": "expert",
    "calibration": "expert",
    "endgame": "expert",
    "decision_time": "expert",
    "self_play": "expert",
    "one_answer": "coach",
    "loss_error": "coach",
    "people": "coach",
    "order": "league",
}


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--keep", type=Path, help="a folder in which to keep the games (2 GB)")
    parser.add_argument(
        "--quick", action="store_true", help="a fifth of the games, and no verdicts"
    )
    options = parser.parse_args()
    corpus.quick = options.quick
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    with TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        folder.mkdir(parents=True, exist_ok=True)
        print("| What | Result | Target | |\n|---|---|---|---|")
        for part, module in PARTS.items():
            if part in (options.parts or PARTS):
                getattr(import_module(f"benchmarks.{module}"), part)(folder)


if __name__ == "__main__":
    main()
