"""One client of the swarm: the real session, played by a script. It has no socket and no clock."""

from typing import Final

from overtick.net.events import Closed, Failed, KeyChanged
from overtick.net.identity import Identity
from overtick.protocol.messages import Hello, Ready
from overtick.sim.kinds import MatchStage
from overtick.sim.registry import Registry
from overtick.sim.replicated import MatchState
from overtick_client.play.components import Position, PreviousPosition
from overtick_client.play.frame_loop import FrameLoop
from overtick_client.play.intent import Intent
from overtick_client.play.live_match import LiveMatch
from overtick_client.play.session import MapStore, Session
from overtick_client.swarm.hit_audit import HitAudit
from overtick_client.swarm.scripted_player import ScriptedPlayer


class SwarmClient:
    def __init__(
        self,
        number: int,
        password: str,
        peaceful: bool,
        map_store: MapStore,
        now_s: float,
        key: bytes | None = None,
    ) -> None:
        registry = Registry()
        entity = registry.create(Position(), PreviousPosition())
        hello = Hello(f"swarm-{number}", password)
        self.session: Final = Session(registry, entity, Identity.generate(), hello, key, map_store, now_s)
        self.hit_audit: Final = HitAudit()
        self.joined = False
        self.active = False  # While this is set, the client moves and its totals count.
        self.ticks = self.snapshots = self.corrections = 0
        self._player: Final = ScriptedPlayer(number, peaceful)
        self._match: LiveMatch | None = None
        self._readied: MatchState | None = None
        self._loop: Final = FrameLoop(registry)
        self._outgoing: list[bytes] = []
        self._now_s = now_s

    def frame(self, datagrams: list[bytes], now_s: float) -> list[bytes]:
        """Takes what has arrived, and returns what to send."""
        session, before = self.session, self._match
        snapshots, corrections = (before.snapshots, before.prediction.corrections) if before else (0, 0)
        self._now_s, self._outgoing = now_s, []
        self._loop.begin(session, datagrams, now_s)
        match = self._match = session.match
        if match is not before:
            self.hit_audit.close_match()
        if match is not None:
            self.joined = True
            self._get_ready(match)
        self._loop.finish(session, self._tick, self._send)
        if self.active and before is not None:
            self.snapshots += before.snapshots - snapshots
            self.corrections += before.prediction.corrections - corrections
        return self._outgoing

    @property
    def end_reason(self) -> Closed | Failed | KeyChanged | None:
        return self.session.end_reason

    def is_settled(self) -> bool:
        return self.hit_audit.is_settled()

    def totals(self) -> dict[str, int]:
        audit = self.hit_audit
        hits = {"shots": audit.shots, "hits_seen": audit.hits_seen, "hits_confirmed": audit.hits_confirmed}
        return {"ticks": self.ticks, "snapshots": self.snapshots, "corrections": self.corrections, **hits}

    def leave(self, now_s: float) -> list[bytes]:
        self.session.close()
        return self.session.outgoing(now_s)

    def _tick(self, session: Session) -> None:
        match = self._match
        assert match is not None
        session.step(self._player.intent(match) if self.active else Intent())
        self.hit_audit.note(match, match.take_events())
        match.watched = self._player.attention(match)
        self.ticks += self.active
        if self._loop.has_ticks_due:
            # Sending after every tick keeps a slow frame here from lightening the server's load.
            self._send()

    def _send(self) -> None:
        self._outgoing += self.session.outgoing(self._now_s)

    def _get_ready(self, match: LiveMatch) -> None:
        state = match.world.match
        if state is not self._readied and state.stage in (MatchStage.WARMUP, MatchStage.OVER):
            self._readied = state
            self.session.send(Ready())
