"""How the benchmarks print their results."""

from collections.abc import Iterable

Finding = tuple[str, str, str, bool]  # What, the result, the target, and whether that is met.


def show(rows: list[list[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        print(name.ljust(widths[0]), *map(str.rjust, cells, widths[1:]), sep="  ", flush=True)
    print()


def report(findings: Iterable[Finding]) -> None:
    """Prints each as it comes, since some take minutes."""
    for what, result, target, met in findings:
        print(f"{what:47} {result:31} {target:15} {'' if met else 'MISSED'}".rstrip(), flush=True)
