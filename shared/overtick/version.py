"""The version text that `--version` prints."""

from importlib.metadata import version

from overtick.geom import vec


def is_compiled() -> bool:
    return not vec.__file__.endswith(".py")


def describe() -> str:
    return f"{version('overtick')} ({'compiled' if is_compiled() else 'interpreted'})"
