"""The values of `Options.match`, under the name by which they are offered to other programs."""

from overtick_client.connect.targets import Join, LocalMatch

__all__ = ["Join", "LocalMatch"]
