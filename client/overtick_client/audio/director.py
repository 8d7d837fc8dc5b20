"""Decides what is heard in a match, from its events and from what moves. It plays nothing itself."""

from collections.abc import Hashable, Iterator
from typing import Final, NamedTuple

from overtick.geom.vec import Vec3
from overtick.protocol.poses import DEAD, GROUNDED
from overtick.sim import events as happened
from overtick.sim.components import AIR, Hitbox
from overtick.sim.events import Event, FlagMove, Milestone, Sound
from overtick.sim.items import ITEMS, NEVER, ItemKind
from overtick.sim.kinds import MatchStage, Signal, Team
from overtick.sim.movement import SNEAKING_SPEED, STRIDE
from overtick.sim.registry import FIRST_PLACED
from overtick.sim.space import Mover
from overtick.sim.units import TICK_RATE
from overtick.sim.weapons import ARC, MAUL, PULSE, ROCKET, WEAPONS
from overtick_client.audio.soundscape import Soundscape
from overtick_client.match_view import MatchView
from overtick_client.view.announcer import Called
from overtick_client.view.easing import clamp

_HARD_LANDING_SPEED: Final = 500.0
_COUNTED_S: Final = 3
_OF_THE_ACTOR: dict[type[Event], str] = {
    happened.Jumped: "jump",
    happened.Splashed: "splash",
    happened.Launched: "pad",
    happened.Hurt: "pain",
}


class SoundRequest(NamedTuple):
    """A cue with no place sounds in the player's own head. A loop goes on while its key is called for."""

    cue: str
    place: Vec3 | None = None
    volume: float = 1.0
    key: Hashable = None


class Director:
    def __init__(self, match: MatchView) -> None:
        self.match = match
        self._strides: dict[int, float] = {}
        self._moving: set[int] = set()
        self._stage = match.world.match.stage
        self._count = 0
        self._soundscape = Soundscape(match.world.level)
        self._weapon = match.inventory.weapon

    def requests(self, events: list[Event], eye: Vec3, frame_s: float) -> Iterator[SoundRequest]:
        for event in events:
            yield from self._of_event(event)
        yield from self._footsteps(frame_s)
        yield from self._machinery(eye)
        yield from self._announcements()
        for cue, source in self._soundscape.loops(eye):
            yield SoundRequest(cue, source, key=cue)
        for entity, path, place in self.match.projectiles():
            if path.weapon == ROCKET:
                yield SoundRequest("flight", place, key=entity)
        if self._weapon != self.match.inventory.weapon:
            self._weapon = self.match.inventory.weapon
            yield SoundRequest("switch")

    def _by(self, actor: int, cue: str, volume: float = 1.0) -> list[SoundRequest]:
        if actor == self.match.actor:
            return [SoundRequest(cue, None, volume)]
        pose = self.match.remote_poses.get(actor)
        return [SoundRequest(cue, pose.eye(), volume)] if pose else []

    def _of_event(self, event: Event) -> list[SoundRequest]:
        me, actor = self.match.actor, event.actor
        match event:
            case happened.Fired():
                return self._by(actor, WEAPONS[event.weapon].name) + _impact(event)
            case happened.Exploded():
                return [SoundRequest("fizzle" if event.weapon == PULSE else "explosion", event.position)]
            case happened.Heard() if event.sound in _HEARD_CUES:
                return [SoundRequest(_HEARD_CUES[event.sound], event.position)]
            case happened.Bounced():
                return [SoundRequest("bounce", event.position)]
            case happened.Landed():
                return self._by(actor, "land", min(event.speed / _HARD_LANDING_SPEED, 1.0))
            case happened.Teleported():
                ends = [None] if actor == me else [event.start, event.end]
                return [SoundRequest("teleport", end) for end in ends]
            case happened.Spawned():
                return [SoundRequest("spawn", None if actor == me else event.position)]
            case happened.PickedUp() if event.item in self.match.world.items:
                return self._by(actor, _pickup_cue(ITEMS[self.match.world.items[event.item].kind]))
            case happened.Hit() if event.attacker == me != actor:
                return [SoundRequest("hit")]
            case happened.Died():
                death = SoundRequest("death", event.position)
                return [death, SoundRequest("kill")] if event.killer == me != actor else [death]
            case happened.Awarded() if actor == (self.match.following or me):
                return [SoundRequest(event.medal.name.lower())]
            case happened.Signalled():
                return [SoundRequest("ping" if event.signal is Signal.PING else "order")]
            case Called():
                return [SoundRequest(event.cue)]
            case happened.HintShown():
                return [SoundRequest("chat")]
            case happened.FlagMoved():
                return [SoundRequest(_flag_cue(event, self.match.world.team_of(me)))]
            case happened.Reached() if event.milestone != Milestone.EXIT:
                is_checkpoint = event.milestone == Milestone.CHECKPOINT
                return self._by(actor, "flag_returned" if is_checkpoint else "prize")
        return self._by(actor, _OF_THE_ACTOR[type(event)]) if type(event) in _OF_THE_ACTOR else []

    def _footsteps(self, frame_s: float) -> Iterator[SoundRequest]:
        match = self.match
        walkers: list[tuple[Hitbox, Vec3]] = [
            (pose, pose.velocity)
            for pose in match.remote_poses.values()
            if pose.has(GROUNDED) and not pose.has(DEAD)
        ]
        if match.body.ground != AIR and match.vitals.alive():
            walkers.append((match.body, match.body.velocity))
        for hitbox, velocity in walkers:
            speed, actor = velocity.flat_length(), hitbox.entity
            if speed > SNEAKING_SPEED and not hitbox.crouched:
                steps, self._strides[actor] = divmod(self._strides.get(actor, 0.0) + speed * frame_s, STRIDE)
                if steps:  # A player's own are soft, so as not to hide an enemy's.
                    yield from self._by(actor, "step", 0.45 if actor == match.actor else 1.0)

    def _machinery(self, eye: Vec3) -> Iterator[SoundRequest]:
        world = self.match.world
        for mover in world.space.movers:
            was_moving = mover.entity in self._moving
            if mover.present and mover.offset != mover.previous_offset:
                kind = world.level.entities[mover.entity - FIRST_PLACED].kind
                if kind == "func_bobbing":
                    continue
                self._moving.add(mover.entity)
                yield SoundRequest("motor", _nearest_point(mover, eye), key=mover)
                if not was_moving:
                    yield SoundRequest("door" if kind == "func_door" else "lift", _nearest_point(mover, eye))
            elif was_moving:
                self._moving.remove(mover.entity)
                yield SoundRequest("halt", _nearest_point(mover, eye))

    def _announcements(self) -> Iterator[SoundRequest]:
        world, me = self.match.world, self.match.actor
        state = world.match
        count = -((world.tick - state.ends_tick) // TICK_RATE) if state.stage == MatchStage.COUNTDOWN else 0
        if count != self._count and 0 < count <= _COUNTED_S:
            yield SoundRequest("count")
        if state.stage != self._stage and state.stage == MatchStage.LIVE:
            yield SoundRequest("go")
        elif state.stage != self._stage and state.stage in (MatchStage.ROUND_OVER, MatchStage.OVER):
            yield SoundRequest("won" if world.has_won(me) else "lost")
        self._count, self._stage = count, state.stage


def _impact(shot: happened.Fired) -> list[SoundRequest]:
    if shot.weapon == MAUL:
        return [SoundRequest("smash", shot.end)] if shot.victim else []
    if WEAPONS[shot.weapon].speed or shot.victim:
        return []
    cue, volume = ("fizzle", 0.5) if shot.weapon == ARC else ("ricochet", 1.0)
    return [SoundRequest(cue, shot.end, volume)]


def _pickup_cue(kind: ItemKind) -> str:
    if kind.overdrive_s or kind.shield_s:
        return "power"
    if kind.ammo:
        return "weapon" if kind.gives_weapon else "ammo"
    if kind.respawn_s == NEVER:
        return "treasure" if kind.name == "item_treasure" else "prize"
    if kind.health + kind.armor <= 5:
        return "shard"
    return "armour" if kind.armor else "mega" if kind.health >= 100 else "health"


def _flag_cue(event: happened.FlagMoved, own_team: Team) -> str:
    is_bad_news = event.team == own_team
    if event.move == FlagMove.TAKEN:
        return "flag_theirs" if is_bad_news else "flag_ours"
    if event.move == FlagMove.CAPTURED:
        return "lost" if is_bad_news else "won"
    return "flag_dropped" if event.move == FlagMove.DROPPED else "flag_returned"


def _nearest_point(mover: Mover, eye: Vec3) -> Vec3:
    low, high = mover.solid.mins + mover.offset, mover.solid.maxs + mover.offset
    return Vec3(clamp(eye.x, low.x, high.x), clamp(eye.y, low.y, high.y), clamp(eye.z, low.z, high.z))


_HEARD_CUES: Final[dict[int, str]] = {
    **{index: weapon.name for index, weapon in enumerate(WEAPONS)},
    **{sound.value: sound.name.lower() for sound in Sound},
    **{Sound.PICKUP.value + index: _pickup_cue(kind) for index, kind in enumerate(ITEMS)},
}
