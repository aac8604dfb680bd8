"""Teaching a net to play. `search` plays a training, and `experiment` reads it."""
