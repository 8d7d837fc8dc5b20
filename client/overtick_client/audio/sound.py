"""All of the game's sound, behind one object."""

import logging
from collections.abc import Callable, Iterable
from functools import cache, partial
from random import Random
from typing import Literal

from overtick.errors import UserError
from overtick.sim.events import Event
from overtick.sim.space import Space
from overtick_client.audio.cues import CUES
from overtick_client.audio.director import Director, SoundRequest
from overtick_client.audio.listener import AudioListener
from overtick_client.audio.mixer import Mixer, Voice
from overtick_client.audio.takes import Occlusion, Take, render, render_named
from overtick_client.match_view import MatchView
from overtick_client.platform.interface import Platform
from overtick_client.profile.settings import AudioSettings
from overtick_client.view.scene import Camera

log = logging.getLogger(__name__)

MenuCue = Literal["move", "accept", "back", "chat"]
_INAUDIBLE = 0.006
_THROUGH_WALLS = 0.7
_AMBIENCE_AFTER_S = 2.0  # The beds are made last, and waiting for one would hold up a frame.


class Sound:
    """Call `update` once a frame. With no audio device, everything works and nothing is heard."""

    def __init__(self, platform: Platform) -> None:
        self._volumes = AudioSettings(master=1.0)
        self._played_s = 0.0
        self._listener = AudioListener(Camera())
        self._director: Director | None = None
        self._random = Random(0)
        self._mixer: Mixer | None = None
        self._worker = platform.start_worker()
        self._takes: dict[str, Callable[[], list[list[Take]]]] = {}
        try:
            self._mixer = Mixer(platform.open_audio)
        except UserError as error:
            log.warning("playing without sound: %s", error)

    def set_volumes(self, volumes: AudioSettings) -> None:
        """With the sound off, what is playing is cut."""
        self._volumes = volumes
        master = volumes.master if volumes.on else 0.0
        if self._mixer and not master:
            for number in list(self._mixer.voices):
                self._mixer.stop(number)

    def menu(self, cue: MenuCue) -> None:
        if self._mixer:
            self._start(self._mixer, SoundRequest(cue), None)

    def update(self, match: MatchView | None, events: list[Event], camera: Camera, frame_s: float) -> None:
        """`match` is None outside a match, and while one is stopped."""
        if self._mixer is None:
            return
        # Synthesis takes two seconds. A cue for each frame keeps it from slowing the loading of a map.
        if len(self._takes) < len(CUES):
            name = next(name for name in CUES if name not in self._takes)
            self._takes[name] = self._worker.submit(render_named, name)
        self._listener = AudioListener(camera)
        self._mixer.advance(self._listener, frame_s)
        if match is None:
            self._perform(self._mixer, (), None)
            return
        self._played_s += frame_s
        if self._director is None or self._director.match is not match:
            self._director = Director(match)
        self._perform(self._mixer, self._director.requests(events, camera.eye, frame_s), match.world.space)

    def close(self) -> None:
        self._worker.close()
        if self._mixer:
            self._mixer.close()
            self._mixer = None

    def _perform(self, mixer: Mixer, requests: Iterable[SoundRequest], space: Space | None) -> None:
        # The same sound twice at once, as when a slow frame brings several ticks, is only louder.
        wanted = {request.key or request: request for request in requests}
        for number, voice in list(mixer.voices.items()):
            if voice.key in wanted:
                request = wanted.pop(voice.key)
                voice.place, voice.volume = request.place, self._volume_of(request)
            elif voice.key:
                mixer.stop(number)
        for request in wanted.values():
            self._start(mixer, request, space)

    def _volume_of(self, request: SoundRequest) -> float:
        cue, volumes = CUES[request.cue], self._volumes
        bus: float = getattr(volumes, cue.bus)
        return cue.volume * request.volume * bus * volumes.master if volumes.on else 0.0

    def _start(self, mixer: Mixer, request: SoundRequest, space: Space | None) -> None:
        cue = CUES[request.cue]
        volume, place = self._volume_of(request), request.place
        if cue.bus == "ambient" and self._played_s < _AMBIENCE_AFTER_S:
            return
        if volume * (max(self._listener.gains(place, cue.range)) if place else 1.0) < _INAUDIBLE:
            return
        path = self._listener.path(place, space) if place and space and not cue.loops else Occlusion.CLEAR
        if request.cue not in self._takes:
            self._takes[request.cue] = cache(partial(render, cue))
        take = self._random.choice(self._takes[request.cue]())[path]
        volume *= _THROUGH_WALLS if path == Occlusion.MUFFLED else 1.0
        voice = Voice(cue, take, volume, place, request.key)
        voice.advance(self._listener, 0.0)
        mixer.play(voice)
