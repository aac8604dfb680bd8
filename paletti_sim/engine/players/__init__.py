"""The players: what their hands do, what their eyes see and what their policies choose."""
