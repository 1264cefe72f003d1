"""What the examples in docstrings can count on."""

from pathlib import Path

import pytest

import haggis_replay as hr


@pytest.fixture(autouse=True)
def _docstring_examples(request):
    """Runs each example from the repository's root, with `hr` and an empty `tmp_path`."""
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(Path(__file__).parent)
        names = request.getfixturevalue("doctest_namespace")
        names.update(hr=hr, tmp_path=request.getfixturevalue("tmp_path"))
