"""Going on with a results folder as it began."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from paletti_sim import __version__
from paletti_sim.design.plan import Plan, stored_study
from paletti_sim.engine.version import MODEL_VERSION
from paletti_sim.scenario.building import BUILT_IN
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import SHIPPED
from paletti_sim.store.alterations import checked_manifest
from paletti_sim.store.identity import is_same
from paletti_sim.store.manifest import Manifest


def held_in(folder: Path | None) -> Manifest | None:
    with suppress(BadInputError):  # Whatever is wrong with a folder is named when it is claimed.
        return Manifest.read(folder) if folder else None
    return None


def stored_plan(folder: Path, plan: Plan, command: str, *, keeps_games: bool) -> Plan | None:
    """Give the plan that an earlier version stored for this very command, if today's is larger.

    `command` lacks its figures. A file that it names may have changed since, so the folder's
    scenarios must all be among today's, and questions that the user wrote are never replaced.
    """
    held = held_in(folder)
    if held is None or plan.is_from_file or list(held.planned) == list(plan.scenarios):
        return None
    is_earlier = held.versions.get("paletti-sim") != __version__
    is_playable = held.model_version == MODEL_VERSION and not held.has_early_nets
    is_own = held.command.startswith((f"{command} --games ", f"{command} --precision "))
    if not (is_earlier and is_playable and is_own and held.recipe.items() <= plan.recipe.items()):
        return None
    agenda, todays = stored_study(held), plan.scenarios.values()
    is_part = all(any(_is_still(old, new) for new in todays) for old in held.planned.values())
    if agenda is None or not is_part or checked_manifest(folder)[1]:
        return None
    own = {name: batch.games for name, batch in held.apart.items() if name in held.planned}
    return replace(
        plan,
        scenarios=held.planned,
        agenda=agenda,
        recipe=held.recipe,
        games=held.games,
        ceilings={},
        own_games=own if keeps_games else {n: plan.own_games.get(n, own[n]) for n in own},
    )


def _is_still(old: Scenario, new: Scenario) -> bool:
    """Whether they are the same, and the user has since defined no players of their own."""
    return is_same(old, new) and all(
        getattr(new, section).keys() <= {*getattr(old, section), *names, *SHIPPED}
        for section, names in BUILT_IN.items()
    )
