from random import Random

from overtick.geom.vec import Vec3
from overtick.sim.components import Body
from overtick.sim.neighbours import Neighbours
from overtick.sim.units import DT


def test_the_grid_finds_what_a_full_scan_does_in_the_same_order_as_bodies_move_and_teleport():
    random, neighbours, found = Random(1), Neighbours(), 0

    def anywhere():
        return Vec3(random.uniform(-400, 400) + random.choice((0, 4096)), random.uniform(-400, 400), 0.0)

    bodies = [Body(entity, anywhere()) for entity in random.sample(range(1, 256), 80)]
    for _ in range(20):
        living = random.sample(bodies, 70)
        neighbours.index(living)
        for body in bodies:
            body.velocity = Vec3(random.choice((0.0, 320.0, 8000.0)), 0.0, 0.0)
            reach, gaps = 96 + body.velocity.x * DT, [other.position - body.position for other in living]
            near = [max(abs(gap.x), abs(gap.y)) <= reach for gap in gaps]
            expected = [
                other for other, is_near in zip(living, near, strict=True) if is_near and other is not body
            ]
            assert neighbours.near(body) == expected
            found += len(expected)
            body.position = anywhere() if random.random() < 0.3 else body.position.along(body.velocity, DT)
            neighbours.moved(body)
    assert found > 1000
