"""Access control: decides who may join, by the list of admins, the bans and the password."""

import hmac

from overtick.net.limits import SourceBuckets
from overtick.net.reasons import Reason
from overtick.protocol.messages import Hello
from overtick_server.admin.bans import Bans
from overtick_server.config import Config
from overtick_server.plugins import Role

PASSWORD_TRIES = 5.0
PASSWORD_TRIES_PER_S = 1 / 30


class AccessControl:
    """The keys in `owners` are admins, whatever the settings say."""

    def __init__(self, config: Config, bans: Bans, owners: list[bytes]) -> None:
        self.bans = bans
        self._owners = owners
        self._tries = SourceBuckets(PASSWORD_TRIES_PER_S, PASSWORD_TRIES)
        self.configure(config)

    def configure(self, config: Config) -> None:
        self._password = config.password.encode()
        self._admins = {*self._owners, *map(bytes.fromhex, config.admins)}
        self._moderators = set(map(bytes.fromhex, config.moderators))

    def is_admin(self, key: bytes) -> bool:
        return key in self._admins

    def role_of(self, key: bytes) -> Role:
        return (
            Role.ADMIN if key in self._admins else Role.MODERATOR if key in self._moderators else Role.PLAYER
        )

    def refusal(self, key: bytes, host: str, hello: Hello, now_s: float) -> tuple[Reason, str] | None:
        if self.is_admin(key):
            return None
        if hello.console and key in self._moderators:
            return self.ban_refusal(key, host)
        if hello.console:
            return Reason.KICKED, f"You are not an admin here. The host can add {key.hex()} to `admins`."
        return self.ban_refusal(key, host) or self._password_refusal(host, hello.password, now_s)

    def ban_refusal(self, key: bytes, host: str) -> tuple[Reason, str] | None:
        ban = None if self.is_admin(key) else self.bans.find(key, host)
        if ban is None:
            return None
        return Reason.BANNED, f"You are banned from this server {ban.describe(self.bans.clock())}"

    def _password_refusal(self, host: str, password: str, now_s: float) -> tuple[Reason, str] | None:
        if not self._password:
            return None
        if not password:  # Not a guess: this is how a player learns that one is needed.
            return Reason.PASSWORD, "This server needs a password."
        tries = self._tries.of(host)
        if not tries.has(now_s):
            return Reason.PASSWORD, "Too many wrong passwords. Wait half a minute."
        if hmac.compare_digest(password.encode(), self._password):
            return None
        tries.take(now_s)
        return Reason.PASSWORD, "Wrong password."
