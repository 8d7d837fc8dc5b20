"""Compiles the modules of compiled.txt for a download, with the options that setup.py gives."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import project
from downloads.pythons import build_python
from downloads.steps import HERE, WORK, run, say, step

# What setuptools would add from Python's own build.
_C_FLAGS = ("-DNDEBUG", "-fwrapv", "-fno-strict-aliasing")
_FILES_PER_REPORT = 40


@dataclass(frozen=True)
class Toolchain:
    platform: str  # As `sys.platform` gives it.
    suffix: str
    compiler: str
    compile_flags: tuple[str, ...]
    link_flags: tuple[str, ...]
    python: Path | None = None  # Runs mypyc, if the target's version is not the build's.


@dataclass(frozen=True)
class Extension:
    name: str
    sources: list[str]
    include_dirs: list[str]
    extra_compile_args: list[str]
    extra_link_args: list[str]


def compiled_modules(toolchain: Toolchain) -> Path:
    """Returns a folder to lay over the installed game."""

    def generate(folder: Path) -> None:
        project.copy_source(folder)
        script = HERE / "generate_c.py"
        arguments = toolchain.platform, toolchain.suffix
        run(
            toolchain.python or build_python(),
            "-P",
            script,
            *arguments,
            cwd=folder,
            env={"PYTHONHASHSEED": "0"},
        )

    inputs: list[Path | str] = [*project.code_files(), HERE / "generate_c.py", repr(toolchain)]
    source = step(f"c-{toolchain.platform}", inputs, generate)
    return step(f"extensions-{toolchain.platform}", inputs, lambda folder: _build(toolchain, source, folder))


def _build(toolchain: Toolchain, source: Path, target: Path) -> None:
    extensions = [Extension(**fields) for fields in json.loads((source / "extensions.json").read_bytes())]
    # An object file is named by all that went into it, so an edit that changes no header compiles one file.
    objects = WORK / f"objects-{toolchain.platform}"
    objects.mkdir(exist_ok=True)
    headers = project.digest([*sorted(source.rglob("*.h")), project.CONSTRAINTS, toolchain.compiler])

    def compile_file(job: tuple[Extension, str]) -> Path:
        extension, file = job
        includes = [f"-I{folder}" for folder in extension.include_dirs]
        flags = [*_C_FLAGS, *toolchain.compile_flags, *includes, *extension.extra_compile_args]
        output = objects / f"{project.digest([headers, source / file, *flags])}.o"
        if not output.exists():
            part = output.with_suffix(".part")
            run(toolchain.compiler, *flags, "-c", file, "-o", part, cwd=source)
            part.rename(output)
        return output

    def link(extension: Extension) -> None:
        output = target / (extension.name.replace(".", "/") + toolchain.suffix)
        output.parent.mkdir(parents=True, exist_ok=True)
        inputs = [made[extension.name, file] for file in extension.sources]
        flags = [*extension.extra_link_args, *toolchain.link_flags]
        run(toolchain.compiler, "-shared", "-s", "-o", output, *inputs, *flags)

    jobs = [(extension, file) for extension in extensions for file in extension.sources]
    made: dict[tuple[str, str], Path] = {}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for (extension, file), output in zip(jobs, pool.map(compile_file, jobs), strict=True):
            made[extension.name, file] = output
            if len(made) % _FILES_PER_REPORT == 0:
                say(f"  compiled {len(made)} of {len(jobs)} files")
        list(pool.map(link, extensions))
    for unused in set(objects.iterdir()) - set(made.values()):
        unused.unlink()
