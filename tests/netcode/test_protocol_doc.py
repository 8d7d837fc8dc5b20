"""docs/protocol.md against the code: its example bytes, and its tables of tags and fields."""

import re
from pathlib import Path
from typing import get_args

import msgpack
import pytest
from msgspec.structs import replace

from harness.scenes import hall
from overtick.geom.vec import Vec3
from overtick.protocol import messages
from overtick.protocol.codec import EXACT, encode_payload
from overtick.protocol.commands import encode_command, join_commands, split_commands
from overtick.protocol.payloads import Inputs, Snapshot, decode_effects, decode_event, encode_update
from overtick.protocol.player_state import read_state
from overtick.protocol.poses import EncodedPoses, PoseCodec
from overtick.sim.command import FIRE, JUMP, Aim, Command
from overtick.sim.events import AnyEffect, AnyReliableEvent, Died, Jumped
from overtick.sim.kinds import Cause
from overtick.sim.modes.catalogue import traits_of
from overtick.sim.replicated import AnyReplicatedComponent, ItemRespawn, PlayerInfo
from overtick.sim.rules import Rules
from overtick.sim.world import World

TEXT = (Path(__file__).parents[2] / "docs/protocol.md").read_text(encoding="utf-8")


def example(name):
    [block] = re.findall(rf"```hex {name}\n(.*?)```", TEXT, re.DOTALL)
    return bytes.fromhex(re.sub(r"#.*", "", block))


def test_the_control_examples_are_what_the_game_sends():
    assert example("hello") == messages.encode(messages.Hello("Ada", extensions=["rewind_limit"]))
    assert example("say") == messages.encode(messages.Say("gg"))


def test_the_inputs_example_is_what_the_game_sends_and_reads():
    run = encode_command(Command(127, 0, JUMP, 16384, -100))
    aim = Aim(16390, -90, 125, 2000, Vec3(1.0, -2.0, 46.0))
    shot = encode_command(Command(127, 0, FIRE, 16384, -100, aim=aim))
    commands = join_commands([run, run, run, shot])
    assert example("inputs") == encode_payload(Inputs(1, 1003, commands, 990, 7, 0))
    assert [command.buttons for command in split_commands(commands, 32)] == [FIRE, JUMP, JUMP, JUMP]


def test_the_snapshot_example_reads_as_the_text_says():
    snapshot = EXACT.decode(example("snapshot"), Snapshot)
    world = World(hall(), Rules(), traits_of("dm"))
    pose = PoseCodec(world).decode(EncodedPoses(snapshot.tick, snapshot.poses), 0)
    assert encode_payload(snapshot) == example("snapshot")
    assert len(msgpack.unpackb(encode_payload(replace(snapshot, events=[], components=[])))) == 9
    assert (snapshot.tick, snapshot.command_ticks, snapshot.early_ticks) == (1000, 3, 2)
    assert (snapshot.own_fields, snapshot.own_values) == (1 << 9 | 1, [10240, 93])
    assert (world.mins.xyz(), world.maxs.xyz()) == ((-1040, -1040, -16), (1040, 1040, 528))
    assert pose.position.xyz() == pytest.approx((300, 0, 24), abs=0.05)
    assert (pose.entity, pose.yaw, pose.pitch, pose.weapon, pose.flags) == (2, 32768, 0, 1, 0x102)
    assert decode_effects(snapshot.effects) == [Jumped(2)]
    updates = [((260, ItemRespawn), ItemRespawn(1640)), ((3, PlayerInfo), None)]
    assert snapshot.components == [encode_update(*update) for update in updates]
    assert decode_event(snapshot.events[0]) == Died(3, 1, Cause.ROCKET, Vec3(1.0, 2.0, 3.0))


UNIONS = [messages.ClientMessage, messages.ServerMessage, AnyReplicatedComponent, AnyEffect, AnyReliableEvent]


@pytest.mark.parametrize("kind", [kind for union in UNIONS for kind in get_args(union)])
def test_every_tagged_value_is_listed_with_its_fields_in_order(kind):
    fields = ", ".join(kind.__struct_fields__)
    assert f"| {kind.__struct_config__.tag} | {kind.__name__} | {fields} |" in TEXT


@pytest.mark.parametrize("kind", [Inputs, Snapshot])
def test_every_field_of_a_payload_is_listed_in_order(kind):
    section = TEXT.split(f"## {kind.__name__}\n")[1].split("\n#")[0]
    assert tuple(re.findall(r"^\| `(\w+)` \|", section, re.MULTILINE)) == kind.__struct_fields__


def test_the_own_state_table_is_as_long_as_the_state():
    world = World(hall(), Rules(), traits_of("dm"))
    world.add_actor(1)
    assert f"| {len(read_state(world.pawn(1))) - 1} | the speed" in TEXT
