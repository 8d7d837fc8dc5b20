from harness.internet import internet
from harness.screen import screen

__all__ = ["internet", "screen"]
