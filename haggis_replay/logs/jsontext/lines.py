"""The lines of a game's values, worked out from its JSON only when a finding needs one."""

from itertools import islice

from haggis_replay.logs.jsontext.scanner import lines_of_values
from haggis_replay.logs.origin import FieldPath, Origin


class JsonOrigin(Origin):
    def __init__(self, text: bytes, line: int) -> None:
        super().__init__(line=line)
        self._text, self._first_line = text, line
        self._all_noted = b"\n" not in text

    def line_of(self, path: FieldPath) -> int | None:
        if not self._all_noted and path not in self.lines:
            self._scan_to(path)
        return super().line_of(path)

    def _scan_to(self, wanted: FieldPath) -> None:
        """Note lines up to some way past a value. Findings come in order, so few scans serve."""
        scan = ((path, self._first_line + line) for path, line in lines_of_values(self._text))
        for path, line in scan:
            self.lines[path] = line
            if path == wanted:
                self.lines.update(islice(scan, max(len(self.lines), 10_000)))
                return
        self._all_noted = True
