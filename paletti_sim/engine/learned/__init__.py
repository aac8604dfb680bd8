"""Learned players: what a net sees, how it chooses, and the gradient of a game that it played."""
