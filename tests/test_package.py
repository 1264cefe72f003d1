import inspect
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement

import haggis_replay as hr
from haggis_replay.analysis.tables.schema import SCHEMAS
from haggis_replay.analysis.topics import TOPICS
from haggis_replay.audits.findings import STATUS_OF_CODE
from scripts.refresh_docs import SESSION, cut_like
from tests.helpers import REPO, SAMPLES

PAGES = [
    "README.md",
    "sample_logs/README.md",
    *sorted(page.relative_to(REPO).as_posix() for page in (REPO / "docs").rglob("*.md")),
]


def doc(name):
    return (REPO / name).read_text(encoding="utf-8")


def prose(name):
    return re.sub(r"```.*?```", "", doc(name), flags=re.DOTALL)


def anchors(name):
    headings = re.findall(r"^#+ (.*)", prose(name), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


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


@pytest.mark.slow
def test_the_docs_name_every_code_column_and_topic(league):
    answers = [topic.answer(league).columns for topic in TOPICS.values()]
    columns = {c for names in [*SCHEMAS.values(), *answers] for c in names}
    defined = {c for c in columns if not c.endswith(("_low", "_high"))} | set(TOPICS)
    assert [name for name in defined if f"`{name}`" not in doc("docs/reference/analysis.md")] == []
    assert [
        code for code in STATUS_OF_CODE if f"`{code}`" not in doc("docs/reference/audit.md")
    ] == []
    api = doc("docs/reference/library.md") + doc("docs/reference/analysis.md")
    assert [name for name in hr.__all__ if not re.search(rf"`{name}\b", api)] == []


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if "```python" in doc(page)])
def test_python_examples_run(page, folder):
    shutil.copytree(SAMPLES, folder / "sample_logs")
    examples = re.findall(r"```python\n(.*?)```", doc(page), re.DOTALL)
    # The example for a cluster needs one. tests/batch/test_workers.py starts one.
    exec("\n".join(code for code in examples if "Client(address)" not in code), {"hr": hr})


@pytest.mark.slow
@pytest.mark.parametrize(
    "session",
    [session for page in PAGES for session in SESSION.finditer(doc(page))],
    ids=lambda session: session["arguments"].split()[0],
)
def test_the_docs_show_real_output(session, haggis, monkeypatch):
    """`python -m scripts.refresh_docs` fixes a failure."""
    monkeypatch.chdir(REPO)
    printed = haggis(*shlex.split(session["arguments"])).out
    assert session["shown"] == cut_like(session["shown"], printed)


@pytest.mark.parametrize("page", PAGES)
def test_links_and_anchors_resolve(page):
    def resolves(path, anchor):
        target = (REPO / page).parent / path if path else REPO / page
        return target.exists() and (not anchor or anchor in anchors(target))

    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    assert [link for link in links if not resolves(*link)] == []


def test_pages_cited_in_code_and_notebooks_exist():
    folders = ["haggis_replay", "benchmarks", "scripts", "training"]
    files = [file for folder in folders for file in (REPO / folder).rglob("*.py")]
    text = "".join(map(doc, [*files, *(REPO / "notebooks").glob("*.ipynb")]))
    cited = set(re.findall(r"docs/[\w/-]+\.md", text))
    assert cited
    assert cited <= set(PAGES)


def test_the_readme_lists_every_page_and_every_picture_is_shown():
    assert [page for page in PAGES[1:] if f"]({page})" not in doc("README.md")] == []
    everything = "".join(map(doc, PAGES))
    pictures = [picture.name for picture in (REPO / "docs/images").iterdir()]
    assert [name for name in pictures if f"images/{name})" not in everything] == []


@pytest.mark.parametrize(("machine", "allowed"), [("x86_64", False), ("arm64", True)])
def test_an_intel_mac_is_kept_to_the_last_numba_with_wheels_for_it(machine, allowed):
    listed = tomllib.loads((REPO / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    mac = {"sys_platform": "darwin", "platform_machine": machine}
    on_numba = [each for each in map(Requirement, listed) if each.name == "numba"]
    limits = [each.specifier for each in on_numba if not each.marker or each.marker.evaluate(mac)]
    assert all("0.62.1" in limit for limit in limits)
    assert all("0.63.0" in limit for limit in limits) == allowed
