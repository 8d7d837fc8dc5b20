"""Gathers the licences of all that is in a download."""

import json
import re
import shutil
from importlib.metadata import Distribution, distributions
from pathlib import Path

import project
from downloads.pythons import VERSION, build_python
from downloads.steps import HERE, BuildError, copy_matching
from downloads.system import System

_LICENCE_NAME = re.compile(r"(licen[cs]e|copying|notice|lgpl)(?!.*\.pyc?$)", re.IGNORECASE)


def gather_libraries(system: System, python: Path, site_packages: Path, target: Path) -> None:
    """Takes the whole Python and the untrimmed libraries. Anything with no licence stops the build."""
    for package in system.conda_licences:
        copy_conda_licence(python, package, target)
    for distribution in distributions(path=[str(site_packages)]):
        copy_licences(distribution, target / distribution.name)
    # Each compiled module holds mypyc's runtime.
    build_packages = build_python().parents[1] / f"lib/python{VERSION}/site-packages"
    copy_matching(build_packages, ["mypy-*.dist-info/licenses/LICENSE"], target / "mypyc")
    for path in system.compiler_licences:
        copy_matching(Path("/"), [path.removeprefix("/")], target / "compiler")


def gather_own(target: Path) -> None:
    copy_matching(project.ROOT, ["LICENSE"], target / "overtick")
    copy_matching(project.ROOT, ["assets/fonts/*.txt", "assets/fonts/README.md"], target / "fonts")
    copy_matching(HERE, ["bundled"], target)


def copy_conda_licence(python: Path, package: str, target: Path) -> None:
    records = (json.loads(path.read_bytes()) for path in python.glob("conda-meta/*.json"))
    folder = next(Path(record["extracted_package_dir"]) for record in records if record["name"] == package)
    copy_matching(folder, ["info/licenses/*"], target / package)


def copy_licences(distribution: Distribution, target: Path) -> None:
    files = [file for file in distribution.files or () if _LICENCE_NAME.search(file.as_posix())]
    if not files:
        raise BuildError(f"{distribution.name} comes with no licence.")
    target.mkdir(parents=True)
    for file in files:
        # Flat, because Windows limits a path to 260 characters.
        name = "-".join([part for part in file.parts[1:] if part != "licenses"][-3:])
        shutil.copyfile(file.locate(), target / name)
