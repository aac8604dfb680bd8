"""The plan of a search for rules: the tables as they are given. The finalists' follow the race."""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.design.plan import Plan, StudySpec, group_of_names
from paletti_sim.judge.goals import read_aims
from paletti_sim.report import titles
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layers import Layers
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.runs import BALANCE_GAMES, DEFAULT_MARGIN_PERCENT, MIXED_MARGIN_PERCENT
from paletti_sim.scenario.weights import SHIPPED, shipped
from paletti_sim.scorecard.asked import details_of
from paletti_sim.searches.balance.changes import (
    HANDICAP_KEYS,
    changed,
    idle_under,
    keys_among,
    single_changes,
)
from paletti_sim.searches.balance.tables import AS_GIVEN, METHOD_VERSION, RaceRecipe, can_be_learned
from paletti_sim.studies.check_plan import RULEBOOK, plan_check
from paletti_sim.studies.command_plans import ask
from paletti_sim.studies.rulebooks import read_rulebooks
from paletti_sim.studies.stopping import until_known


def plan_balance(
    layers: Layers,
    games: int | None,
    among: Sequence[str] | None,
    most_changes: int,
    margin_percent: float | None,
    aims: tuple[Sequence[str], Sequence[str]],
    *,
    is_whole: bool,
) -> Plan:
    """`aims` are the goals as typed, and those to ignore. Without `games`, it may stop early."""
    if is_whole:
        check = plan_check(read_rulebooks({RULEBOOK: layers}, is_start=True), *aims)
        check = replace(until_known(check, games), added=())
        question, *others = check.agenda.questions
        tables = [check.scenarios[group.variants[-1].scenario] for group in question.groups]
        keys, margin = keys_among(among, *tables), margin_percent or DEFAULT_MARGIN_PERCENT
    else:
        given = build_scenario(*layers)
        if given.playouts:
            raise BadInputError("A player who looks ahead is too slow for a search. Seat another.")
        tables = [table := given.model_copy(update={"rotate": given.is_mixed})]
        idle = () if among else ("seat_bonus",) if table.is_mixed else HANDICAP_KEYS
        keys = [key for key in keys_among(among, table) if key not in idle]
        margin = margin_percent or (
            MIXED_MARGIN_PERCENT if table.rotate else DEFAULT_MARGIN_PERCENT
        )
    _refuse_if_idle(keys, tables)
    recipe = RaceRecipe(
        method=METHOD_VERSION,
        games=games or BALANCE_GAMES,
        is_auto=not games,
        keys=tuple(keys),
        most_changes=most_changes,
        margin_percent=margin,
        learned={name: shipped(name).id for name in SHIPPED if can_be_learned(tables[0])},
    )
    # Goals decide who the finalists are, so other goals make another run.
    wishes = {"goals": list(aims[0]), "ignore": list(aims[1])}
    stored = recipe.model_copy(update=wishes).model_dump(mode="json", exclude_defaults=True)
    if is_whole:
        asked = question.model_copy(update={"kind": "balance", "title": titles.BEST_RULEBOOK})
        agenda = StudySpec(title=titles.NEXT_RULEBOOK, questions=(asked, *others))
        return replace(check, agenda=agenda, recipe=stored)

    scenarios, own = recipe.trial(AS_GIVEN, table), read_aims(*aims, [table.players])
    counts = {n: recipe.indices(each, is_own=n == AS_GIVEN) for n, each in scenarios.items()}
    question = ask("balance", group_of_names(scenarios), **details_of({}, own))
    return Plan(
        scenarios,
        StudySpec(title=titles.of_balance(table.players), questions=(question,)),
        games=recipe.games,
        margin_percent=margin,
        own_games=counts,
        ceilings={n: recipe.ceiling(count) for n, count in counts.items() if recipe.is_auto},
        recipe=stored,
    )


def _refuse_if_idle(keys: Sequence[str], tables: Sequence[Scenario]) -> None:
    helps = ((table, seat) for table in tables for seat in dict.fromkeys(table.seats))
    if not any(changed(t, [c], seat) for t, seat in helps for c in single_changes(t, keys, seat)):
        causes = dict.fromkeys(filter(None, (idle_under(key, tables[0].rules) for key in keys)))
        raise BadInputError(
            f"There is nothing to try: {' or '.join(keys)} does nothing under "
            f"{' and '.join(causes) or 'these rules'}. Name other keys with --among."
        )
