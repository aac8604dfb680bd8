"""The `paletti` command. Each command imports what it needs as it runs, so help comes at once."""

from paletti_sim.cli.group import main

__all__ = ["main"]
