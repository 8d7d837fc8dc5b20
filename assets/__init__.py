"""The shipped maps, shaders, fonts and editor files."""

from pathlib import Path

ROOT = Path(__file__).parent
