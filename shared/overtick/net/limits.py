"""Rate limiting with token buckets."""

from ipaddress import ip_network
from typing import Final

SOURCES_MAX: Final = 4096


class TokenBucket:
    """Allows a burst at once, and a steady rate after it."""

    def __init__(self, per_s: float, burst: float) -> None:
        self._per_s = per_s
        self._burst = burst
        self._tokens = burst
        self._filled_s = 0.0

    def has(self, now_s: float, cost: float = 1.0) -> bool:
        if now_s > self._filled_s:
            self._tokens = min(self._burst, self._tokens + (now_s - self._filled_s) * self._per_s)
            self._filled_s = now_s
        return self._tokens >= cost

    def take(self, now_s: float, cost: float = 1.0) -> bool:
        if not self.has(now_s, cost):
            return False
        self._tokens -= cost
        return True


class SourceBuckets:
    """A bucket for each source of traffic. Past SOURCES_MAX, the least recently used is forgotten."""

    def __init__(self, per_s: float, burst: float) -> None:
        self._per_s = per_s
        self._burst = burst
        self._buckets: dict[str, TokenBucket] = {}

    def of(self, host: str) -> TokenBucket:
        source = source_of(host)
        bucket = self._buckets.pop(source, None) or TokenBucket(self._per_s, self._burst)
        if len(self._buckets) >= SOURCES_MAX:
            del self._buckets[next(iter(self._buckets))]
        self._buckets[source] = bucket
        return bucket


def source_of(host: str) -> str:
    """The key for rate limits: an IPv4 address, or an IPv6 /64, since one subscriber has a whole /64."""
    return str(ip_network((host.partition("%")[0], 64), strict=False)) if ":" in host else host
