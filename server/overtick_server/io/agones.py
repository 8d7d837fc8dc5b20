"""Agones: reports this server's state and health to the sidecar, over its REST interface."""

import asyncio
import logging
from collections.abc import Callable

import aiohttp

from overtick_server.containment import contained

log = logging.getLogger(__name__)

POLL_EVERY_S = 0.25
HEALTH_EVERY_S = 2.0
REQUEST_TIMEOUT_S = 1.0


async def follow_life_cycle(port: int, has_players: Callable[[], bool]) -> None:
    """Runs until cancelled. It shares the game's loop, so the health reports stop if that hangs."""
    timeout = aiohttp.ClientTimeout(total=REQUEST_TIMEOUT_S)
    with contained("reporting to Agones"):
        async with aiohttp.ClientSession(f"http://localhost:{port}", timeout=timeout) as session:
            try:
                await _report(session, has_players)
            finally:
                await _post(session, "/shutdown")


async def _report(session: aiohttp.ClientSession, has_players: Callable[[], bool]) -> None:
    clock = asyncio.get_running_loop().time
    reported, health_due_s = "", 0.0
    log.info("reporting to Agones as soon as its sidecar answers")
    while True:
        # Only changes are posted: repeating /ready would undo an allocation whose players are on their way.
        state = "/allocate" if reported and has_players() else "/ready"
        if state != reported and await _post(session, state):
            reported = state
            log.info("told Agones %s", state)
        if clock() >= health_due_s and await _post(session, "/health"):
            health_due_s = clock() + HEALTH_EVERY_S
        await asyncio.sleep(POLL_EVERY_S)


async def _post(session: aiohttp.ClientSession, path: str) -> bool:
    """Returns False on any failure: the sidecar may start after us, so the caller tries again."""
    try:
        async with session.post(path, json={}) as response:
            await response.read()
            return response.ok
    except (aiohttp.ClientError, TimeoutError):
        return False
