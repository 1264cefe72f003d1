"""Learns the expert's nets by self-play. Run it again to resume from its checkpoint."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from haggis_replay.engine.expert.net import save_nets, weights_path
from haggis_replay.logs.outputs import replacing
from training.trainer import ROUNDS_PER_ITERATION, Trainer

_SHARE_AT_FULL_RATE = 0.2


def main() -> None:
    options = _options()
    run = Trainer(options.players, options.seed)
    if options.checkpoint.exists():
        run.resume(options.checkpoint)
    elif options.start:
        run.start_from(options.start)
    while run.rounds < options.rounds:
        still_to_go = 1 - run.rounds / options.rounds
        run.iterate(min(1, still_to_go / (1 - _SHARE_AT_FULL_RATE)))
        if run.rounds % options.save_every < ROUNDS_PER_ITERATION or run.rounds >= options.rounds:
            _save(run, options)


def _options() -> Namespace:
    parser = ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--players", type=int, choices=(2, 3), required=True)
    parser.add_argument("--rounds", type=int, required=True, help="how many to play in all")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, required=True, help="an .npz file of 34 MB")
    parser.add_argument("--start", type=Path, help="weights to begin with, instead of random ones")
    parser.add_argument("--save-every", type=int, default=100_000, metavar="ROUNDS")
    parser.add_argument("--weights", type=Path, help="by default, those in the package")
    return parser.parse_args()


def _save(run: Trainer, options: Namespace) -> None:
    run.save(options.checkpoint)
    command = f"--players {run.seats} --rounds {options.rounds} --seed {run.seed}"
    command += f" --start {options.start.name}" if options.start else ""
    made_by = f"python -m training {command}: {run.rounds:,} rounds in {run.seconds:,.0f} s"
    with replacing(options.weights or weights_path(run.seats)) as file:
        save_nets(run.nets(), file, made_by)
    errors = ", ".join(f"{name} {learner.error:.2f}" for name, learner in run.learners.items())
    print(f"{made_by}. Errors: {errors}", flush=True)


if __name__ == "__main__":
    main()
