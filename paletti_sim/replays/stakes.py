"""What can decide a game under its way to win, so that a replay tells nothing else."""

from paletti_sim.scenario.custom_rules import WITH_AN_AMOUNT, CustomRule, Fact, Then
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.rules import WinRule

_OF_THE_MARKER = (Fact.SCORE, Fact.HOLDER_SCORE, Fact.HOLDS_MARKER, Fact.IS_PREVIOUS_HOLDER)


def marker_matters(table: Scenario) -> bool:
    """The scores on a floor matter with it. A custom rule may read either, however one wins."""
    return table.rules.win_rule is WinRule.MARKER or not table.facts_read.isdisjoint(_OF_THE_MARKER)


def points_matter(table: Scenario) -> bool:
    return table.rules.win_rule is WinRule.MOST_POINTS or marker_matters(table)


def rule_matters(rule: CustomRule, table: Scenario) -> bool:
    if rule.then in (Then.TAKE_MARKER, Then.LOSE_MARKER):
        return marker_matters(table)
    return rule.then not in WITH_AN_AMOUNT or points_matter(table)


def setting_matters(name: str, table: Scenario) -> bool:
    if name in ("marker_from", "marker_ties", "wins_ties"):
        return marker_matters(table)
    if name == "points":
        return points_matter(table) or Fact.POINTS in table.facts_read
    return name not in ("bonus", "pillar_bonus", "seat_bonus") or points_matter(table)
