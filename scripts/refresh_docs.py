"""Puts today's output into the notebooks, and into the `console` blocks of the docs.

Run it from the repository's root, with the `dev` extra.
A block is a command and all that it prints, or else the first lines of that and then `...`.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path

SESSION = re.compile(r"(?<=```console\n)\$ haggis (?P<arguments>.*)\n(?P<shown>(?s:.*?))(?=```)")


def main() -> None:
    for page in [Path("README.md"), *Path("docs").rglob("*.md")]:
        page.write_bytes(SESSION.sub(refreshed, page.read_text("utf-8")).encode())
    execute = ["nbconvert", "--execute", "--inplace", "--ExecutePreprocessor.record_timing=False"]
    subprocess.run([sys.executable, "-m", *execute, *Path("notebooks").glob("*.ipynb")], check=True)


def refreshed(session: re.Match[str]) -> str:
    command = [sys.executable, "-m", "haggis_replay", *shlex.split(session["arguments"])]
    done = subprocess.run(command, capture_output=True, encoding="utf-8")
    if not done.stdout:
        raise SystemExit(done.stderr)
    return f"$ haggis {session['arguments']}\n{cut_like(session['shown'], done.stdout)}"


def cut_like(shown: str, printed: str) -> str:
    lines = [line.rstrip() for line in printed.splitlines()]
    *above, last = shown.splitlines() or [""]
    if last == "...":
        lines[len(above) :] = [last]
    return "\n".join([*lines, ""])


if __name__ == "__main__":
    main()
