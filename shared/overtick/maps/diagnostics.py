"""Map diagnostics: the warnings and errors that the loader reports."""

from typing import Final

from overtick.errors import UserError
from overtick.maps.limits import FAULTS_MAX
from overtick.text import plain

WARNINGS_MAX: Final = 500
_REPEATS_LISTED_MAX: Final = 5


class MapDiagnostics:
    """Collects the warnings about one map, and formats its errors.

    `was_spared` says whether the first rules would have refused the map for something that it survived.
    """

    def __init__(self, name: str) -> None:
        self.was_spared = False
        self._name = name
        self._lines: dict[str, list[int]] = {}
        self._fault_count = 0

    def warn(self, line: int, text: str) -> None:
        """Adds a warning. Raises UserError once there are so many that reading on is pointless."""
        self._fault_count += 1
        if self._fault_count > FAULTS_MAX:
            raise self.error(f"over the limit of {FAULTS_MAX:,} faults; the first is on {self.warnings()[0]}")
        if len(self._lines) >= WARNINGS_MAX and text not in self._lines:
            text = f"more than {WARNINGS_MAX} warnings; the others are not listed"
        self._lines.setdefault(text, []).append(line)

    def spare(self, line: int, text: str) -> None:
        self.was_spared = True
        self.warn(line, text)

    def warnings(self) -> list[str]:
        """A warning that repeats is given once, with its count and the next few of its lines."""
        found = sorted((sorted(lines), text) for text, lines in self._lines.items())
        return [f"line {lines[0]}: {text}{_repeats(lines[1:])}" for lines, text in found]

    def error(self, text: str, line: int = 0) -> UserError:
        return UserError(f"map {self._name}, line {line}: {text}" if line else f"map {self._name}: {text}")


def _repeats(lines: list[int]) -> str:
    listed = ", ".join(map(str, lines[:_REPEATS_LISTED_MAX])) + "..." * (len(lines) > _REPEATS_LISTED_MAX)
    return f" (and {len(lines)} more, at {listed})" if lines else ""


def quoted(text: str) -> str:
    """Quotes text from the map file, made safe for a terminal."""
    return f"'{plain(text, 48)}'"
