"""Typed config reading: a TOML or JSON file into a Struct, with errors that name the line and the fix."""

import difflib
import json
import re
import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar, cast, get_args, get_origin

import msgspec
import msgspec.inspect

from overtick.errors import UserError
from overtick.files.toml_errors import explain

FILE_BYTES_MAX = 256 * 1024
_CHOICES_LISTED_MAX = 12

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class OneOf:
    """In `Annotated[str, OneOf(names)]`: like a Literal, for names that are only known at run time."""

    names: Collection[str]


class BadValueError(UserError):
    """A wrong key or value, at the path `keys`. For a duplicate, `earlier` is the path of the first one."""

    def __init__(self, keys: tuple[str, ...], problem: str, earlier: tuple[str, ...] = ()) -> None:
        super().__init__(f"{'.'.join(keys)}: {problem}" if keys else problem)
        self.keys = keys
        self.earlier = earlier


def read_typed(path: Path, kind: type[T], version: int | None = None) -> T:
    """Reads a file as `kind`, or raises UserError. A `version` key above `version` is refused."""
    try:
        with path.open("rb") as file:
            content = file.read(FILE_BYTES_MAX + 1)
        if len(content) > FILE_BYTES_MAX:
            raise UserError(f"{path}: larger than the limit of {FILE_BYTES_MAX // 1024} KiB")
        text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
        values = json.loads(text) if path.suffix == ".json" else tomllib.loads(text)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {line}: not UTF-8 text; save it as UTF-8") from error
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path}, {explain(error, text, lambda keys: _expected(kind, keys))}") from error
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}: {error}") from error
    try:
        _refuse_newer(values, version)
        return convert(values, kind)
    except BadValueError as error:
        earlier = f" on line {_line_of(error.earlier, text)}" if error.earlier else ""
        raise UserError(f"{path}, line {_line_of(error.keys, text)}: {error}{earlier}") from error


def convert(value: object, kind: type[T], keys: tuple[str, ...] = ()) -> T:
    """Converts plain data to `kind`. Keys and choices may be in any letter case, and numbers may be text."""
    try:
        return msgspec.convert(_tidy(value, kind, keys), kind, strict=False)
    except msgspec.ValidationError as error:
        raise BadValueError(keys, str(error).replace("`", "")) from error
    except UnicodeEncodeError as error:  # A flag or a variable may hold any bytes.
        raise BadValueError(keys, "not UTF-8 text") from error


def _tidy(value: object, kind: Any, keys: tuple[str, ...]) -> object:
    """Converts a container's parts one by one, so that a mistake is pinned to its own key."""
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(value, str) and hasattr(kind, "expand_shorthand"):  # A table that may be written as a text.
        value = kind.expand_shorthand(value)
    if isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        fields = {field.name: field.type for field in msgspec.structs.fields(kind)}
        return _tidy_table(value, fields, keys)
    if isinstance(value, dict) and origin is dict:
        names = _choices(arguments[0]) or value.keys()
        return _tidy_table(value, dict.fromkeys(names, arguments[1]), keys)
    if isinstance(value, list) and origin is list:
        return [convert(item, arguments[0], keys) for item in value]
    if isinstance(value, str) and (choices := _choices(kind)):
        return _match(value, choices, keys, "value")
    if origin is Literal and len(arguments) > 1:  # A choice of numbers.
        return _match(str(value), [str(choice) for choice in arguments], keys, "value")
    return value


def _tidy_table(table: dict[str, object], kinds: Mapping[str, Any], keys: tuple[str, ...]) -> object:
    spellings: dict[str, str] = {}
    for key in table:
        first = spellings.setdefault(_match(key, kinds, (*keys, key), "key"), key)
        if first != key:
            raise BadValueError((*keys, key), f"already given as {first!r}", (*keys, first))
    return {name: convert(table[key], kinds[name], (*keys, key)) for name, key in spellings.items()}


def _choices(kind: Any) -> Collection[str]:
    if get_origin(kind) is Literal:
        return [choice for choice in get_args(kind) if isinstance(choice, str)]
    if get_origin(kind) is Annotated:
        return next((note.names for note in get_args(kind) if isinstance(note, OneOf)), ())
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        return [member.value for member in kind]
    return ()


def _expected(kind: Any, keys: list[str]) -> str:
    """How to write the value that these keys lead to, or "" if they lead to none."""
    origin, arguments = get_origin(kind), get_args(kind)
    if type(None) in arguments:
        return _expected(arguments[0], keys)
    if not keys:
        return _describe(kind)
    if origin in (list, dict):
        return _expected(arguments[-1], keys if origin is list else keys[1:])
    is_table = isinstance(kind, type) and issubclass(kind, msgspec.Struct)
    fields = {field.name: field.type for field in msgspec.structs.fields(kind)} if is_table else {}
    return _expected(fields[keys[0].lower()], keys[1:]) if keys[0].lower() in fields else ""


def _describe(kind: Any) -> str:
    if 0 < len(choices := _choices(kind)) <= _CHOICES_LISTED_MAX:
        return "one of " + ", ".join(f'"{choice}"' for choice in choices)
    match msgspec.inspect.type_info(kind):
        case msgspec.inspect.BoolType():
            return "true or false"
        case msgspec.inspect.IntType(ge=low, le=high):
            return f"a whole number{_range(low, high)}"
        case msgspec.inspect.FloatType(ge=low_float, le=high_float):
            return f"a number{_range(low_float, high_float)}, with a point before any decimals"
        case msgspec.inspect.StrType():
            return 'text in straight quotes, like "this"'
        case msgspec.inspect.ListType():
            return 'a list, like ["one", "two"]'
    return ""


def _range(low: float | None, high: float | None) -> str:
    return "" if low is None or high is None else f" from {low} to {high}"


def _match(word: str, names: Collection[str], keys: tuple[str, ...], what: str) -> str:
    for spelling in (word, word.strip().lower()):
        if spelling in names:
            return spelling
    problem = f"unknown {what} {word[:40]!r}"
    if nearest := difflib.get_close_matches(word[:40].lower(), names, n=1, cutoff=0.4):
        problem += f" (did you mean {nearest[0]!r}?)"
    if len(names) <= _CHOICES_LISTED_MAX:
        problem += f"; allowed: {', '.join(names)}"
    raise BadValueError(keys, problem)


def _refuse_newer(values: object, version: int | None) -> None:
    for key, found in cast("dict[str, object]", values).items() if isinstance(values, dict) else ():
        if key.lower() == "version" and version is not None and isinstance(found, int) and found > version:
            raise BadValueError((key,), f"{found} is from a newer Overtick; this one reads up to {version}")


def _line_of(keys: tuple[str, ...], text: str) -> int:
    """The line of a key path. Neither parser keeps positions, so each key is sought after its parent."""
    text, place = re.sub(r"(?m)^[ \t]*#.*", "", text), 0
    for key in keys:
        pattern = re.compile(rf"""(?m)(^[ \t\[]*|[.,{{] *)["']?{re.escape(key)}["']? *[\]=.:]""")
        if found := pattern.search(text, place):
            place = found.end() - 1
    return text.count("\n", 0, place) + 1
