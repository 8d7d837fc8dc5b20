"""Administration: the settings in force, and the parts of a server that the admin commands act on."""

from overtick.net.identity import Identity, fingerprint
from overtick_server.admin.access_control import AccessControl
from overtick_server.admin.ban_writer import BanWriter
from overtick_server.admin.bans import Ban
from overtick_server.config import FIXED_KEYS, Config, ConfigSources
from overtick_server.core.roster import SlotConfig, adjust_bots
from overtick_server.jobs import BackgroundJobs, Reply
from overtick_server.maps.map_cycle import MapCycle
from overtick_server.maps.rotation import read_checked_again
from overtick_server.plugins.manager import PluginManager
from overtick_server.status import ServerStatus, status_of


class Administration:
    """Our own plug-ins are given this, beside the interface. The caller keeps `now_s` current."""

    def __init__(
        self,
        sources: ConfigSources,
        map_cycle: MapCycle,
        identity: Identity,
        access: AccessControl,
        jobs: BackgroundJobs,
    ) -> None:
        self.config = self._started_with = map_cycle.config
        self.now_s = 0.0
        self.host = map_cycle.host
        self.map_cycle = map_cycle
        self.access = access
        # A write also reads the bans that other servers have added to the file.
        self.ban_writer = BanWriter(access.bans, jobs, self._drop_banned)
        self.plugins = PluginManager(map_cycle, jobs, access.role_of)
        self._sources = sources
        self._fingerprint = fingerprint(identity.public)
        self._jobs = jobs

    def status(self) -> ServerStatus:
        return status_of(self.host, self.config, self._fingerprint, self.now_s)

    def ban(self, ban: Ban, answer: str, reply: Reply) -> None:
        """The ban takes effect at once. The reply comes when it has been saved."""
        self.access.bans.add(ban)
        self._drop_banned()
        self.ban_writer.save(answer, reply)

    def reload(self, reply: Reply) -> None:
        """Reads the settings and bans again. If anything is wrong with them, the old ones stay."""
        self._jobs.add(
            lambda: (read_checked_again(self._sources), self.access.bans.read()), self._configure, reply
        )

    def apply(self, config: Config) -> None:
        """Raises UserError, and changes nothing, if a plug-in's settings are wrong."""
        self.plugins.configure(config)
        self.config = config
        self.access.configure(config)
        self.map_cycle.configure(config)
        self.host.slot_config = slot_config_of(config)
        adjust_bots(self.host.instance, self.host.slot_config)

    def _configure(self, read: tuple[Config, list[Ban]]) -> str:
        config, bans = read
        self.apply(config)
        self.access.bans.adopt(bans, {})
        self._drop_banned()
        fixed = [key for key in FIXED_KEYS if getattr(config, key) != getattr(self._started_with, key)]
        return "Reloaded the settings." + (f" These need a restart: {', '.join(fixed)}." if fixed else "")

    def _drop_banned(self) -> None:
        for slot in self.host.players():
            if refusal := self.access.ban_refusal(slot.key, slot.connection.address[0]):
                self.host.drop(slot, *refusal)


def slot_config_of(config: Config) -> SlotConfig:
    return SlotConfig(
        config.max_players,
        config.bots,
        config.fill_to,
        config.skill,
        config.spectator_slots + config.reserved_slots,
    )
