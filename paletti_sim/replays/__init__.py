"""Stored games played again: found, checked against their rows, and followed event by event."""
