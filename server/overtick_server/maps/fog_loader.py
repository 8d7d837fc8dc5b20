"""Fog loader: has each map's occluders found in a background job, and then starts the host's fog of war."""

from collections import OrderedDict

from overtick.sim.traits import Objective
from overtick_server.core.fog.extraction import find_occluders
from overtick_server.core.fog.occluders import Occluders
from overtick_server.core.host import Host
from overtick_server.jobs import BackgroundJobs, log_answer

MAPS_KEPT = 8


class FogLoader:
    def __init__(self, host: Host, jobs: BackgroundJobs) -> None:
        self._host = host
        self._jobs = jobs.beside()
        self._occluders: OrderedDict[str, Occluders] = OrderedDict()  # By the map's digest.
        self._asked_for = ""  # A map that fails is not tried again until another has been played.

    def update(self) -> None:
        """Nobody can cheat anyone in a private match, and an expedition has no enemy players."""
        self._jobs.update()
        host, world = self._host, self._host.instance.world
        is_wanted = (
            host.fair_play.fog_of_war and not host.local and world.traits.objective is not Objective.EXIT
        )
        level = world.level
        if host.fog is not None or not is_wanted:
            return
        if level.digest in self._occluders:
            host.start_fog(self._occluders[level.digest])
        elif level.digest != self._asked_for and not self._jobs.busy:
            self._asked_for = level.digest
            self._jobs.add(lambda: (level.digest, find_occluders(level)), self._keep, log_answer)

    def _keep(self, found: tuple[str, Occluders]) -> str:
        self._occluders[found[0]] = found[1]
        if len(self._occluders) > MAPS_KEPT:
            self._occluders.popitem(last=False)
        self._asked_for = ""
        return "the fog of war is ready"
