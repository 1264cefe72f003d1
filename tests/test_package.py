import inspect
import pkgutil
import re
import shlex
import subprocess
import sys
from importlib.metadata import version

import pytest

import haggis_replay as hr
from haggis_replay.analysis.tables.columns import SCHEMAS
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.audits.findings import STATUS_OF_CODE
from tests.helpers import REPO, SAMPLES


def doc(name):
    return (REPO / name).read_text(encoding="utf-8")


def test_every_public_name_resolves_and_no_module_hides_one():
    modules = {module.name for module in pkgutil.iter_modules(hr.__path__)}
    assert all(getattr(hr, name).__doc__ for name in hr.__all__)
    assert modules & set(hr.__all__) == {"plot"}
    assert hr.__version__ == version("haggis-replay")


def test_options_are_keyword_only():
    functions = [getattr(hr, name) for name in hr.__all__ if name != "simulate"]
    for function in filter(inspect.isfunction, functions):
        for parameter in inspect.signature(function).parameters.values():
            assert parameter.default is parameter.empty or parameter.kind is parameter.KEYWORD_ONLY


@pytest.mark.parametrize("arguments", [["--help"], ["audit", str(SAMPLES / "two_players.json")]])
def test_quick_commands_load_nothing_heavy(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "haggis_replay", *arguments]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert " typer\n" in imported
    assert not re.search(r" (polars|matplotlib|numba|textual|loky)\n", imported)


def test_the_docs_name_every_code_column_and_topic(league):
    answers = [topic.answer(league).columns for topic in TOPICS.values()]
    columns = {c for names in [*SCHEMAS.values(), *answers] for c in names}
    defined = {c for c in columns if not c.endswith(("_low", "_high"))} | set(TOPICS)
    assert [name for name in defined if f"`{name}`" not in doc("docs/analysis.md")] == []
    assert [code for code in STATUS_OF_CODE if f"`{code}`" not in doc("docs/auditing.md")] == []
    assert [name for name in hr.__all__ if f"`{name}" not in doc("docs/library.md")] == []


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/analysis.md"])
def test_python_examples_run(page, monkeypatch):
    monkeypatch.chdir(REPO)
    examples = re.findall(r"```python\n(.*?)```", doc(page), re.DOTALL)
    assert examples
    exec("\n".join(examples), {})


@pytest.mark.parametrize(
    "session", re.findall(r"```console\n\$ (.*?)```", doc("README.md"), re.DOTALL)
)
def test_the_readme_shows_real_output(session, haggis, monkeypatch):
    monkeypatch.chdir(REPO)
    command, *shown = session.splitlines()
    printed = [line.rstrip() for line in haggis(*shlex.split(command)[1:]).out.splitlines()]
    assert [line for line in shown if line not in [*printed, "..."]] == []
