"""The rules: set-up, turns, the marker and the end."""
