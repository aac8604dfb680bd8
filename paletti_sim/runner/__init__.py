"""Plays a manifest's games in chunks, on threads, into a results folder."""
