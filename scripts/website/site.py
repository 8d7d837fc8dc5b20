"""Puts the site together: the page, and the files that it downloads, each named by its content."""

import gzip
import json
import marshal
import shutil
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from string import Template
from zipfile import ZipFile, ZipInfo

import project
from downloads.steps import WORK, emptied, require
from website import packages
from website.licences import gather_licences
from website.tools import PAGE, node_modules, run_tool

SITE = project.ROOT / "dist" / "web"
# Each file goes into the first pack with a prefix of its path, and the others into "client".
_PACKS = {
    "server": ("overtick_server",),
    "common": (
        *("overtick/", "overtick-", "overtick_hot", "overtick_assets/maps", "overtick_assets/__"),
        *("filelock", "librt", "msgpack", "msgspec", "mypy_extensions", "platformdirs"),
    ),
}
# These are fetched when a map needs them: its light by the page, and its routes by the server's worker.
_LIGHT, _ROUTES = "overtick_assets/cache/light/", "overtick_assets/routes/"
_MARSHAL_VERSION = 4  # Every Python that runs this or Pyodide reads it.


def build_site() -> Path:
    require({"micromamba": "micromamba"})
    site = emptied(WORK / "web-site")
    files = _SiteFiles(site)
    _add_runtime(files)
    _add_packs(files)
    _add_page(files, site)
    gather_licences(site / "licences")
    shutil.rmtree(SITE, ignore_errors=True)
    SITE.parent.mkdir(exist_ok=True)
    return site.replace(SITE)


class _SiteFiles:
    """A changed file has a new address, so browsers may keep each one for ever."""

    def __init__(self, site: Path) -> None:
        self.manifest: dict[str, dict[str, str | int]] = {}
        self.folder = site / "files"
        self.folder.mkdir()

    def add(self, name: str, content: bytes, suffix: str = ".bin") -> None:
        """Compressed files are .bin, as some web servers would have the browser unpack a .gz."""
        file = f"{Path(name).name.split('.')[0][:12]}-{sha256(content).hexdigest()[:12]}{suffix}"
        (self.folder / file).write_bytes(content)
        self.manifest[name] = {"url": f"files/{file}", "bytes": len(content)}

    def add_gzipped(self, name: str, content: bytes) -> None:
        self.add(name, gzip.compress(content, mtime=0))


def _add_runtime(files: _SiteFiles) -> None:
    for kind in ("wasm", "mjs"):
        files.add_gzipped(f"runtime.{kind}", (node_modules() / f"pyodide/pyodide.asm.{kind}").read_bytes())
    with ZipFile(stdlib := BytesIO(), "w") as archive:
        for name, content in _contents(packages.standard_library()).items():
            archive.writestr(ZipInfo(name), content)
    files.add_gzipped("stdlib.zip", stdlib.getvalue())


def _add_packs(files: _SiteFiles) -> None:
    """A pack is a marshalled dictionary of files, in Zstandard. web/runtime.js unpacks it."""
    packs: dict[str, dict[str, bytes]] = {name: {} for name in (*_PACKS, "client")}
    for path, content in (_contents(packages.libraries()) | _contents(packages.game())).items():
        if path.startswith(_LIGHT):
            files.add_gzipped(path, content)
        elif path.startswith(_ROUTES):
            files.add(path, content)
        else:
            packs[next((name for name in _PACKS if path.startswith(_PACKS[name])), "client")][path] = content
    for name, pack in packs.items():
        files.add(name, _zstandard(marshal.dumps(pack, _MARSHAL_VERSION)))


def _zstandard(content: bytes) -> bytes:
    (plain := WORK / "web-pack").write_bytes(content)
    run_tool("zstd", "-19", "--long=25", "-T0", "--force", "--rm", plain)
    return plain.with_suffix(".zst").read_bytes()


def _add_page(files: _SiteFiles, site: Path) -> None:
    entries = [PAGE / name for name in ("main.js", "worker.js", "style.css")]
    options = ["--bundle", "--minify", "--format=esm", "--external:node:*", "--external:ws"]
    options += ["--entry-names=[name]-[hash]", "--loader:.ttf=file", "--loader:.jpg=file"]
    esbuild, search = node_modules() / ".bin/esbuild", f"NODE_PATH={node_modules()}"
    run_tool("env", search, esbuild, *entries, *options, f"--outdir={files.folder}")
    files.add("icon", (project.ROOT / "assets/icon.png").read_bytes(), ".png")

    def url(pattern: str) -> str:
        return next(files.folder.glob(pattern)).relative_to(site).as_posix()

    files.manifest["worker.js"] = {"url": url("worker-*.js")}
    page = Template((PAGE / "index.html").read_text(encoding="utf-8")).substitute(
        manifest=json.dumps(files.manifest), icon=url("*.png"), script=url("main-*.js"), style=url("*.css")
    )
    (site / "index.html").write_text(page, encoding="utf-8")


def _contents(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
