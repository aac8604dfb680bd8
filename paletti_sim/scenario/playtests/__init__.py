"""Logs of games played at a real table, read as people and spreadsheets save them."""

from paletti_sim.scenario.playtests.blank import template
from paletti_sim.scenario.playtests.log import Log, LoggedGame, read_log

__all__ = ["Log", "LoggedGame", "read_log", "template"]
