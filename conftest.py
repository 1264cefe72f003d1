"""What the examples in docstrings can count on, and what is slow without being marked so."""

import re
from pathlib import Path

import pytest

import haggis_replay as hr

USES_THE_ENGINE = re.compile(r"\b(coach|evaluate|grade|hint|luck|review)[(=]|expert")


@pytest.fixture(autouse=True)
def _docstring_examples(request):
    """Runs each example from the repository's root, with `hr` and an empty `tmp_path`."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(Path(__file__).parent)
        names = request.getfixturevalue("doctest_namespace")
        names.update(hr=hr, tmp_path=request.getfixturevalue("tmp_path"))


def pytest_itemcollected(item):
    """Marks as slow the tests that open a browser, and the examples that need the engine."""
    is_example = isinstance(item, pytest.DoctestItem)
    source = "".join(example.source for example in item.dtest.examples) if is_example else ""
    if "browser" in item.fixturenames or USES_THE_ENGINE.search(source):
        item.add_marker("slow")
