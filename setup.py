"""Lays out the three packages and the assets, and compiles the hot modules with mypyc."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from setuptools import find_packages, setup
from setuptools.command.build_ext import build_ext

ROOTS = {"overtick": "shared", "overtick_server": "server", "overtick_client": "client"}
COMPILERS = min(os.cpu_count() or 1, 4)  # More at once would not fit in 1 GB.
# A fused multiply-add rounds differently, and both ends must agree to the bit.
C_FLAGS = ["-ffp-contract=off", "-w"]


class ParallelBuild(build_ext):
    """Nearly all the C belongs to one extension, whose files setuptools would compile one by one."""

    def build_extensions(self) -> None:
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
    for module in modules:
        module.optional = True  # With no C compiler, the same source runs interpreted.
        if sys.platform != "win32":
            module.extra_compile_args = [*module.extra_compile_args, *C_FLAGS]
    return modules


setup(
    packages=["overtick_assets", *(name for root in ROOTS.values() for name in find_packages(root))],
    package_dir={"overtick_assets": "assets", **{name: f"{root}/{name}" for name, root in ROOTS.items()}},
    package_data={"overtick_assets": ["**/*"], "overtick": ["py.typed"]},
    exclude_package_data={"overtick_assets": ["__pycache__/*"]},
    ext_modules=extensions(),
    cmdclass={"build_ext": ParallelBuild},
)
