"""Scenarios are named by the settings that set them apart, or as their author named them."""

import pytest

from paletti_sim.design.plan import Group, Variant, group_of_names
from paletti_sim.report.naming import Names
from paletti_sim.scenario.variants import cross_variants


def labels(**vary):
    scenarios = cross_variants([], vary)
    return list(map(Names([group_of_names(scenarios)], scenarios).label, scenarios))


@pytest.mark.parametrize(
    "vary",
    [
        {"rules": ["standard", "french", "rulebook"]},
        {"friction": [0.333333, 0.333366], "players": [2, 3]},
        {"players": [2], "seats": ["greedy", ["greedy", ":child"], [":child", "greedy"]]},
        {"floor_density_kg_m3": [500, 600], "points": [[3, 2, 1], [1, 1, 1]]},
        {"blue_outline": [[[r, r], [-r, r], [-r, -r], [r, -r]] for r in (78, 80)]},
    ],
)
def test_every_scenario_has_its_own_label_without_keys(vary):
    found = labels(**vary)
    assert len(set(found)) == len(found)
    assert not set("".join(found)) & set("=_[")


@pytest.mark.parametrize("own", ["house rules", "2 players", "lifting=none"])
def test_an_authors_name_is_kept_though_it_looks_like_one_of_ours(own):
    scenarios = cross_variants([], {"lifting": ["hand", "none"]})
    first, second = scenarios
    named = {"printed": first, own: second}.items()
    variants = [Variant(label=label, scenario=name, is_named=True) for label, name in named]
    assert Names([Group(variants=variants)], scenarios).label(second) == own


def test_a_variant_alone_in_its_question_is_named_as_among_the_others():
    vary = {"players": [2], "seats": ["tactician", ["tactician", ":child"]]}
    scenarios = cross_variants([], vary)
    alone = [Names([group_of_names([name])], scenarios).label(name) for name in scenarios]
    assert alone == labels(**vary)
