"""Logs of games played at a real table, read as people and spreadsheets save them."""

from paletti_sim.playtests.blank_log import template
from paletti_sim.playtests.log import Log, LoggedGame, read_log

__all__ = ["Log", "LoggedGame", "read_log", "template"]
