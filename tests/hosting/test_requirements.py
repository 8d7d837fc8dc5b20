from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest

COMMANDS = ("overtick_server.cli", "overtick_server.admin.cli", "overtick_server.maptool.check")
DOCKER = Path(__file__).parents[2] / "docker"


@pytest.mark.parametrize(
    ("commands", "lists"),
    [(COMMANDS, ["server"]), (["overtick_server.gateway.process"], ["server", "gateway"])],
    ids=["server", "gateway"],
)
def test_a_server_only_install_lists_every_package_that_it_imports(commands, lists):
    listed = {
        line for name in lists for line in (DOCKER / f"{name}-requirements.txt").read_text().splitlines()
    }
    graph = grimp.build_graph("overtick", "overtick_server", include_external_packages=True, cache_dir=None)
    imported = {module for command in commands for module in graph.find_upstream_modules(command)}
    owners = {
        name for module, names in packages_distributions().items() if module in imported for name in names
    }

    assert "aiohttp" in owners
    assert {name.replace("_", "-") for name in owners} - {"overtick"} <= listed
