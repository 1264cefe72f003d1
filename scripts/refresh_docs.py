"""Update the output shown in the notebooks and in the `console` blocks of the docs.

Run it from the repository's root, with the `dev` extra. A block shows a command and its output.
If the block ends in `...`, it shows only the first lines, and keeps its length.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

SESSION = re.compile(r"(?<=```console\n)\$ haggis (?P<arguments>.*)\n(?P<shown>(?s:.*?))(?=```)")


def main() -> None:
    for page in [Path("README.md"), *Path("docs").rglob("*.md")]:
        page.write_bytes(SESSION.sub(refreshed, page.read_text("utf-8")).encode())
    notebooks = map(str, Path("notebooks").glob("*.ipynb"))
    options = ["--execute", "--inplace", "--ExecutePreprocessor.record_timing=False"]
    command = [sys.executable, "-m", "nbconvert", *options, *notebooks]
    # A notebook would store every frame of a progress bar.
    subprocess.run(command, check=True, env={**os.environ, "TQDM_DISABLE": "1"})


def refreshed(session: re.Match[str]) -> str:
    """The `console` block with its command's current output."""
    command = [sys.executable, "-m", "haggis_replay", *shlex.split(session["arguments"])]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if not done.stdout:
        raise SystemExit(done.stderr)
    return f"$ haggis {session['arguments']}\n{cut_like(session['shown'], done.stdout)}"


def cut_like(shown: str, printed: str) -> str:
    """`printed`, cut to as many lines as `shown` if that ends in `...`."""
    lines = [line.rstrip() for line in printed.splitlines()]
    *above, last = shown.splitlines() or [""]
    if last == "...":
        lines[len(above) :] = [last]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    main()
