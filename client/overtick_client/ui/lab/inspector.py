"""Entity inspector: the entities that this client holds, with their components' live values."""

from imgui_bundle import imgui

from overtick.geom.vec import Vec3
from overtick.sim.components import Item
from overtick.sim.items import ITEMS
from overtick.sim.registry import MATCH, Registry
from overtick.sim.replicated import PlayerInfo, Score
from overtick_client.play.session import Session


def inspectable(session: Session | None, own: Registry) -> dict[str, list[object]]:
    """The components to list, by entity. With other people in the match, only what the HUD shows too."""
    match = session.match if session else None
    is_local = session and session.map_info and session.map_info.local
    is_shared = match and (not is_local or sum(not each.bot for each in match.world.players.values()) > 1)
    shown = own.entities()[: 1 if is_shared else None]
    entities = {f"Client {entity}": own.components(entity) for entity in shown}
    if match is None:
        return entities
    for entity in match.world.registry.entities():
        components = match.world.registry.components(entity)
        if entity in match.remote_poses:
            components.append(match.remote_poses[entity])
        if is_shared and entity not in (MATCH, match.actor):
            components = [each for each in components if isinstance(each, PlayerInfo | Score)]
        if components:
            entities[f"World {entity}"] = components
    return entities


def draw_inspector(entities: dict[str, list[object]]) -> None:
    imgui.begin_child("entities", (0, imgui.get_font_size() * 32))
    for label, components in entities.items():
        is_open = imgui.tree_node(label)
        imgui.same_line(imgui.get_font_size() * 10)
        imgui.text_disabled(", ".join(map(_name, components)))
        if is_open:
            for component in components:
                _draw_component(component)
            imgui.tree_pop()
    imgui.end_child()


def _name(component: object) -> str:
    if isinstance(component, Item):
        return ITEMS[component.kind].title
    return component.name if isinstance(component, PlayerInfo) else type(component).__name__


def _draw_component(component: object) -> None:
    imgui.separator_text(type(component).__name__)
    # Compiled classes have no __dict__.
    for name in dir(component):
        if not name.startswith("_") and not callable(value := getattr(component, name)):
            imgui.text_disabled(name)
            imgui.same_line(imgui.get_font_size() * 11)
            text = f"{value.x:.2f}, {value.y:.2f}, {value.z:.2f}" if isinstance(value, Vec3) else repr(value)
            imgui.text_unformatted(text)
