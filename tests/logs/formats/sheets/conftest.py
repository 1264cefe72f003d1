import pytest


@pytest.fixture
def sheet(tmp_path):
    """Saves a score sheet as text, in which ` / ` stands for the end of a line."""

    def save(text, name="scores.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.replace(" / ", "\r\n").encode(encoding))
        return tmp_path / name

    return save
