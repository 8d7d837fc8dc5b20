"""The navigation graph: where a player can go on a map, found by simulating the real movement code.

`build` runs the steps in order: `sampler` flood-fills the map with sample nodes, `reachability` finds what a
player can get to, and `simplifier` reduces the samples to waypoints. `store` caches the result.
"""
