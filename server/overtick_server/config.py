"""The server's settings: flags over environment variables over the TOML file over defaults."""

import difflib
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta

from overtick.errors import UserError
from overtick.files.home import expand_user
from overtick.files.toml_errors import BACKSLASH_ADVICE
from overtick.files.typed import BadValueError, OneOf, convert, read_typed
from overtick.net.address import DEFAULT_PORT, parse_address
from overtick.net.listing import LISTS_MAX, parse_list_url
from overtick.sim.modes.catalogue import MODES
from overtick.sim.rules import ModeName, Rules
from overtick.sim.traits import Limit
from overtick.text import CHAT_LENGTH_MAX

VERSION = 1
ENVIRONMENT_PREFIX = "OVERTICK_"
HTTP_PORT = 8080
WEB_PORT = 28180
PLAYERS_MAX = 128
# These settings are read only at start-up, so changing them needs a restart.
FIXED_KEYS = (
    *("bind", "port", "http", "log_format", "key_file"),
    *("web", "web_files", "web_udp_port", "web_public_address"),
    *("upnp", "lists", "plugins"),
)
FILE_KEYS = ("maps_folder", "key_file", "web_files", "record")

Mode = Annotated[str, OneOf(MODES)]
PluginNames = Annotated[list[str], Meta(max_length=64)]


class RotationEntry(msgspec.Struct, frozen=True):
    """A map and the mode to play on it. With no mode, `load_map` picks one that the map supports."""

    map: str
    mode: Mode = ""

    @staticmethod
    def expand_shorthand(text: str) -> dict[str, str]:
        """Parses MAP or MAP:MODE. The colon after a Windows drive letter does not start a mode.

        Nor does the one in FILE.pk3:NAME, unless NAME is a built-in mode.
        """
        found = re.fullmatch(r"(.+):([\w ]+)", text)
        if found and found[1].lower().endswith(".pk3") and found[2].strip().lower() not in MODES:
            found = None
        return {"map": found[1].strip(), "mode": found[2]} if found else {"map": text.strip()}


class Config(msgspec.Struct, frozen=True):
    """docker/server.example.toml explains each key."""

    version: int = VERSION
    name: Annotated[str, Meta(min_length=1, max_length=64)] = "Overtick"
    greeting: Annotated[str, Meta(max_length=CHAT_LENGTH_MAX)] = ""
    password: Annotated[str, Meta(max_length=64)] = ""
    bind: str = ""
    port: Annotated[int, Meta(ge=0, le=65535)] = DEFAULT_PORT
    http: str = ""
    web: str = ""
    web_files: str = ""
    web_udp_port: Annotated[int, Meta(ge=0, le=65535)] = 0
    web_public_address: str = ""
    upnp: bool = False
    lists: Annotated[list[str], Meta(max_length=LISTS_MAX)] = []
    log_format: Literal["text", "json"] = "text"
    key_file: str = ""
    max_players: Annotated[int, Meta(ge=1, le=PLAYERS_MAX)] = 16
    bots: Annotated[int, Meta(ge=0, le=PLAYERS_MAX)] = 0
    fill_to: Annotated[int, Meta(ge=0, le=PLAYERS_MAX)] = 0
    skill: Annotated[int, Meta(ge=0, le=5)] = 3
    map: str = ""
    mode: Mode = ""
    rotation: list[RotationEntry] = []
    maps_folder: str = ""
    instagib: bool = False
    score_limit: Limit | None = None
    time_limit: Annotated[float, Meta(ge=0, le=1440)] = 10
    warmup: Annotated[int, Meta(ge=0, le=600)] = 15
    lives: Annotated[int, Meta(ge=1, le=9)] = 3
    idle_limit: Annotated[float, Meta(ge=0, le=1440)] = 5
    fog_of_war: bool = True
    fog_for_spectators: bool = False
    ping_limit_ms: Annotated[int, Meta(ge=0, le=2000)] = 0
    rewind_limit_ms: Annotated[int, Meta(ge=0, le=1000)] = 400
    snapshot_rate: Literal[32, 64, 128] = 128
    record: str = ""
    record_limit_mb: Annotated[int, Meta(ge=1, le=1_000_000)] = 1000
    voting: bool = True
    admins: list[str] = []
    moderators: list[str] = []
    spectator_slots: Annotated[int, Meta(ge=0, le=PLAYERS_MAX)] = 0
    reserved_slots: Annotated[int, Meta(ge=0, le=PLAYERS_MAX)] = 0
    players_per_address: Annotated[int, Meta(ge=0, le=PLAYERS_MAX)] = 0
    plugins: PluginNames = []
    plugin: dict[str, dict[str, Any]] = {}  # Each plug-in's own table, which is checked when it is applied.

    def __post_init__(self) -> None:
        for role, key in [(name, each) for name in ("admins", "moderators") for each in getattr(self, name)]:
            if len(key) != 64 or key.strip("0123456789abcdefABCDEF"):
                problem = "is not the 64 hex digits that `overtick-admin --show-key` prints"
                raise BadValueError((role,), f"{key[:70]!r} {problem}")
        if self.password != self.password.encode(errors="replace").decode():
            raise BadValueError(("password",), "not UTF-8 text")
        for key in ("http", "web", "web_public_address"):
            try:
                parse_address(getattr(self, key) or "localhost")
            except UserError as error:
                raise BadValueError((key,), str(error)) from error
        for url in self.lists:
            try:
                parse_list_url(url)
            except UserError as error:
                raise BadValueError(("lists",), str(error)) from error

    @property
    def is_loopback(self) -> bool:
        return self.bind in ("127.0.0.1", "::1", "localhost")

    def rules(self, mode: ModeName) -> Rules:
        time_limit_s = round(self.time_limit * 60)
        return Rules(mode, self.instagib, self.score_limit, time_limit_s, self.warmup, self.lives)


KEYS = Config.__struct_fields__


class ConfigSources:
    """The file, variables and flags that settings come from. Each `read` reads the file afresh."""

    def __init__(
        self, path: Path | None, environment: Mapping[str, str], flags: Mapping[str, object]
    ) -> None:
        self._path = path
        self._overrides: dict[str, tuple[str, object]] = dict(_from_environment(environment))
        self._overrides |= {key: (f"--{key.replace('_', '-')}", value) for key, value in flags.items()}

    def read(self) -> Config:
        """Raises UserError, naming the file and line, the variable or the flag."""
        values: dict[str, Any] = self._from_file(self._path) if self._path else {}
        for key, (origin, value) in self._overrides.items():
            try:
                values[key] = getattr(convert({key: value}, Config), key)
            except BadValueError as error:
                raise UserError(f"{origin}: {str(error).removeprefix(f'{key}: ')}") from error
        return Config(**values)

    def plugins(self) -> list[str]:
        """The plug-ins to load before `read`, which may name their modes. A file's paths start beside it."""
        if "plugins" in self._overrides:
            return convert({"plugins": self._overrides["plugins"][1]}, Config).plugins
        if self._path is None:
            return []
        try:
            table = {key.lower(): value for key, value in read_typed(self._path, dict[str, Any]).items()}
            names = convert({"plugins": table.get("plugins", [])}, Config).plugins
        except UserError:
            return []  # `read` has more to say about it.
        return [str(self._path.parent / name) if name.lower().endswith(".py") else name for name in names]

    def origin(self, key: str) -> str:
        """Returns the flag, variable or file that set a key, for use in an error message."""
        if key in self._overrides:
            return self._overrides[key][0]
        return f"{self._path}: {key}" if self._path else key

    @staticmethod
    def _from_file(path: Path) -> dict[str, Any]:
        config = read_typed(path, Config, VERSION)
        values = msgspec.structs.asdict(config)
        paths = [(key, values[key]) for key in (*FILE_KEYS, "map")]
        for key, text in [*paths, *(("rotation", entry.map) for entry in config.rotation)]:
            # In double quotes, the \t of D:\temp is a tab. A file that really has such a name is accepted.
            if re.search(r"[\x00-\x1f]", text) and not os.path.exists(path.parent / text):  # noqa: PTH110
                raise UserError(
                    f"{path}: {key}: {text[:200]!r} holds a control character; {BACKSLASH_ADVICE}"
                )
        for key in FILE_KEYS:
            try:
                values[key] = values[key] and str(path.parent / expand_user(Path(values[key])))
            except UserError as error:
                raise UserError(f"{path}: {key}: {error}") from error
        return values


def _from_environment(environment: Mapping[str, str]) -> dict[str, tuple[str, object]]:
    overrides: dict[str, tuple[str, object]] = {}
    for variable, text in environment.items():
        key = variable.removeprefix(ENVIRONMENT_PREFIX).lower()
        # Compose files pass an unset variable as an empty one. An image's VERSION is not the file's.
        if not variable.startswith(ENVIRONMENT_PREFIX) or not text or key == "version":
            continue
        if key in KEYS:
            items = [item.strip() for item in text.split(",") if item.strip()]
            overrides[key] = (
                variable,
                items if key in ("admins", "moderators", "rotation", "lists", "plugins") else text,
            )
        elif nearest := difflib.get_close_matches(key, KEYS, n=1, cutoff=0.8):
            suggestion = ENVIRONMENT_PREFIX + nearest[0].upper()
            raise UserError(f"{variable} is no setting. Did you mean {suggestion}?")
    return overrides
