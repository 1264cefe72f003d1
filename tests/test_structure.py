"""The package has no import cycles, no shared private names, and help for every public name."""

import ast
import inspect
import re
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter

import pytest

import haggis_replay as hr
from tests.helpers import REPO

PACKAGE = "haggis_replay"
NOTEBOOK_DISPLAY = "haggis_replay.views.notebook"
"""A display hook imports it inside the method, which is the one import allowed to go up."""
STANDARD_LIBRARY = {"_asdict", "_exit", "_field_defaults", "_fields", "_make", "_replace"}
"""Documented names of `namedtuple` and `os`, which only look private."""


def parse(*folders):
    paths = [path for folder in folders for path in (REPO / folder).rglob("*.py")]
    names = [".".join(path.relative_to(REPO).with_suffix("").parts) for path in paths]
    return {
        name.removesuffix(".__init__"): ast.parse(path.read_bytes())
        for name, path in zip(names, paths, strict=True)
    }


def imported(tree):
    """The dotted name of everything that a module imports from the package, at any depth."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name.startswith(PACKAGE))
        elif isinstance(node, ast.ImportFrom) and (node.module or "").startswith(PACKAGE):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def is_private(name):
    return name.startswith("_") and not name.endswith("_") and name not in STANDARD_LIBRARY


def foreign_private_names(tree):
    """The private names that a module imports, or reads from an object without defining them."""
    defined, used = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        elif isinstance(node, ast.Attribute):
            on_self = isinstance(node.value, ast.Name) and node.value.id == "self"
            (defined if on_self and isinstance(node.ctx, ast.Store) else used).add(node.attr)
    parts = {part for name in imported(tree) for part in name.split(".")}
    return sorted(filter(is_private, parts | (used - defined)))


def find_cycle(modules):
    """A cycle among the modules and sub-packages of one package, or None."""
    graph = defaultdict(set)
    for importer, tree in modules.items():
        for name in imported(tree):
            target = name if name in modules else name.rpartition(".")[0]
            if target not in (importer, PACKAGE, NOTEBOOK_DISPLAY):
                ours, theirs = [*importer.split("."), "__init__"], [*target.split("."), "__init__"]
                depth = next(i for i, part in enumerate(ours) if part != theirs[i]) + 1
                graph[".".join(ours[:depth])].add(".".join(theirs[:depth]))
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return None


@pytest.mark.slow
def test_no_file_uses_the_private_names_of_another():
    modules = parse(PACKAGE, "benchmarks", "scripts", "training")
    found = {name: foreign_private_names(tree) for name, tree in modules.items()}
    assert {name: private for name, private in found.items() if private} == {}


@pytest.mark.slow
def test_no_package_has_an_import_cycle():
    assert find_cycle(parse(PACKAGE)) is None


@pytest.mark.parametrize("source", ["from haggis_replay.rules import _secret", "board._secret"])
def test_a_private_name_is_found(source):
    assert foreign_private_names(ast.parse(source)) == ["_secret"]


def test_a_cycle_through_a_sub_package_is_found():
    sources = {
        "haggis_replay.logs.read": "def read(): from haggis_replay.logs.formats.json import parse",
        "haggis_replay.logs.formats.json": "from haggis_replay.logs.read import read",
    }
    cycle = find_cycle({name: ast.parse(source) for name, source in sources.items()})
    assert set(cycle) == {"haggis_replay.logs.read", "haggis_replay.logs.formats"}


def public_objects():
    for prefix, module in (("hr", hr), ("hr.plot", hr.plot)):
        for name in module.__all__:
            if callable(value := getattr(module, name)):
                yield pytest.param(value, id=f"{prefix}.{name}")


@pytest.mark.parametrize("public", list(public_objects()))
def test_help_names_each_argument_and_gives_an_example(public):
    text = inspect.getdoc(public)
    arguments = inspect.signature(public).parameters if inspect.isfunction(public) else ()
    assert [name for name in arguments if not re.search(rf"\b{name}[:,]", text)] == []
    assert ">>> " in text
