"""What a run does to the server. Each action takes the server and a player who is connected."""

from overtick.geom.vec import ZERO, Vec3
from overtick.net.identity import Identity
from overtick.net.link import Conditions
from overtick.protocol import messages
from overtick.sim.components import MAXS
from overtick.sim.kinds import Team
from overtick.sim.modes.catalogue import MODES
from overtick.sim.units import snapped
from overtick.sim.weapons import WEAPONS, give, usable
from simulator.maps import NAMES
from simulator.players import StuckLoader

_LINES = ("gg", "", "%s {0} ##", "語" * 400, "a\nb\x1b[31m", "/", "/help", "/maps", "/nonsense", '/vote "')
_MAPS = (*NAMES, *NAMES, "ALPHA", "one", "broken", "typo", "~nobody/a.map", "語" * 100)


def arm(server, _):
    """Hands out weapons, which a match this short leaves no time to fetch."""
    world = server.world
    for actor in world.players:
        inventory, weapon = world.inventories[actor], server.random.randrange(len(WEAPONS))
        if world.vitals[actor].alive() and not world.rules.instagib:
            give(inventory, weapon, 10)
            inventory.weapon = weapon if usable(inventory, weapon) else inventory.weapon


def weaken(server, _):
    """Leaves someone one hit from death, for the same reason."""
    if living := [vitals for vitals in server.world.vitals.values() if vitals.alive()]:
        vitals = server.random.choice(living)
        vitals.health, vitals.armor, vitals.protected_until = 5, 0, 0


def gather(server, _):
    """Brings a few players side by side to where something can happen, all in one tick."""
    world, random = server.world, server.random
    living = [actor for actor in world.players if world.vitals[actor].alive()]
    triggers = [e.origin for e in world.level.entities if e.solid and e.in_mode(world.rules.mode)]
    exits = [e.origin for e in world.level.of_kind("trigger_changelevel", world.rules.mode)]
    goals = exits + [flag.position.raised(9.0) for flag in world.flags.values() if not flag.carrier]
    goals += [piece.position for piece in world.hud_pieces.values() if piece.radius]  # A plug-in's zones.
    hazards = [Vec3(x, -256.0, 64.0) for x in (-192.0, 192.0)]
    items = [item.position.raised(9.0) for item in world.items.values()]
    centre = random.choice(random.choice([p for p in (goals, goals, goals, triggers, hazards, items) if p]))
    sides = random.sample([(-17.0, -17.0), (-17.0, 17.0), (17.0, -17.0), (17.0, 17.0)], random.randint(1, 4))
    for actor, (x, y) in zip(random.sample(living, len(living)), sides, strict=False):
        place = snapped(centre + Vec3(x, y, 0.0))
        if not world.space.is_solid(place, MAXS) and not world.space.hitboxes_near(place, 33.0, actor):
            world.bodies[actor].teleport(place, world.bodies[actor].yaw, ZERO)


def leave(server, player):
    player.leave()


def vanish(server, player):
    player.vanish()


def rejoin(server, player):
    player.leave()
    server.after(server.random.choice((0, 0.2)), lambda: player.client or player.connect())


def reconnect(server, player):
    """Comes again while the server still holds the old connection."""
    player.connect()


def change_key(server, player):
    player.identity = Identity.generate(server.entropy)
    rejoin(server, player)


def download(server, player):
    player.connect(has_maps=False)


def change_side(server, player):
    session, random = player.client.session, server.random
    session.send(messages.ChooseTeam(wish := random.choice(list(Team))))
    if wish is Team.SPECTATOR:
        session.follow(random.randrange(6))
        back = messages.ChooseTeam(random.choice((Team.NONE, Team.RED, Team.BLUE)))
        server.after(random.choice((0, 0.1, 1, 4)), lambda: session.send(back))


def get_ready(server, player):
    player.client.session.send(messages.Ready(server.random.random() < 0.8))


def chat(server, player):
    player.client.session.say(server.random.choice(_LINES), server.random.random() < 0.3)


def spam(server, player):
    """Says all that it may, comes back under the same key or a new one, and goes on."""

    def say():
        for _ in range(8 if player.client else 0):
            player.client.session.say("spam")

    way_back = server.random.choice((rejoin, reconnect, change_key))
    for turn in range(server.random.randint(1, 6)):
        server.after(turn * 0.6, say)
        server.after(turn * 0.6 + 0.1, lambda: player.client and way_back(server, player))


def vote(server, player):
    random = server.random
    motion = random.choice((f"kick {_someone(server)}", f"map {_some_map(server)}"))
    player.client.session.say(f"/vote {motion}")
    for voter in server.players:
        answer = random.choice(("/yes", "/yes", "/yes", "/no"))
        server.after(random.random(), lambda v=voter, a=answer: v.client and v.client.session.say(a))


def administer(server, player):
    """From the terminal, or from chat, where only one of the players is an admin."""
    random, who = server.random, _someone(server)
    line = random.choice(
        (
            *("status", "help", "maps", "bans", "restart", "say 語 %s"),
            *(f"{verb} {who}" for verb in ("kick", "mute", "unmute", "unban")),
            f"ban {random.choice((who, player.host))} 3s",
            f"bots {random.randint(0, 5)} {random.randint(1, 5)}",
            f"mode {random.choice(list(MODES))}",
            *[f"map {_some_map(server)}"] * 3,
        )
    )
    server.covered[f"command {line.split()[0]}"] += 1
    if random.random() < 0.3:
        player.client.session.say(f"/{line}")
    else:
        server.server.command(line, str.encode)  # A terminal must be able to show the answer.


def reload(server, _):
    server.change_settings()
    server.server.command("reload", str.encode)


def load_slowly(server, player):
    player.load_s = server.random.choice((0.5, 2, 4, 12))


def never_load(server, _):
    if not any(isinstance(client, StuckLoader) for client in server.clients):
        server.clients.append(loader := StuckLoader(server))
        seconds = server.random.choice((2, 5, 25))
        server.after(seconds, loader.close)
        server.after(seconds + 1, lambda: server.clients.remove(loader))


def stall_client(server, player):
    player.stall(server.random.choice((0.1, 0.3, 0.3, 1, 3, 11)))


def stall_server(server, _):
    server.frozen = True
    server.after(server.random.choice((0.1, 0.3, 1, 3, 11)), lambda: setattr(server, "frozen", False))


def roughen_link(server, player):
    random = server.random
    delay_s = random.uniform(0, 0.15)
    loss = (random.uniform(0, 0.3), random.uniform(1, 8))
    conditions = Conditions(delay_s, delay_s * random.random(), *loss, *(random.uniform(0, 0.2),) * 2)
    player.impair(conditions, random.uniform(1, 8))


def delay_link(server, player):
    """A round trip of up to two seconds, often from before the handshake."""
    random = server.random
    seconds = random.uniform(3, 8)
    player.impair(Conditions(delay_s=random.uniform(0.4, 1.0)), seconds)
    if random.random() < 0.8:
        player.spared_until_s = server.now_s + seconds + 5  # Or another fault would cut this one short.
    if random.random() < 0.3:
        player.connect()


def cut_link(server, player):
    player.impair(Conditions(outage=True), server.random.choice((0.1, 0.2, 0.3, 1, 3, 11)))


def change_address(server, player):
    player.change_address()


def _someone(server):
    by_number = f"#{server.random.choice([1, *server.world.players])}"
    return server.random.choice((by_number, "Ann", "zoë", "nobody"))


def _some_map(server):
    return f"{server.random.choice(_MAPS)} {server.random.choice(('', *MODES))}"


# How often each comes, in times a second, when a run has it at all.
PLAY = {arm: 1, weaken: 1.5, gather: 2}
FAULTS = {
    leave: 0.08,
    vanish: 0.02,
    rejoin: 0.15,
    reconnect: 0.08,
    change_key: 0.04,
    download: 0.03,
    change_side: 0.4,
    get_ready: 0.2,
    chat: 0.3,
    spam: 0.04,
    vote: 0.06,
    administer: 0.3,
    reload: 0.04,
    load_slowly: 0.04,
    never_load: 0.03,
    stall_client: 0.1,
    stall_server: 0.03,
    roughen_link: 0.15,
    delay_link: 0.04,
    cut_link: 0.15,
    change_address: 0.05,
}
