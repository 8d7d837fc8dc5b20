"""Round-trip time and packet loss estimation, from the counters of a connection's datagrams."""

from typing import Final

from librt.vecs import vec

from overtick.net.wire import widen

NO_ECHO: Final = 255
SEND_TIMES_KEPT: Final = 512
LOSS_BATCH: Final = 32
RTT_GAIN: Final = 1 / 16
LOSS_GAIN: Final = 1 / 8


class ConnectionStats:
    def __init__(self, rtt_s: float) -> None:
        self.rtt_s = rtt_s
        self.loss = 0.0
        self.echoed_s = 0.0  # When the newest datagram that the peer has echoed was sent. 0 before any.
        self._sent_s = vec[float]([0.0] * SEND_TIMES_KEPT)
        self._last_sent = -1
        self._last_echoed = -1
        self._newest_s = 0.0
        self._batch_newest = -1
        self._batch_opened = 0

    def sent(self, counter: int, now_s: float) -> None:
        self._sent_s[counter % SEND_TIMES_KEPT] = now_s
        self._last_sent = counter

    def held_ms(self, now_s: float) -> int:
        """The ack delay: how long ago the newest datagram came. The peer subtracts it from the round trip."""
        return max(0, min(int((now_s - self._newest_s) * 1000 + 0.5), NO_ECHO))

    def heard_newest(self, counter: int, opened_count: int, now_s: float) -> None:
        self._newest_s = now_s
        expected = counter - self._batch_newest
        if expected >= LOSS_BATCH:
            lost = 1 - (opened_count - self._batch_opened) / expected
            self.loss = max(0.0, self.loss + (lost - self.loss) * LOSS_GAIN)
            self._batch_newest, self._batch_opened = counter, opened_count

    def heard_echo(self, low_bits: int, held_ms: int, now_s: float) -> None:
        counter = widen(low_bits, self._last_sent)
        oldest = max(self._last_echoed, self._last_sent - SEND_TIMES_KEPT)
        if held_ms == NO_ECHO or not oldest < counter <= self._last_sent:
            return
        self.echoed_s = self._sent_s[counter % SEND_TIMES_KEPT]
        sample_s = max(0.0, now_s - self.echoed_s - held_ms / 1000)
        if self._last_echoed < 0:
            self.rtt_s = min(self.rtt_s, sample_s)
        # A freeze at this end looks like one huge round trip, so each sample is capped.
        self.rtt_s += (min(sample_s, self.rtt_s * 2 + 0.05) - self.rtt_s) * RTT_GAIN
        self._last_echoed = counter
