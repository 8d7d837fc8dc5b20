"""What a match places in its level: movers, pickups, flags and landmarks."""

from typing import Final

from overtick.geom.vec import Vec3
from overtick.sim.kinds import Team
from overtick.sim.pickups import REST_HEIGHT, resting_place
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.replicated import Flag
from overtick.sim.world import World
from overtick_client.view.actor import Actor
from overtick_client.view.items import Pickup, draw_flag, draw_flag_stand
from overtick_client.view.landmarks import Landmarks
from overtick_client.view.options import ViewOptions
from overtick_client.view.scene import Colour
from overtick_client.view.scene_builder import SceneBuilder
from overtick_client.view.transform import Transform

_FLAG_KINDS: Final = {"item_flag_red": Team.RED, "item_flag_blue": Team.BLUE}


def flag_stands(world: World) -> list[tuple[Vec3, Team]]:
    """The floor under each team's flag, when that is at home."""
    return [
        (resting_place(world, entity).raised(-REST_HEIGHT), team)
        for kind, team in _FLAG_KINDS.items()
        for entity in world.level.of_kind(kind, world.traits.map_mode)[:1]
    ]


class Scenery:
    def __init__(self, world: World) -> None:
        level, mode = world.level, world.traits.map_mode
        self.pickups: Final = {entity: Pickup(world, item) for entity, item in world.items.items()}
        self._world: Final = world
        self._landmarks: Final = Landmarks(world)
        self._absent: Final = [e.index for e in level.entities if e.solid is not None and not e.in_mode(mode)]
        self._stands: Final = flag_stands(world)

    def draw(
        self,
        builder: SceneBuilder,
        actors: dict[int, Actor],
        subject: int,
        alpha: float,
        options: ViewOptions,
    ) -> None:
        """`subject` is the actor through whose eyes it is seen."""
        world, scene = self._world, builder.scene
        scene.hidden_entities.update(self._absent)
        for mover in world.space.movers:
            scene.mover_offsets[mover.entity - FIRST_PLACED] = mover.previous_offset.lerp(mover.offset, alpha)
            if not mover.present:
                scene.hidden_entities.add(mover.entity - FIRST_PLACED)
        for entity, pickup in self.pickups.items():
            pickup.draw(builder, world.is_available(entity))
        explorer = world.explorers.get(subject)
        self._landmarks.draw(builder, 0 if explorer is None else explorer.checkpoint)
        if world.flags:
            for floor, team in self._stands:
                draw_flag_stand(builder, floor, options.shade_of(team))
        for flag in world.flags.values():
            _draw_flag(builder, flag, actors.get(flag.carrier), subject, options.shade_of(flag.team))


def _draw_flag(
    builder: SceneBuilder, flag: Flag, carrier: Actor | None, subject: int, colour: Colour
) -> None:
    if not flag.carrier:
        foot = Transform(flag.position.raised(-REST_HEIGHT)).yawed(25.0 * builder.time_s).scaled(1.25)
        draw_flag(builder, foot if flag.at_home else foot.pitched(-22.0), colour)
    elif carrier is not None and carrier.entity == subject:
        builder.light(carrier.position, 170.0, colour)
    elif carrier is not None:
        back = Transform(carrier.position).yawed(carrier.yaw).moved(-6.0, 0.0, carrier.eye_height() - 22.0)
        draw_flag(builder, back.pitched(14.0).scaled(0.9), colour)
