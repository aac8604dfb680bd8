"""Whether one change serves every group, such as every number of players.

The ranking's intervals hold together, so what they say of a change holds though it was picked.
"""

import math

from paletti_sim.experiments.fixes.ranking import Entry, Ranking
from paletti_sim.experiments.wording import quoted
from paletti_sim.stats.verdicts import Fairness


def one_for_all(rankings: list[Ranking]) -> str:
    cases = "both cases" if len(rankings) == 2 else f"all {len(rankings)} cases"
    if all(_is_fair(ranking.baseline) for ranking in rankings):
        return f"The baseline is fair in {cases}."
    changes = sorted(_changes(rankings), key=lambda own: (_drawbacks(own) > 0, _worst(own)))
    if not changes:
        return f"No change was tried in {cases}."
    changes = [own for own in changes if not any(e.trial and e.trial.decides_few for e in own)]
    if fair := next((own for own in changes if all(map(_is_fair, own))), None):
        return f"One change serves {cases}: {_name(fair)} is fair in each{_price(fair)}."
    if all(any(entry.seats.verdict is Fairness.UNFAIR for entry in own) for own in changes):
        verdict = f"No one change serves {cases}."
    else:
        verdict = f"Whether one change serves {cases} is undecided."
    if helpful := next((own for own in changes if all(map(_helps, own))), None):
        verdict += f" {_name(helpful)} is fair or narrows the gap in each{_price(helpful)}."
    return verdict


def _changes(rankings: list[Ranking]) -> list[list[Entry]]:
    """Each candidate that all the rankings have, with its entry in each."""
    found = [{e.variant.label: e for e in ranking.entries if e.trial} for ranking in rankings]
    everywhere = [label for label in found[0] if all(label in own for own in found)]
    return [[own[label] for own in found] for label in everywhere]


def _is_fair(entry: Entry) -> bool:
    return entry.seats.verdict is Fairness.FAIR


def _helps(entry: Entry) -> bool:
    return _is_fair(entry) or (entry.trial is not None and entry.trial.is_smaller)


def _worst(own: list[Entry]) -> float:
    """In margins, since a point is worth more among more players."""
    return max(e.seats.gap.value / e.seats.margin if e.seats.gap else math.inf for e in own)


def _drawbacks(own: list[Entry]) -> int:
    return sum(entry.trial is not None and entry.trial.has_drawback for entry in own)


def _name(own: list[Entry]) -> str:
    return quoted(own[0].variant.label)


def _price(own: list[Entry]) -> str:
    count = _drawbacks(own)
    return f", but has a drawback in {count} of them" if count else ""
