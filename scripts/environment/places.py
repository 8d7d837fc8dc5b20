"""Where things are in the environment."""

import sys

import project

FOLDER = project.ROOT / ".venv"
COMMANDS = FOLDER / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = COMMANDS / "python"
LIBRARIES_LOG = FOLDER / "libraries.log"
COMPILE_LOG = FOLDER / "compile.log"
