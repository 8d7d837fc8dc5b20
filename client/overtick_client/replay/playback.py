"""Playback: the position, the speed and the camera with which a recording is watched."""

from enum import StrEnum
from math import ceil

from overtick.errors import UserError
from overtick.geom.angles import direction, pitch_from_degrees, yaw_from_degrees
from overtick.geom.vec import Vec3
from overtick.maps.level import Level
from overtick.replay.facts import read_outcome
from overtick.replay.reader import Recording
from overtick.replay.segments import Segments
from overtick.sim.kinds import Team
from overtick.sim.units import TICK_RATE
from overtick.text import CHAT_LENGTH_MAX, NAME_LENGTH_MAX, plain
from overtick_client.match_view import ChatLine
from overtick_client.replay.director import Director
from overtick_client.replay.recorded_world import RecordedWorld
from overtick_client.replay.replay_match import OBSERVER, ReplayMatch

SPEEDS = (0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_FLYING_SPEED = 600.0


class CameraMode(StrEnum):
    EYES = "Eyes"
    CHASE = "Chase"
    FREE = "Free"
    DIRECTOR = "Director"


class Playback:
    """Its methods raise UserError when they reach a damaged part of the file. Times are in ticks."""

    def __init__(self, recording: Recording, level: Level) -> None:
        self.recording, self.marks = recording, recording.marks()
        self.time = float(recording.first_tick)
        self.speed, self.is_paused, self.through_walls = 1.0, False, False
        self.camera = CameraMode.DIRECTOR
        self.subject = 0
        self.chat: list[ChatLine] = []
        self._recorded = RecordedWorld(Segments(recording), level)
        self._director = Director(self.marks)
        self._played_ticks = 0.0
        self.match = ReplayMatch(self._recorded, OBSERVER, self.time)
        self._aim_camera()

    @property
    def time_s(self) -> float:
        return (self.time - self.recording.first_tick) / TICK_RATE

    @property
    def is_chasing(self) -> bool:
        return self.camera is not CameraMode.FREE and self.match.actor == OBSERVER

    def players(self) -> list[int]:
        players = self.match.world.players
        return sorted(actor for actor, player in players.items() if player.team is not Team.SPECTATOR)

    def play(self, frame_s: float) -> None:
        if not self.is_paused:
            self._advance(self.time + frame_s * self.speed * TICK_RATE)

    def take_played_s(self) -> float:
        """How much of the match has been played since the last call. A seek plays none."""
        played_s, self._played_ticks = self._played_ticks / TICK_RATE, 0.0
        return played_s

    def toggle_pause(self) -> None:
        if self.time >= self.recording.last_tick:
            self.seek(0.0)
        self.is_paused = not self.is_paused

    def step(self, ticks: int) -> None:
        self.is_paused, wanted = True, float(round(self.time) + ticks)
        if ticks > 0:
            self._advance(wanted)
        else:
            self.seek(wanted)

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + steps, 0), len(SPEEDS) - 1)]

    def seek(self, time: float) -> None:
        self.time = float(min(max(time, self.recording.first_tick), self.recording.last_tick))
        self.chat = []
        self._start_match(self.match.actor)
        self._aim_camera()

    def seek_mark(self, step: int) -> None:
        """Goes to the very tick of the next kill or capture, or the one before, and follows who made it."""
        ahead = [(tick, mark) for tick, mark in self.marks[::step] if (tick - self.time) * step > 0]
        if ahead:
            self.is_paused, self.subject = True, ahead[0][1].actor
            self.seek(ahead[0][0])

    def watch(self, camera: CameraMode, subject: int) -> None:
        self.camera, self.subject = camera, subject
        self._aim_camera()

    def follow(self, name: str) -> None:
        """Looks through that player's eyes, from when they joined if they are not there yet."""
        if not self._named(name):
            players = read_outcome(self._recorded.segments).players
            joined = [each.joined_s for each in players if each.name.casefold() == name.casefold()]
            self.seek(self.recording.first_tick + joined[0] * TICK_RATE if joined else self.time)
            if not self._named(name):
                names = ", ".join(plain(each.name, NAME_LENGTH_MAX) for each in players[:16])
                raise UserError(f"No player in this replay is called {name!r}. It has: {names}.")
        self.watch(CameraMode.EYES, self._named(name))

    def fly(self, yaw: float, pitch: float, wish: Vec3, frame_s: float) -> None:
        """Moves the free camera. `wish` is forward, to the right and up."""
        turn, body = yaw_from_degrees(yaw), self.match.body
        ahead, right = direction(turn, pitch_from_degrees(pitch)), direction(yaw_from_degrees(yaw - 90.0), 0)
        velocity = (ahead * wish.x + right * wish.y).raised(wish.z) * _FLYING_SPEED
        body.position = body.position.along(velocity, frame_s)

    def _named(self, name: str) -> int:
        players = self.match.world.players.items()
        return next((actor for actor, player in players if player.name.casefold() == name.casefold()), 0)

    def _advance(self, time: float) -> None:
        before, self.time = self.time, min(time, float(self.recording.last_tick))
        self._played_ticks += self.time - before
        self.is_paused |= self.time >= self.recording.last_tick
        self.match.advance(self.time)
        for segment in self._recorded.segments.between(ceil(before), ceil(self.time)):
            for tick, actor, name, text in segment.chat:
                if before < tick <= self.time:
                    name, text = plain(name, NAME_LENGTH_MAX), plain(text, CHAT_LENGTH_MAX)
                    self.chat = [*self.chat[-8:], ChatLine(self.time_s, actor, name, text, False)]
        self._aim_camera()

    def _aim_camera(self) -> None:
        """While the subject has no body, as between two rounds, someone else is chased."""
        world, tick = self.match.world, ceil(self.time)
        if self.camera is CameraMode.DIRECTOR:
            self.subject = self._director.subject(tick)
        track = self._recorded.segments.track
        stand_ins = (self.subject, self.match.following, *world.players)
        shown = next((actor for actor in stand_ins if actor in world.players and track(actor, tick)), 0)
        self.subject = self.subject if self.subject in world.players else shown
        actor = shown if self.camera is CameraMode.EYES and shown == self.subject != 0 else OBSERVER
        if actor != self.match.actor:
            self._start_match(actor)
        self.match.following = shown if self.is_chasing else 0

    def _start_match(self, actor: int) -> None:
        place = self.match.body.position
        self.match = ReplayMatch(self._recorded, actor, self.time)
        if actor == OBSERVER:
            self.match.body.position = place
