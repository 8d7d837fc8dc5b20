"""Noises: what each actor can be heard doing in a tick, for the clients from whom that actor is hidden."""

from typing import Final

from librt.vecs import vec

from overtick.geom.vec import Vec3
from overtick.sim import events as happened
from overtick.sim.components import AIR
from overtick.sim.events import Event, Sound
from overtick.sim.movement import SNEAKING_SPEED, STRIDE
from overtick.sim.registry import ACTOR_MAX
from overtick.sim.units import DT
from overtick.sim.weapons import PULSE
from overtick.sim.world import World
from overtick_server.core.encoded_tick import may_show_anyway

# Beyond these a client would play the sound at about a fiftieth of full volume, through a wall.
_QUIET_RANGE: Final = 1536.0
_LOUD_RANGE: Final = 4096.0
_STRIDE_EVERY_TICKS: Final = 4
_OF_THE_BODY: Final[dict[type[Event], int]] = {
    happened.Jumped: Sound.JUMP.value,
    happened.Landed: Sound.LAND.value,
    happened.Splashed: Sound.SPLASH.value,
    happened.Launched: Sound.PAD.value,
    happened.Hurt: Sound.PAIN.value,
    happened.Teleported: Sound.TELEPORT.value,
    happened.Spawned: Sound.SPAWN.value,
}


class Noise:
    """`event` is its cause, if a client may be shown that instead."""

    def __init__(self, actor: int, event: Event | None, sound: int, place: Vec3, reach: float) -> None:
        self.actor: Final = actor
        self.event: Final = event if event is not None and may_show_anyway(event) else None
        self.sound: Final = sound
        self.place: Final = place
        self.reach: Final = reach


class Noises:
    def __init__(self, world: World) -> None:
        self._world: Final = world
        self._strides: Final = vec[float]([0.0] * (ACTOR_MAX + 1))

    def of_tick(self, events: list[Event]) -> list[Noise]:
        noises = [noise for event in events if (noise := self._of_event(event)) is not None]
        world = self._world
        for index in range(world.tick % _STRIDE_EVERY_TICKS, len(world.pawns), _STRIDE_EVERY_TICKS):
            pawn = world.pawns[index]
            body, actor = pawn.body, pawn.body.entity
            if body.ground != AIR and not body.crouched:
                speed = body.velocity.flat_length()
                if speed > SNEAKING_SPEED and not body.flying and pawn.vitals.alive():
                    self._strides[actor] += speed * DT * _STRIDE_EVERY_TICKS
                    if self._strides[actor] >= STRIDE:
                        self._strides[actor] -= STRIDE
                        noises.append(Noise(actor, None, Sound.STEP.value, body.position, _QUIET_RANGE))
        return noises

    def _of_event(self, event: Event) -> Noise | None:
        actor, body = event.actor, self._world.bodies.get(event.actor)
        if body is None:
            return None
        if isinstance(event, happened.Fired):
            return Noise(actor, event, event.weapon, body.position, _LOUD_RANGE)
        if isinstance(event, happened.Exploded):
            if event.weapon == PULSE:
                return Noise(actor, event, Sound.FIZZLE.value, event.position, _QUIET_RANGE)
            return Noise(actor, event, Sound.EXPLOSION.value, event.position, _LOUD_RANGE)
        if isinstance(event, happened.Bounced):
            return Noise(actor, event, Sound.BOUNCE.value, event.position, _QUIET_RANGE)
        if isinstance(event, happened.Died):
            return Noise(actor, event, Sound.DEATH.value, event.position, _LOUD_RANGE)
        if isinstance(event, happened.PickedUp):
            sound = Sound.PICKUP.value + self._world.items[event.item].kind
            return Noise(actor, event, sound, body.position, _LOUD_RANGE)
        sound = _OF_THE_BODY.get(type(event), -1)
        return None if sound < 0 else Noise(actor, event, sound, body.position, _QUIET_RANGE)
