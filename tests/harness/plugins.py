"""Servers with plug-ins."""

import json
import textwrap
from pathlib import Path

from harness.hosting import Hosted
from overtick.files.home import data_dir
from overtick.sim.kinds import MatchStage

EXAMPLES = Path(__file__).parents[2] / "examples/plugins"


def with_plugin(source, settings='map = "one"', name="trial"):
    """Returns the server and the plug-in. The source can use every name of the interface."""
    data_dir().mkdir(parents=True, exist_ok=True)
    (data_dir() / f"{name}.py").write_text(
        f"from overtick_server.plugins import *\n{textwrap.dedent(source)}"
    )
    server = Hosted(f'plugins = ["{name}.py"]\n{settings}')
    return server, server.server.plugins.runners[-1].plugin


def with_example(name, settings):
    server = Hosted(f"plugins = [{json.dumps(str(EXAMPLES / f'{name}.py'))}]\n{settings}")
    return server, server.server.plugins.runners[-1].plugin


def live(server, *names, **options):
    """Returns a client for each name, once all of them are alive in a live match."""
    clients = [server.join(name, **options) for name in names]
    server.until(
        lambda: server.world.match.stage is MatchStage.LIVE and all(c.vitals.alive() for c in clients)
    )
    return clients


def shown(client):
    """The labels and values of the pieces that a client holds."""
    return {(piece.kind.name, piece.label, piece.value) for piece in client.match.world.hud_pieces.values()}
