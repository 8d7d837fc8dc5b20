"""Port mapping against routers in memory, for what miniupnpd never does."""

import asyncio
from types import SimpleNamespace

import pytest
from async_upnp_client.const import HttpRequest
from async_upnp_client.exceptions import UpnpActionError, UpnpError

from overtick_server.io.port_mapping import PortMapper
from overtick_server.io.upnp import Port, Router, _Requester

GAME, WEB = Port("UDP", 28128), [Port("TCP", 28180), Port("UDP", 28180)]


class FakeService:
    """`refusal` takes a mapping's arguments, and gives an error code or 0."""

    def __init__(self, outer_host="11.0.0.1", refusal=lambda _: 0):
        self.leases, self.hangs = {}, False
        self._outer_host, self._refusal = outer_host, refusal

    def action(self, name):
        async def call(**arguments):
            port = (arguments.get("NewProtocol"), arguments.get("NewExternalPort"))
            if self.hangs:
                await asyncio.Future()
            elif name == "DeletePortMapping":
                del self.leases[port]
            elif name == "AddPortMapping":
                if code := self._refusal(arguments):
                    raise UpnpActionError(error_code=code, error_desc="No\x1b[2J" * 100)
                self.leases[port] = arguments["NewLeaseDuration"]
            return {"NewExternalIPAddress": self._outer_host}

        return SimpleNamespace(async_call=call)


def renewed(service, bind=""):
    async def find():
        return Router(service, "192.168.1.5")

    mapper = PortMapper(bind, find)
    return mapper, asyncio.run(mapper.renew(GAME, WEB))


def test_a_router_that_takes_only_permanent_leases_gets_those_and_they_are_closed():
    service = FakeService(refusal=lambda mapping: 725 if mapping["NewLeaseDuration"] else 0)
    mapper, report = renewed(service)
    assert (report.web_is_open, service.leases) == (True, dict.fromkeys([GAME, *WEB], 0))
    asyncio.run(mapper.close())
    assert service.leases == {}


def test_the_invitation_stands_if_only_the_browsers_port_is_refused():
    _, report = renewed(FakeService(refusal=lambda mapping: 606 * (mapping["NewProtocol"] == "TCP")))
    assert (report.public_host, report.web_is_open) == ("11.0.0.1", False)
    assert report.problem.startswith("The router refused TCP port 28180 (error 606, No[2J")
    assert len(report.problem) < 300


@pytest.mark.parametrize(
    ("outer_host", "bind", "problem"),
    [
        ("100.64.0.9", "", "behind another router: its own address, 100.64.0.9, is not public"),
        ("192.168.0.2", "", "behind another router: its own address, 192.168.0.2, is not public"),
        ("\x1b[2J", "", "has no public address"),
        ("11.0.0.1", "127.0.0.1", "would forward to 192.168.1.5, but the server listens only on 127.0.0.1"),
    ],
)
def test_no_port_is_opened_where_that_would_not_help(outer_host, bind, problem):
    service = FakeService(outer_host)
    assert problem in renewed(service, bind)[1].problem
    assert service.leases == {}


def test_a_router_that_hangs_does_not_keep_the_server_from_exiting(monkeypatch):
    monkeypatch.setattr("overtick_server.io.port_mapping.CLOSE_WAIT_S", 0.01)
    service = FakeService()
    mapper, _ = renewed(service)
    service.hangs = True
    asyncio.run(mapper.close())
    assert len(service.leases) == 3


def test_a_device_cannot_send_the_server_to_another_host():
    request = HttpRequest("GET", "http://127.0.0.1:9/", {}, None)
    with pytest.raises(UpnpError, match="another host"):
        asyncio.run(_Requester("127.0.0.2").async_http_request(request))
