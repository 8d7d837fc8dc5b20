"""Map diagnostics: the warnings and errors that the loader reports."""

from typing import Final

from overtick.errors import UserError
from overtick.maps.limits import FAULTS_MAX
from overtick.text import plain

WARNINGS_MAX: Final = 500


class MapDiagnostics:
    """Collects the warnings about one map, and formats its errors."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._warnings: list[tuple[int, str]] = []
        self._fault_count = 0

    def warn(self, line: int, text: str) -> None:
        """Adds a warning. Raises UserError once there are so many that reading on is pointless."""
        self._fault_count += 1
        if self._fault_count > FAULTS_MAX:
            raise self.error(f"over the limit of {FAULTS_MAX:,} faults; the first is on {self.warnings()[0]}")
        if len(self._warnings) < WARNINGS_MAX:
            self._warnings.append((line, text))
        elif len(self._warnings) == WARNINGS_MAX:
            self._warnings.append((line, f"more than {WARNINGS_MAX} warnings; the others are not listed"))

    def warnings(self) -> list[str]:
        return [f"line {line}: {text}" for line, text in sorted(self._warnings)]

    def error(self, text: str, line: int = 0) -> UserError:
        return UserError(f"map {self._name}, line {line}: {text}" if line else f"map {self._name}: {text}")


def quoted(text: str) -> str:
    """Quotes text from the map file, made safe for a terminal."""
    return f"'{plain(text, 48)}'"
