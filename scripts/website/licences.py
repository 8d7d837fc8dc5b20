"""Gathers the licences of all that is in the site."""

from importlib.metadata import distributions
from pathlib import Path

from downloads.licences import copy_conda_licence, copy_licences, gather_own
from downloads.steps import copy_matching, remove_matching
from website.packages import wheels
from website.tools import PYTHON_VERSION, node_modules, programs


def gather_licences(target: Path) -> None:
    tools = programs().parent
    gather_own(target)
    keep = ("imgui.txt", "implot.txt")  # The rest are of libraries that only the desktop has.
    remove_matching(
        target / "bundled", [each.name for each in target.glob("bundled/*") if each.name not in keep]
    )
    for distribution in distributions(path=[str(wheels())]):
        copy_licences(distribution, target / distribution.name)
    for package in ("python", "emscripten", "zstd"):
        copy_conda_licence(tools, package, target)
    copy_matching(
        tools, [f"lib/python{PYTHON_VERSION}/site-packages/mypy-*/licenses/LICENSE"], target / "mypyc"
    )
    for folder in (node_modules() / "@noble").iterdir():
        copy_matching(folder, ["LICENSE"], target / f"noble-{folder.name}")
    copy_matching(Path(__file__).with_name("notices"), ["*"], target)
