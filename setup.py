"""Lays out the three packages and the assets, and compiles the hot modules with mypyc."""

import os
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import find_packages, setup
from setuptools.command.build import build
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

ROOTS = {"overtick": "shared", "overtick_server": "server", "overtick_client": "client"}
COMPILERS = min(os.cpu_count() or 1, 4)  # More at once would not fit in 1 GB.
# A fused multiply-add rounds differently, and both ends must agree to the bit.
# Hidden functions are called directly and can be inlined, where others go through the linker's table.
C_FLAGS = ["-ffp-contract=off", "-fvisibility=hidden", "-w"]


class FreshBuild(build):
    """What an earlier build left behind would be installed too, and a stale extension hides its source."""

    def run(self) -> None:
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()


class CompileAllOrNone(build_ext):
    """Every compiled module loads one shared library, so if anything fails, all of them run interpreted."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"Overtick will run interpreted, because compiling it failed: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []

    def build_extensions(self) -> None:
        """Nearly all the C belongs to that library, whose files setuptools would compile one by one."""
        compile_files = self.compiler.compile

        def compile_each(sources: list[str], **options: Any) -> list[str]:
            return list(pool.map(lambda source: compile_files([source], **options)[0], sources))

        with ThreadPoolExecutor(COMPILERS) as pool:
            if sys.platform != "win32":
                self.parallel = COMPILERS
                self.compiler.compile = compile_each
            super().build_extensions()


def hot_modules() -> list[str]:
    lines = Path("compiled.txt").read_text(encoding="utf-8").splitlines()
    patterns = [line for line in lines if line and not line.startswith("#")]
    return sorted({path.as_posix() for pattern in patterns for path in Path().glob(pattern)})


def extensions() -> list[Any]:
    # An editable install must run the source as it is edited.
    if "editable_wheel" in sys.argv or os.environ.get("OVERTICK_INTERPRETED"):
        return []
    from mypyc.build import mypycify

    os.environ["MYPYPATH"] = os.pathsep.join(ROOTS.values())
    modules = mypycify(
        ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent", *hot_modules()],
        group_name="overtick_hot",
        opt_level="2",
        debug_level="0",
        multi_file=True,  # Many small C files keep the compiler's memory low.
    )
    if sys.platform != "win32":
        for module in modules:
            module.extra_compile_args = [*module.extra_compile_args, *C_FLAGS]
    return modules


setup(
    packages=["overtick_assets", *(name for root in ROOTS.values() for name in find_packages(root))],
    package_dir={"overtick_assets": "assets", **{name: f"{root}/{name}" for name, root in ROOTS.items()}},
    package_data={"overtick_assets": ["**/*"], "overtick": ["py.typed"], "overtick_server": ["py.typed"]},
    exclude_package_data={"overtick_assets": ["__pycache__/*"]},
    ext_modules=extensions(),
    cmdclass={"build": FreshBuild, "build_ext": CompileAllOrNone},
)
