"""The fields of one JSON object, sorted into those that the format knows and the rest."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from haggis_replay.errors import HaggisError, brief
from haggis_replay.logs.origin import FieldPath, Malformed, Remark
from haggis_replay.logs.records import Extra, Itemised, Record, known_fields

T = TypeVar("T")


def is_absent(value: object) -> bool:
    return value is None or (isinstance(value, str) and not value.strip())


class Fields:
    def __init__(self, typed: Any, record: type[Record], path: FieldPath) -> None:
        self.path = path
        self.what = "a score" if record is Itemised else f"a {record.__name__.lower()}"
        if not isinstance(typed, dict):
            raise Malformed(f"{self.what} is an object in {{ }}, not {brief(typed)}", path)
        self.known: dict[str, Any] = {}
        self.extra = Extra()
        self._names = known_fields(record)
        given = set()
        for key, value in typed.items():
            name = key.strip().lower()
            if name not in self._names:
                self.extra[key] = value
            elif name in given:
                raise Malformed(f'"{name}" is given twice', (*path, name))
            elif not is_absent(value):
                self.known[name] = value
            given.add(name)

    def get(self, name: str, read: Callable[[Any], T]) -> T | None:
        if name not in self.known:
            return None
        try:
            return read(self.known[name])
        except HaggisError as error:
            raise Malformed(f'in "{name}", {error}', (*self.path, name)) from None

    def require(self, name: str, read: Callable[[Any], T]) -> T:
        value = self.get(name, read)
        if value is None:
            raise self.lacking(f'"{name}"')
        return value

    def get_or_keep(self, name: str, read: Callable[[Any], T | None]) -> T | None:
        """A value that cannot be read is kept as it was written, among the unknown fields."""
        if name not in self.known:
            return None
        with suppress(HaggisError):
            if (value := read(self.known[name])) is not None:
                return value
        self.extra[name] = self.known[name]
        return None

    def lacking(self, wanted: str) -> Malformed:
        others = f"; unknown fields: {brief(list(self.extra))}" if self.extra else ""
        return Malformed(f"{self.what} needs {wanted}{others}", self.path)

    def misspellings(self) -> list[Remark]:
        return [
            Remark(
                "unknown_field",
                f'the field {brief(key)} is unknown, and was not read: did you mean "{name}"?',
                (*self.path, key.strip().lower()),
            )
            for key in self.extra
            if (name := next((n for n in self._names if one_slip_apart(key, n)), None))
        ]


def one_slip_apart(typed: str, name: str) -> bool:
    """Whether one letter was added, dropped or changed, or two neighbours swapped."""
    typed = typed.strip().lower()
    while typed and typed[:1] == name[:1]:
        typed, name = typed[1:], name[1:]
    swapped = typed[1::-1] + typed[2:]
    return name in (typed[1:], swapped) or name[1:] in (typed, typed[1:])
