"""Synthesised sounds of weapons and impacts. Each layers a sharp attack, a body and a tail."""

from overtick_client.audio.synth import Synth, Wave, after, driven, mix


def maul(s: Synth) -> Wave:
    return mix(s.hiss(300, 1400, 0.04, attack=0.07), 0.5 * s.tone(90, 190, 0.05, attack=0.05, rasp=2))


def stinger(s: Synth) -> Wave:
    shot = mix(s.hiss(1500, 9000, 0.008), 0.7 * s.hiss(250, 2000, 0.025), s.tone(420, 95, 0.022, rasp=1.5))
    return s.room(mix(driven(shot, 2), after(0.03, 0.2 * s.clang(1900, 0.012))), 0.05, 0.15)


def scatter(s: Synth) -> Wave:
    blast = mix(s.hiss(1200, 8000, 0.02), s.hiss(90, 1500, 0.075), 1.2 * s.tone(190, 48, 0.08))
    pump = mix(
        s.hiss(900, 3500, 0.012, 0.02), after(0.13, mix(s.clang(620, 0.025), s.hiss(1500, 6000, 0.008)))
    )
    return mix(s.room(driven(blast, 2.6), 0.14), after(0.48, 0.2 * pump))


def mortar(s: Synth) -> Wave:
    thump = mix(1.2 * s.tone(330, 85, 0.055), 0.6 * s.hiss(280, 600, 0.06), 0.4 * s.hiss(1500, 5000, 0.006))
    return mix(s.room(driven(thump, 1.6), 0.09, 0.2), after(0.3, 0.12 * s.clang(480, 0.03)))


def rocket(s: Synth) -> Wave:
    kick = driven(mix(s.tone(170, 45, 0.07), s.hiss(120, 1800, 0.05)), 2.2)
    rush = mix(s.hiss(500, 3000, 0.14, attack=0.05), 0.3 * s.tone(180, 520, 0.12, attack=0.04, rasp=3))
    return s.room(mix(kick, 0.55 * rush), 0.1, 0.2)


def arc(s: Synth) -> Wave:
    buzz = s.tone(130, 118, 0.022, attack=0.012, rasp=9)
    crackle = 0.7 * s.hiss(2500, 9000, 0.014), after(0.027, 0.5 * s.hiss(1500, 7000, 0.006))
    return driven(mix(buzz, *crackle), 2)


def lance(s: Synth) -> Wave:
    crack = mix(s.hiss(2000, 12000, 0.014), s.tone(3400, 210, 0.07, rasp=2), s.tone(140, 50, 0.11))
    ring = mix(s.tone(1250, 880, 0.22, rasp=1), s.tone(1262, 887, 0.22))
    recharge = s.tone(300, 1500, 0.04, attack=0.5)
    return mix(s.room(mix(driven(crack, 2), 0.18 * ring), 0.18), after(0.85, 0.04 * recharge))


def pulse(s: Synth) -> Wave:
    zap = mix(
        s.tone(1500, 240, 0.035, rasp=1.6), 0.6 * s.tone(260, 110, 0.03), 0.25 * s.hiss(3000, 8000, 0.006)
    )
    return s.room(zap, 0.05, 0.15)


def explosion(s: Synth) -> Wave:
    blast = mix(s.hiss(800, 7000, 0.035), 1.2 * s.hiss(50, 700, 0.17), 1.4 * s.tone(130, 34, 0.17))
    debris = (after(0.16 + 0.07 * n, 0.07 * s.hiss(1200 + 300 * n, 4500, 0.012)) for n in range(5))
    return s.room(mix(driven(blast, 2.4), 0.4 * s.hiss(30, 160, 0.24, attack=0.08), *debris), 0.16)


def fizzle(s: Synth) -> Wave:
    return mix(s.hiss(2000, 7000, 0.03), 0.7 * s.tone(700, 160, 0.025, rasp=2))


def ricochet(s: Synth) -> Wave:
    return mix(s.hiss(900, 6000, 0.008), 0.5 * s.clang(1400, 0.02), 0.12 * s.tone(4200, 2300, 0.04, 0.01))


def smash(s: Synth) -> Wave:
    return s.room(driven(mix(s.tone(160, 55, 0.05), s.clang(310, 0.09), s.hiss(400, 4000, 0.015)), 2), 0.08)


def bounce(s: Synth) -> Wave:
    return mix(s.clang(540, 0.05), 0.6 * s.tone(240, 150, 0.015))


def switch(s: Synth) -> Wave:
    latch = mix(s.clang(820, 0.018), 0.6 * s.tone(200, 130, 0.012))
    return mix(0.5 * s.hiss(1200, 4500, 0.012, attack=0.03), after(0.09, latch))
