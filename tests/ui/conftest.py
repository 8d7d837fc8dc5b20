from harness.screen import screen

__all__ = ["screen"]
