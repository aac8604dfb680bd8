"""What the engine is built on: compilation, records, sets and vectors. Nothing about the game."""
