"""Playing until the answer is known: where each scenario starts, and its ceiling."""

from dataclasses import replace

from paletti_sim.design.plan import Plan
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.runs import looks_of
from paletti_sim.scorecard.asked import tables_in
from paletti_sim.studies.kinds import KINDS


def until_known(plan: Plan, most: int | None = None) -> Plan:
    """Let the scenarios of every question with a verdict to settle stop early.

    `most` caps the games of a table, in all its rotations.
    """
    games_an_index, described = dict[str, int](), dict[str, int]()
    for question in plan.agenda.questions:
        if (kind := KINDS[question.kind]).may_stop:
            games_an_index = dict.fromkeys(question.scenario_names, 1) | games_an_index
        if kind.first_looks > 1:
            described |= dict.fromkeys(question.scenario_names, kind.first_looks)
        for table in (table for own in tables_in(question).values() for table in own):
            for name in table.names:
                games_an_index[name] = plan.scenarios[name].rotations
    if not games_an_index:
        raise BadInputError("Nothing here has a verdict to stop at. Give --games a number.")
    counts, ceilings = {}, {}
    for name, games in games_an_index.items():
        counts[name], ceilings[name] = looks_of(plan.scenarios[name], games, most)
        counts[name] = min(counts[name] * described.get(name, 1), ceilings[name])
    return replace(plan, own_games=plan.own_games | counts, ceilings=ceilings)
