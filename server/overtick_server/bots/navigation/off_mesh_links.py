"""Off-mesh links: finds the edges by which jump pads, teleporters and moving platforms carry a player."""

from typing import Final

from overtick.geom.angles import TURN, direction
from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MAXS, MINS, Body
from overtick.sim.map_logic.volumes import Teleporter
from overtick.sim.space import Mover
from overtick_server.bots.navigation.kinds import PAD, RIDE, TELEPORT, WALK
from overtick_server.bots.navigation.mover_stops import MoverStop
from overtick_server.bots.navigation.samples import NavSamples, SampleNode
from overtick_server.bots.navigation.terrain import ARRIVED
from overtick_server.bots.navigation.zones import Zone

_LEANS: Final = [ZERO] + [direction(TURN * eighth // 8, 0) for eighth in range(8)]
_STEERING_PENALTY: Final = 64
_FOOTHOLD: Final = 32.0
_RIDE_PENALTY: Final = 200


def explore_portal(samples: NavSamples, node: SampleNode, portal: Zone) -> None:
    logic = portal.logic
    if not isinstance(logic, Teleporter):
        _explore_pad(samples, node, portal)
        return
    for arrival in logic.arrivals:
        body = Body(0, arrival.position)
        body.velocity = arrival.velocity
        move = samples.simulator.drift(body)
        if move is not None:
            samples.add_flight(TELEPORT, node, move.end, move, 0)


def _explore_pad(samples: NavSamples, node: SampleNode, pad: Zone) -> None:
    """Steers in each direction to find the landings, and keeps those that a bot's steering then hits."""
    middle = samples.terrain.sweep(node.position, pad.mins.lerp(pad.maxs, 0.5).with_z(node.position.z)).end
    starts = [node.position, middle] if pad.holds(middle) else [node.position]
    for lean in _LEANS:
        scouted = samples.simulator.drift(Body(0, starts[-1]), lean, pad)
        if scouted is None:
            continue
        targets = [scouted.end]
        if scouted.portal is None:
            # A landing at the limit of the pad's reach is first tried a little short, for a margin.
            way = lean * -_FOOTHOLD
            targets.insert(0, samples.terrain.walk(scouted.end, scouted.end + way).end)
        for target in targets:
            attempts = [samples.simulator.fly_from_pad(start, target, pad) for start in starts]
            move = attempts[-1]
            if move is not None:
                penalty = (0 if lean == ZERO else _STEERING_PENALTY) + (1000 if attempts[0] is None else 0)
                samples.add_flight(PAD, node, target, move, penalty)
                break


def explore_ride(samples: NavSamples, node: SampleNode, stop: MoverStop, destination: MoverStop) -> bool:
    """Adds a ride from the middle of the mover that the node is on. Returns False if there is none."""
    terrain = samples.terrain
    ground = terrain.floor(node.position).entity
    movers = [mover for mover in stop.offsets if mover.entity == ground]
    if not movers:
        return False
    boarding = _boarding_node(samples, node, movers[0])
    arrival = boarding.position + (destination.offsets[movers[0]] or ZERO) - movers[0].offset
    if terrain.space.level.trace(boarding.position, arrival, MINS, MAXS, MASK_PLAYER).fraction < 1.0:
        return False
    samples.pose(destination, arrival)
    if terrain.space.is_solid(arrival, MAXS):
        return False
    known = samples.find(arrival)
    end = known if known is not None and known.stop is destination else samples.add(arrival)
    cost = _RIDE_PENALTY + int(2.0 * arrival.distance(boarding.position))
    samples.add_edge(RIDE, boarding, end, arrival, cost)
    return True


def _boarding_node(samples: NavSamples, node: SampleNode, mover: Mover) -> SampleNode:
    middle: Vec3 = mover.solid.mins.lerp(mover.solid.maxs, 0.5) + mover.offset
    probe = samples.terrain.walk(node.position, middle)
    if probe.outcome != ARRIVED or samples.terrain.floor(probe.end).entity != mover.entity:
        return node
    if probe.end.distance(node.position) < 8.0:
        return node
    boarding, cost = samples.add(probe.end), int(probe.end.distance(node.position))
    samples.add_edge(WALK, node, boarding, boarding.position, cost)
    samples.add_edge(WALK, boarding, node, node.position, cost)
    return boarding
