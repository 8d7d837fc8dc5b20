"""Sort keys that pack a distance and an index into one integer, which sorts far faster than a pair."""

from typing import Final

INDEX_BITS: Final = 24
INDEX_MASK: Final = (1 << INDEX_BITS) - 1


def rank(distance: float, index: int) -> int:
    """Orders by whole units of distance, then by index. `key & INDEX_MASK` gives the index back."""
    return int(distance) << INDEX_BITS | index
