from importlib.metadata import packages_distributions
from pathlib import Path

import grimp

COMMANDS = ("overtick_server.cli", "overtick_server.admin.cli", "overtick_server.maptool.check")
LISTED = Path(__file__).parents[2] / "docker" / "server-requirements.txt"


def test_a_server_only_install_lists_every_package_that_the_server_imports():
    graph = grimp.build_graph("overtick", "overtick_server", include_external_packages=True, cache_dir=None)
    imported = {module for command in COMMANDS for module in graph.find_upstream_modules(command)}
    owners = {
        name for module, names in packages_distributions().items() if module in imported for name in names
    }

    assert "aiohttp" in owners
    assert {name.replace("_", "-") for name in owners} - {"overtick"} <= set(LISTED.read_text().splitlines())
