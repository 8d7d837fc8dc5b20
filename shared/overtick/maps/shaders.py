"""Quake 3's shader scripts, reduced to what we use: surface parameters, a main picture, glow and blending."""

import re
from collections.abc import Container, Iterator
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct

Blend = Literal["opaque", "cut-out", "alpha", "add", "multiply"]
_Directives = dict[str, list[str]]

# Each alternative takes all that it scans, so that a hostile script is still read in one pass.
_TOKEN: Final = re.compile(
    r"//[^\n]*|/\*(?s:.*?)(?:\*/|\Z)|([{}]|(?:[^\s{}/]|/(?![/*]))(?:[^\n{}/]|/(?![/*]))*+)"
)
_BLENDS: Final[dict[str, Blend]] = {
    "": "opaque",
    "gl_one gl_zero": "opaque",
    "add": "add",
    "gl_one gl_one": "add",
    "gl_src_alpha gl_one": "add",
    "gl_one gl_one_minus_src_color": "add",
    "gl_one_minus_dst_color gl_one": "add",
    "gl_dst_color gl_one": "add",
    "filter": "multiply",
    "gl_dst_color gl_zero": "multiply",
    "gl_zero gl_src_color": "multiply",
    "gl_dst_color gl_src_color": "multiply",
    "gl_dst_color gl_one_minus_dst_alpha": "multiply",
}
_LIT_COLOURS: Final = ("vertex", "exactvertex", "lightingdiffuse")
_STAGES_MAX: Final = 8
_PARAMETERS_MAX: Final = 32


class Shader(Struct, frozen=True, omit_defaults=True):
    """`picture` and `glow` are names of pictures, and `parameters` the words after `surfaceparm`."""

    parameters: Annotated[list[str], Meta(max_length=_PARAMETERS_MAX)] = []
    picture: str = ""
    glow: str = ""
    blend: Blend = "opaque"
    is_lit: bool = True
    is_two_sided: bool = False
    is_decal: bool = False


def texture_name(written: str) -> str:
    """The form in which the names of textures, shaders and pictures are compared."""
    name = written.strip('"').lower().replace("\\", "/").lstrip("/").removeprefix("textures/")
    return re.sub(r"\.(tga|jpe?g|png)$", "", name)


def shaders_in(script: str, wanted: Container[str]) -> Iterator[tuple[str, Shader]]:
    depth, name = 0, ""
    parameters: list[str] = []
    blocks: list[_Directives] = []  # The shader's own directives, and then each stage's.
    for match in _TOKEN.finditer(script.replace("\r", "\n")):
        token = match[1]
        if token == "{":
            depth += 1
            if depth == 1:
                parameters, blocks = [], []
            if name and len(blocks) <= _STAGES_MAX:
                blocks.append({})
        elif token == "}":
            depth = max(depth - 1, 0)
            if depth == 0 and name and blocks:
                yield name, _shader(name, parameters, blocks[0], blocks[1:])
                name = ""
        elif token and depth == 0:
            name = texture_name(token.strip())
            name = name if name in wanted else ""
        elif token and name:
            keyword, *words = token.lower().split()
            if keyword == "surfaceparm":
                parameters += words[:1]
            blocks[0 if depth == 1 else -1][keyword] = words


def _shader(name: str, parameters: list[str], own: _Directives, stages: list[_Directives]) -> Shader:
    painted = [stage for stage in stages if _picture(stage)]
    # A reflection is the main picture only where there is no other.
    painted = [stage for stage in painted if "environment" not in stage.get("tcgen", [])] or painted
    blend = _blend(stages[0]) if stages else "opaque"
    named = (name, texture_name("".join(own.get("qer_editorimage", []))))
    covering = [stage for stage in painted if _blend(stage) != "add"] if blend != "add" else painted
    main = next((stage for stage in covering if _picture(stage) in named), (covering or painted or [{}])[0])
    glows = [each for each in painted if _blend(each) == "add" and each is not main and "tcmod" not in each]
    return Shader(
        (["sky", *parameters] if "skyparms" in own else parameters)[:_PARAMETERS_MAX],
        _picture(main),
        _picture(glows[0]) if glows and blend == "opaque" else "",
        blend,
        is_lit=any(_is_lit(stage) for stage in stages),
        is_two_sided="".join(own.get("cull", [])) in ("none", "disable", "twosided"),
        is_decal="polygonoffset" in own,
    )


def _picture(stage: _Directives) -> str:
    """An animation's first word is its speed. A name with `$` or `*` is built in, as the lightmap is."""
    words = stage.get("map") or stage.get("clampmap") or stage.get("animmap", [])[1:]
    return texture_name(words[0]) if words and words[0][0] not in "$*" else ""


def _blend(stage: _Directives) -> Blend:
    return "cut-out" if "alphafunc" in stage else _BLENDS.get(" ".join(stage.get("blendfunc", [])), "alpha")


def _is_lit(stage: _Directives) -> bool:
    return stage.get("map") == ["$lightmap"] or "".join(stage.get("rgbgen", [])) in _LIT_COLOURS
