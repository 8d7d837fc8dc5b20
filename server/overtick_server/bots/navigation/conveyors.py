"""Finds where jump pads, teleporters and movers take a player."""

from typing import Final

from overtick.geom.angles import TURN, direction
from overtick.geom.contents import MASK_PLAYER
from overtick.geom.vec import ZERO, Vec3
from overtick.sim.components import MAXS, MINS, Body
from overtick.sim.map_logic.volumes import Teleporter
from overtick.sim.space import Mover
from overtick_server.bots.navigation.berths import Berth
from overtick_server.bots.navigation.chart import Chart, Spot
from overtick_server.bots.navigation.graph import NO_GATE, PAD, RIDE, TELEPORT, WALK, Link
from overtick_server.bots.navigation.terrain import ARRIVED
from overtick_server.bots.navigation.zones import Zone

_LEANS: Final = [ZERO] + [direction(TURN * eighth // 8, 0) for eighth in range(8)]
_STEERING_TOLL: Final = 64
_FOOTHOLD: Final = 32.0
_RIDE_TOLL: Final = 200


def explore_portal(chart: Chart, spot: Spot, portal: Zone) -> None:
    device = portal.device
    if not isinstance(device, Teleporter):
        _explore_pad(chart, spot, portal)
        return
    for arrival in device.arrivals:
        body = Body(0, arrival.position)
        body.velocity = arrival.velocity
        trial = chart.trials.drift(body)
        if trial is not None:
            chart.link_flight(TELEPORT, spot, trial.end, trial, 0)


def _explore_pad(chart: Chart, spot: Spot, pad: Zone) -> None:
    """Leans each way to see where it can land, and keeps the landings that a pilot then hits."""
    middle = chart.terrain.sweep(spot.position, pad.mins.lerp(pad.maxs, 0.5).with_z(spot.position.z)).end
    starts = [spot.position, middle] if pad.holds(middle) else [spot.position]
    for lean in _LEANS:
        scouted = chart.trials.drift(Body(0, starts[-1]), lean, pad)
        if scouted is None:
            continue
        targets = [scouted.end]
        if scouted.portal is None:
            # A landing at the limit of its reach is tried short of there first, to leave some to spare.
            way = lean * -_FOOTHOLD
            targets.insert(0, chart.terrain.walk(scouted.end, scouted.end + way).end)
        for target in targets:
            link = Link(PAD, 0, 0, target, 0, NO_GATE)
            trials = [chart.trials.attempt(link, Body(0, start), None, pad) for start in starts]
            trial = trials[-1]
            if trial is not None:
                toll = (0 if lean == ZERO else _STEERING_TOLL) + (1000 if trials[0] is None else 0)
                chart.link_flight(PAD, spot, target, trial, toll)
                break


def explore_ride(chart: Chart, spot: Spot, berth: Berth, destination: Berth) -> bool:
    """Walks to the middle of the mover that the spot is on, and rides from there. False if it cannot."""
    terrain = chart.terrain
    ground = terrain.floor(spot.position).entity
    movers = [mover for mover in berth.offsets if mover.entity == ground]
    if not movers:
        return False
    slot = _slot(chart, spot, movers[0])
    arrival = slot.position + (destination.offsets[movers[0]] or ZERO) - movers[0].offset
    if terrain.space.level.trace(slot.position, arrival, MINS, MAXS, MASK_PLAYER).fraction < 1.0:
        return False
    chart.pose(destination, arrival)
    if terrain.space.is_solid(arrival, MAXS):
        return False
    known = chart.find(arrival)
    end = known if known is not None and known.berth is destination else chart.add(arrival)
    chart.link(RIDE, slot, end, arrival, _RIDE_TOLL + int(2.0 * arrival.distance(slot.position)))
    return True


def _slot(chart: Chart, spot: Spot, mover: Mover) -> Spot:
    middle: Vec3 = mover.solid.mins.lerp(mover.solid.maxs, 0.5) + mover.offset
    stride = chart.terrain.walk(spot.position, middle)
    if stride.outcome != ARRIVED or chart.terrain.floor(stride.end).entity != mover.entity:
        return spot
    if stride.end.distance(spot.position) < 8.0:
        return spot
    slot, cost = chart.add(stride.end), int(stride.end.distance(spot.position))
    chart.link(WALK, spot, slot, slot.position, cost)
    chart.link(WALK, slot, spot, spot.position, cost)
    return slot
