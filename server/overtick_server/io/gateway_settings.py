"""What a server tells its gateway, and what the gateway reports back. Each is a line of JSON on a pipe."""

import os
import sys
from importlib.util import find_spec
from pathlib import Path

import msgspec

from overtick.errors import UserError
from overtick.net.address import parse_address
from overtick.net.wire import Address
from overtick_server.config import WEB_PORT, Config
from overtick_server.io.udp_port import UdpPort

EXTRA_MODULES = ("OpenSSL", "aioice", "google_crc32c", "ifaddr")
INSTALLED_SITE = Path(sys.prefix) / "share/overtick/web"
WEBRTC_DATAGRAM_BYTES_MAX = 1500


class GatewaySettings(msgspec.Struct):
    site: bytes  # A path need not be UTF-8.
    http: Address
    udp: Address
    public_address: str
    name: str = ""
    replays: bytes = b""  # The folder of recordings, if the public may see them.
    game_port: int = 0
    link_port: int = 0
    secret: bytes = b""


class GatewayReport(msgspec.Struct):
    http_port: int = 0
    udp_port: int = 0
    error: str = ""


def gateway_settings(config: Config) -> GatewaySettings:
    """Raises UserError if the gateway's libraries or its site are missing."""
    if missing := [module for module in EXTRA_MODULES if find_spec(module) is None]:
        raise UserError(
            f"--web needs the extra `web`, and {missing[0]} is not installed. Run `pip install '.[web]'` "
            "or `scripts/install-server --web FOLDER` in Overtick's source."
        )
    http = parse_address(config.web, WEB_PORT)
    udp = (config.bind, config.web_udp_port or http[1])
    return GatewaySettings(os.fsencode(_site(config.web_files)), http, udp, config.web_public_address)


def open_udp_port(settings: GatewaySettings) -> UdpPort:
    try:
        return UdpPort(*settings.udp, WEBRTC_DATAGRAM_BYTES_MAX)
    except UserError as error:
        raise UserError(f"{error} Browsers need it; web_udp_port chooses another.") from error.__cause__


def _site(named: str) -> Path:
    # A checkout holds this file in an editable install, and the environment that `scripts/play` makes.
    checkouts = (Path(__file__).parents[3], Path(sys.prefix).parent)
    folders = [Path(named)] if named else [INSTALLED_SITE, *(checkout / "dist/web" for checkout in checkouts)]
    for folder in folders:
        if os.path.isfile(folder / "index.html"):  # noqa: PTH113 (Path's raises without access.)
            return folder.absolute()
    raise UserError(
        f"The browser's client is missing: there is no index.html in {folders[0]}. "
        "`scripts/build web` makes it, and --web-files names its folder."
    )
