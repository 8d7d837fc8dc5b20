"""The entity table as an FGD, the file from which map editors learn a game's entities."""

from overtick.maps.entities import CLASSES, MODES_KEY, EntityClass, Key

_COLOURS = {
    "info_player": "80 255 120",
    "weapon": "255 150 40",
    "ammo": "200 170 90",
    "item": "60 210 255",
    "enemy": "255 70 70",
    "light": "255 255 190",
    "trigger": "200 120 30",
}
_PLAIN_COLOUR = "170 130 255"
_LINK_TYPES = {
    "targetname": "target_source",
    "target": "target_destination",
    "killtarget": "target_destination",
}


def fgd_text() -> str:
    return "\n".join(_definition(name, row) for name, row in CLASSES.items())


def _definition(name: str, row: EntityClass) -> str:
    colour = next((colour for start, colour in _COLOURS.items() if name.startswith(start)), _PLAIN_COLOUR)
    if row.box is None:
        head = "@SolidClass"
    else:
        head = f"@PointClass size({', '.join(' '.join(map(str, corner)) for corner in row.box)})"
    keys = row.keys if name in ("worldspawn", "func_detail", "light") else (*row.keys, MODES_KEY)
    lines = [line for key in keys for line in _key_lines(key)]
    if row.flags:
        lines += ["spawnflags(flags) =", "[", *(f'\t{bit} : "{label}" : 0' for bit, label in row.flags), "]"]
    body = "".join(f"\t{line}\n" for line in lines)
    return f'{head} color({colour}) = {name} : "{row.about}"\n[\n{body}]\n'


def _key_lines(key: Key) -> list[str]:
    if key.choices:
        options = [f'\t"{choice}" : "{choice}"' for choice in key.choices]
        return [f'{key.name}(choices) : "{key.label}" =', "[", *options, "]"]
    kind = _LINK_TYPES.get(key.name, "string") if isinstance(key.default, str) else "float"
    return [f'{key.name}({kind}) : "{key.label}"' + (f' : "{key.default}"' if key.default else "")]
