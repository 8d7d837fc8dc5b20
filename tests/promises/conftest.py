import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

RELEASE = "42a8e3b"


@pytest.fixture(scope="session")
def released_tree(tmp_path_factory):
    """The source of the first release, from this repository's history."""
    tree = tmp_path_factory.mktemp("released")
    source = Path(os.environ.get("OVERTICK_TEST_RELEASES", tree), f"{RELEASE}.zip")
    if not source.exists():
        if not (shutil.which("git") or os.environ.get("CI")):
            pytest.skip("needs git")
        folders = ["shared", "server", "client", "assets", "tests/harness"]
        command = ["git", "archive", "-o", source, RELEASE, *folders]
        if subprocess.run(
            command, cwd=Path(__file__).parents[2], check=bool(os.environ.get("CI"))
        ).returncode:
            pytest.skip(f"needs a clone that has commit {RELEASE}")
    with zipfile.ZipFile(source) as archive:
        archive.extractall(tree)
    (tree / "assets").rename(tree / "overtick_assets")
    return tree
