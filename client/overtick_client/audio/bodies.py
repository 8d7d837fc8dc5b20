"""Synthesised sounds of players, who are armoured machines, and of doors, lifts, pads and teleporters."""

from overtick_client.audio.synth import Synth, Wave, after, driven, mix


def step(s: Synth) -> Wave:
    # The click of the heel is broad in pitch, which is what lets an ear place it.
    heel = mix(s.tone(150, 70, 0.018), 0.55 * s.hiss(500, 5000, 0.009), 0.22 * s.clang(410, 0.03))
    return s.room(mix(heel, after(0.045, 0.25 * s.hiss(900, 3500, 0.012))), 0.04, 0.12)


def jump(s: Synth) -> Wave:
    servo = s.tone(140, 380, 0.04, attack=0.015, rasp=2)
    return mix(0.6 * s.tone(130, 80, 0.02), 0.5 * servo, 0.6 * s.hiss(700, 3500, 0.04, attack=0.012))


def land(s: Synth) -> Wave:
    thud = mix(s.tone(130, 48, 0.045), 0.6 * s.hiss(200, 2500, 0.02), 0.3 * s.clang(290, 0.05))
    return s.room(driven(thud, 1.5), 0.06, 0.15)


def pain(s: Synth) -> Wave:
    grunt = mix(s.tone(260, 120, 0.06, attack=0.008, rasp=4), 0.5 * s.tone(370, 175, 0.05, rasp=2))
    return driven(mix(grunt, 0.6 * s.hiss(600, 2600, 0.025)), 1.8)


def death(s: Synth) -> Wave:
    crunch = driven(mix(s.hiss(200, 4000, 0.04), s.tone(520, 45, 0.17, rasp=5)), 1.8)
    parts = (after(0.22 + 0.11 * n, s.clang(700 - 130 * n, 0.03) * (0.35 - 0.08 * n)) for n in range(3))
    return s.room(mix(crunch, *parts), 0.1, 0.2)


def splash(s: Synth) -> Wave:
    bubbles = (after(0.06 * n, 0.25 * s.tone(260 + 90 * n, 800 + 130 * n, 0.02)) for n in range(1, 6))
    return mix(s.hiss(500, 5000, 0.1, attack=0.015), 0.6 * s.tone(180, 70, 0.04), *bubbles)


def pad(s: Synth) -> Wave:
    spring = s.tone(110, 720, 0.13, attack=0.01, rasp=2)
    return s.room(mix(s.tone(150, 55, 0.05), 0.6 * spring, 0.4 * s.hiss(600, 4000, 0.1, attack=0.05)), 0.1)


def teleport(s: Synth) -> Wave:
    sweeps = (0.4 * s.tone(pitch, pitch * 5, 0.1, attack=0.03, rasp=1) for pitch in (220, 277, 332))
    shimmer, thump = 0.4 * s.hiss(3000, 9000, 0.09, attack=0.05), 0.5 * s.tone(200, 60, 0.06)
    return s.room(mix(*sweeps, shimmer, thump), 0.14)


def door(s: Synth) -> Wave:
    return mix(0.6 * s.clang(240, 0.04), s.hiss(1200, 5000, 0.09, attack=0.03), 0.6 * s.tone(110, 60, 0.03))


def lift(s: Synth) -> Wave:
    return mix(s.clang(150, 0.06), 0.7 * s.tone(50, 130, 0.09, attack=0.06, rasp=3))


def halt(s: Synth) -> Wave:
    return s.room(mix(s.tone(110, 45, 0.05), 0.7 * s.clang(185, 0.08), 0.4 * s.hiss(300, 2500, 0.012)), 0.08)
