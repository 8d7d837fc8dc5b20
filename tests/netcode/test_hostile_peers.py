"""A modified client, or a hostile server, behind a sound cipher."""

import random
import zlib

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.scenes import face_off, hall
from harness.stepper import ENDLESS, MemoryMapStore, Stepper
from overtick.files.map_store import DiskMapStore
from overtick.geom.vec import Vec3
from overtick.net.reasons import Reason
from overtick.protocol.commands import encode_command, join_commands
from overtick.protocol.messages import LoadMap, MapFile, encode
from overtick.protocol.payloads import encode_update
from overtick.sim.command import FIRE, FULL, Aim, Command
from overtick.sim.events import Fired
from overtick.sim.replicated import ItemRespawn

LEVEL = hall()
EDGES = [0, 1, -1, 7, 255, 256, 65_536, 2**20, 2**31, 2**48, 2**60, -(2**60), 2**64 - 1]
NUMBERS = st.sampled_from(EDGES) | st.integers(0, 40)
ATOMS = NUMBERS | st.none() | st.booleans() | st.floats() | st.text(max_size=8) | st.binary(max_size=40)
VALUES = st.recursive(ATOMS, lambda inner: st.lists(inner, max_size=7), max_leaves=12)
VECTORS = st.lists(NUMBERS | st.floats(), min_size=3, max_size=3)
TAGGED = st.builds(
    lambda tag, rest: [tag, *rest], st.integers(0, 35), st.lists(NUMBERS | VECTORS | ATOMS, max_size=7)
)
JUNK = st.binary(min_size=1, max_size=60) | st.builds(
    msgpack.packb, VALUES | st.lists(TAGGED, min_size=1, max_size=1)
)
BOMBS = [
    b"\x91" * 1100,
    b"\xdd\xff\xff\xff\xff",
    b"\xdf\xff\xff\xff\xff",
    b"\xc6\xff\xff\xff\xff",
    b"\x81\x90\x90",
]


def from_client(client, payload):
    now_s = client.stepper.now_s
    client.up.send((client.session.connection.seal(payload, now_s), client.address), now_s)


def from_server(client, payload):
    match = client.stepper
    client.down.send(match.host.players()[0].connection.seal(payload, match.now_s), match.now_s)


def forge_commands(client, commands, last_tick, epoch=1):
    packed = join_commands([encode_command(command) for command in commands])
    from_client(client, msgpack.packb([epoch, last_tick, packed, client.stepper.world.tick, 1, 0]))


@pytest.mark.parametrize("trick", ["ahead", "behind", "new epochs"])
def test_sending_more_commands_gains_no_speed_and_no_shots(trick):
    match, cheat, _ = face_off()
    cheat.frozen = True
    command = Command(FULL, -128, FIRE, aim=Aim(16384, 0, 255, 65535, Vec3(1e6, 1e6, 1e6)))
    for number in range(256):
        for copy in range(3):
            offset = {"ahead": 1 + number * copy % 120, "behind": -copy, "new epochs": 1}[trick]
            epoch = (number * 3 + copy + 2) % 128 if trick == "new epochs" else 2
            forge_commands(cheat, [command] * 32, match.world.tick + offset, epoch)
        match.step()
        assert cheat.body.velocity.length() <= 320.01
    assert 10 < len(match.saw(Fired)) <= 21 + 3 * (trick == "behind")


@settings(max_examples=60)
@given(st.lists(JUNK | st.sampled_from(BOMBS), min_size=1, max_size=3), st.booleans(), st.binary(max_size=90))
def test_nothing_that_a_client_sends_disturbs_the_others(junk, reliable, commands):
    match = Stepper(LEVEL)
    hostile, honest = match.connect(), match.connect()
    match.until(lambda: hostile.match and honest.match)
    tick = match.world.tick
    from_client(hostile, msgpack.packb([9, tick + 2, commands, tick, 2**32 - 1, 2**40]))
    for data in junk:
        if reliable:
            hostile.session.connection.send(data)
        else:
            from_client(hostile, data)
    match.step(16)
    assert honest.match.confirmed.tick == match.world.tick
    assert hostile.session.end_reason is None or hostile.session.end_reason.text.startswith("The client sent")


def packed_lists(values):
    return st.lists(st.builds(msgpack.packb, values), max_size=3)


@settings(max_examples=150)
@given(
    leap=st.sampled_from([1, 1, 1, 300, 2**40]),
    own=st.dictionaries(st.integers(0, 30), NUMBERS.filter(lambda number: number <= 2**60), max_size=6),
    poses=st.binary(min_size=22, max_size=22) | st.binary(max_size=13),
    components=st.just([]) | packed_lists(st.tuples(NUMBERS, TAGGED | st.integers(0, 10))),
    events=st.just([]) | packed_lists(st.tuples(TAGGED)),
)
def test_no_snapshot_crashes_the_client(leap, own, poses, components, events):
    match = Stepper(LEVEL)
    client = match.connect()
    match.until(lambda: client.match)
    client.intent.fire, client.intent.forward, match.frozen = True, 1.0, True
    fields, values = sum(1 << index for index in own), [own[index] for index in sorted(own)]
    snapshot = [match.world.tick + leap, 1, 0, -4096, True, fields, values, poses, b"", components, 0, events]
    from_server(client, msgpack.packb(snapshot))
    match.step(16)
    client.session.match.projectiles()
    assert client.status == "playing" or client.session.end_reason.text.startswith("The server sent")


@settings(max_examples=60)
@given(JUNK | st.sampled_from(BOMBS), st.booleans())
def test_no_junk_from_a_server_crashes_the_client(junk, reliable):
    match = Stepper(LEVEL)
    client = match.connect()
    match.until(lambda: client.match)
    if reliable:
        match.host.players()[0].connection.send(junk)
    else:
        from_server(client, junk)
    match.step(8)
    assert client.session.end_reason is None or client.session.end_reason.reason is Reason.PROTOCOL


def test_a_mode_that_the_client_does_not_know_ends_the_session_with_a_message():
    match = Stepper(LEVEL)
    client = match.join()
    match.host.players()[0].connection.send(encode(client.session.map_info).replace(b"\xa2dm", b"\xa2xx"))
    match.step(8)
    assert client.session.end_reason.text.startswith("The server sent")


def test_a_server_cannot_fill_the_clients_memory_with_components():
    match = Stepper(LEVEL)
    client = match.join()
    match.frozen = True
    for number in range(700):
        ids = range(number * 100, number * 100 + 100)
        components = [encode_update((id, ItemRespawn), ItemRespawn(1)) for id in ids]
        snapshot = [match.world.tick + 1 + number, 1, 0, None, False, 0, [], b"", b"", components]
        from_server(client, msgpack.packb(snapshot))
    match.step(2)
    assert "components" in client.session.end_reason.text


@pytest.mark.parametrize(
    ("piece", "complaint"),
    [
        (zlib.compress(bytes(3_000_000)), "its hash"),
        (b"not zlib", "decompress"),
        (zlib.compress(b"x" * 100), "its hash"),
    ],
    ids=["bomb", "junk", "other"],
)
def test_a_download_that_is_not_the_promised_map_is_refused(piece, complaint):
    match = Stepper(LEVEL)
    client = match.join(map_store=MemoryMapStore(LEVEL))
    for message in (LoadMap(1, "x", "0" * 64, ENDLESS, 1, False), MapFile(1, 100, piece)):
        match.host.players()[0].connection.send(encode(message))
    match.run(0.5)
    assert complaint in client.session.end_reason.text


@pytest.mark.parametrize(("name", "digest"), [("../../escape", None), ("x", "../" * 21 + "x")])
def test_a_server_cannot_choose_where_a_download_is_written(name, digest, home, tmp_path):
    level = hall(f"// {random.Random(name).random()}\n")
    match = Stepper(LEVEL)
    match.join(map_store=DiskMapStore())
    invitation = LoadMap(1, name, digest or level.digest, ENDLESS, 1, False)
    for message in (invitation, MapFile(1, len(level.source), zlib.compress(level.source))):
        match.host.players()[0].connection.send(encode(message))
    match.run(0.2)
    assert (home / "cache" / "maps" / f"{level.digest}.map").exists() == (digest is None)
    assert not [path for root in (tmp_path.parent, home / "cache") for path in root.rglob("escape*")]
