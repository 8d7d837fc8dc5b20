"""Has setup.py generate its C for another system, and lists the extensions in extensions.json.

The build's Python runs this in a copy of the source, with `sys.platform` and the suffix of extensions there.
"""

import json
import runpy
import sys
import sysconfig
from pathlib import Path
from unittest.mock import patch

_FIELDS = ("name", "sources", "include_dirs", "extra_compile_args", "extra_link_args")


def main(platform: str, suffix: str) -> None:
    if platform == "emscripten":  # mypyc reads the size of a pointer as it is imported.
        sysconfig.get_config_vars()["SIZEOF_SIZE_T"] = 4
    from mypyc.build import mypycify

    def mypycify_there(arguments: list[str], **options: object) -> object:
        return mypycify([f"--platform={platform}", *arguments], **options)  # type: ignore[arg-type]

    with (
        patch("mypyc.build.mypycify", mypycify_there),
        patch("mypyc.options.EXT_SUFFIX", suffix),
        patch("setuptools.setup") as setup,
    ):
        runpy.run_path("setup.py")
    modules = setup.call_args.kwargs["ext_modules"]
    extensions = [{field: getattr(module, field) for field in _FIELDS} for module in modules]
    Path("extensions.json").write_text(json.dumps(extensions), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
