"""TOML syntax errors, explained: the line, the place in it, and what belongs there."""

import re
import unicodedata
from collections.abc import Callable
from tomllib import TOMLDecodeError

BACKSLASH_ADVICE = r"backslashes need single quotes, as in 'D:\maps'"
_SHOWN_EACH_SIDE = 60
_PLACE = re.compile(r" \(at (?:line (\d+), column (\d+)|end of document)\)")
_HEADER = re.compile(r"(?m)^[ \t]*\[+[ \t]*([\w.]+)[ \t]*\]")
_KEY = re.compile(r"(?m)^[^\S\n]*([\w.]+)[^\S\n]*(?:[=:]|(?<=\s)(?=\S))")
_SECRET = re.compile(r"(?i)(?<=password).*")

# A function that describes the value expected under a path of keys, or returns "" for an unknown path.
Expectation = Callable[[list[str]], str]


def explain(error: TOMLDecodeError, text: str, expected: Expectation) -> str:
    """Explains a syntax error, starting with "line N". tomllib gives the position only in its message."""
    lines = text.rstrip("\n").split("\n")
    place = _PLACE.search(str(error))
    problem = _PLACE.sub("", str(error))[:200]
    if place and place[1] and int(place[1]) <= len(lines):
        number, column = int(place[1]), int(place[2]) - 1
    else:
        number, column, problem = len(lines), len(lines[-1]), f"{problem}, where the file ends"
    line = lines[number - 1]
    advice = _cause(problem, line, column), _what_it_takes("\n".join(lines[:number]), expected)
    start = max(0, column - _SHOWN_EACH_SIDE)
    return (
        f"line {number}, column {column + 1}: {problem}\n"
        f"    {_shown(line)[start : column + _SHOWN_EACH_SIDE]}\n"
        f"    {' ' * (column - start)}^ {'; '.join(filter(None, advice))}"
    )


def _shown(line: str) -> str:
    """The line, made printable at the same length. It goes to logs, so a password is starred out."""
    line = _SECRET.sub(lambda secret: re.sub(r"""[^\s="'“”]""", "*", secret[0]), line)
    return "".join(character if character.isprintable() else " " for character in line)


def _cause(problem: str, line: str, column: int) -> str:
    character = line[column : column + 1]
    if problem.startswith(("Cannot overwrite", "Cannot declare")):
        return "this was already given above"
    if re.search(r'"[^"]*\\', line[: column + 1]):
        return BACKSLASH_ADVICE
    if character and not character.isascii() and not character.isalpha():
        return f"this is a {unicodedata.name(character, 'control character').lower()}"
    return ""


def _what_it_takes(text: str, expected: Expectation) -> str:
    """Says what value the last key in the text takes. A list may have begun some lines before the error."""
    headers = list(_HEADER.finditer(text))
    table = headers[-1][1].split(".") if headers else []
    keys = list(_KEY.finditer(text, headers[-1].end() if headers else 0))
    if keys:
        value = text[keys[-1].end() :]
        before = value.rpartition("\n")[0]
        is_open = "\n" not in value or before.count("[") > before.count("]")
        if is_open and (takes := expected([*table, *keys[-1][1].split(".")])):
            return f"{keys[-1][1]} takes {takes}"
    return "each line is key = value, a [section] or a # comment"
