"""The lobby: a match that is hosted for friends stays in its warm-up until its owner is ready."""

from overtick_server.core.host import Host


class Lobby:
    """It waits once. After that the warm-up has its usual clock, on this map and on the next."""

    def __init__(self, host: Host, is_hosted: bool) -> None:
        self._host = host
        self._is_open = is_hosted
        self._has_seen_owner = False

    def update(self) -> None:
        """Call it before each tick, as a new map has a new match."""
        if not self._is_open:
            return
        instance, slots = self._host.instance, self._host.players()
        owner = next((slot for slot in slots if slot.connection.is_local), None)
        # Friends may come before the owner. But once the owner has gone, nobody is left to wait for.
        starts = instance.world.players[owner.actor].ready if owner else self._has_seen_owner
        self._has_seen_owner |= owner is not None
        self._is_open = bool(instance.world.rules.warmup_s) and not starts
        instance.controller.flow.awaits_owner = self._is_open
