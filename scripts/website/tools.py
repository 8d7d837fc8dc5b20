"""The tools that build the site: Emscripten, Node.js, the page's packages, and a Python like Pyodide's."""

import json
import os
import re
import shutil
from pathlib import Path

import project
from downloads.extensions import Toolchain
from downloads.pythons import create, pip_install
from downloads.steps import run, step

PAGE = project.ROOT / "web"
# These three are fixed by the version of Pyodide in web/package.json.
PYTHON_VERSION = "3.14"
WHEEL_PLATFORM = "pyemscripten_2026_0_wasm32"
_SUFFIX = ".cpython-314-wasm32-emscripten.so"
_EMSCRIPTEN = "emscripten=4.0.9"
_PRINT_CONFIGURATION = """
const python = await (await import("pyodide")).loadPyodide();
console.log(python.runPython("import json, sysconfig; json.dumps(sysconfig.get_config_vars())"));
"""


def programs() -> Path:
    """Returns the folder that has python, clang, node, npm and zstd."""

    def make(folder: Path) -> None:
        create(folder, "linux-64", _EMSCRIPTEN, "pip", "zstd", version=PYTHON_VERSION)
        pip_install(folder / "bin/python", "--upgrade", *project.BUILD_LIBRARIES)

    inputs: list[Path | str] = [PYTHON_VERSION, _EMSCRIPTEN, project.CONSTRAINTS, *project.BUILD_LIBRARIES]
    return step("web-tools", inputs, make) / "bin"


def run_tool(*command: str | Path, cwd: Path | None = None) -> str:
    """Runs a command with the tools first on its path."""
    return run(*command, cwd=cwd, env={"PATH": f"{programs()}{os.pathsep}{os.environ['PATH']}"})


def node_modules() -> Path:
    def make(folder: Path) -> None:
        shutil.copy(PAGE / "package.json", folder)
        run_tool("npm", "install", "--no-audit", "--no-fund", "--no-package-lock", cwd=folder)

    return step("web-packages", [PAGE / "package.json"], make) / "node_modules"


def toolchain() -> Toolchain:
    sysroot = Path(run_tool("em-config", "CACHE").strip()) / "sysroot"
    target = ("--target=wasm32-unknown-emscripten", "--no-default-config", f"--sysroot={sysroot}")
    includes = (f"-I{_python_headers()}", f"-isystem{sysroot}/include/compat")
    linker = (
        *("--no-entry", "--experimental-pic", "--unresolved-symbols=import-dynamic"),
        *("--export-if-defined=__wasm_apply_data_relocs", "--export-if-defined=__wasm_call_ctors"),
    )
    compile_flags = (*target, *includes, "-fPIC", "-fvisibility=hidden")
    link_flags = (*target, "-nostdlib", *(f"-Wl,{flag}" for flag in linker))
    clang, python = programs() / "clang", programs() / "python"
    return Toolchain("emscripten", _SUFFIX, str(clang), compile_flags, link_flags, python)


def _python_headers() -> Path:
    """Pyodide's package has no headers. They are Linux's, but for pyconfig.h, which Pyodide can recite."""

    def make(folder: Path) -> None:
        shutil.copytree(programs().parent / f"include/python{PYTHON_VERSION}", folder, dirs_exist_ok=True)
        printed = run_tool("node", "--input-type=module", "-e", _PRINT_CONFIGURATION, cwd=node_modules())
        values, header = json.loads(printed), folder / "pyconfig.h"

        def setting(line: re.Match[str]) -> str:
            return f"#define {line[1]} {values[line[1]]}" if values.get(line[1]) else ""

        linux = header.read_text(encoding="utf-8")
        line = r"^(?:# *define|/\* # *undef) (?!Py_PYCONFIG_H)(\w+).*$"
        header.write_text(re.sub(line, setting, linux, flags=re.MULTILINE), encoding="utf-8")

    return step("web-headers", [PAGE / "package.json", Path(__file__)], make)
