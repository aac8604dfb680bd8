"""What the engine is built on: compilation, records, sets and vectors. Nothing about the game."""

from paletti_sim.engine.machine import lowering

lowering.register()
