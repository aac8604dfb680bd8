"""The handicaps of a child and of the adults who play with one."""

from pathlib import Path

import pytest

from paletti_sim.questions.dividers import dividers_of
from paletti_sim.report.rulebook import rulebook_sentences
from paletti_sim.runner.screening import draw_worlds
from paletti_sim.scenario.handicaps import Handicap
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.worlds import without_idle_factors
from paletti_sim.scorecard.tables import family_handicaps, family_table
from paletti_sim.searches.check.trimming import _changes, _without
from paletti_sim.store.manifest import Manifest
from tests.scorecard.plans import scenarios_of

STEADIED, WEAK = Handicap(steadied=True), Handicap(weak_hand=True)
BOTH = {"child": STEADIED, "adult": WEAK}


def family(**handicaps):
    return family_table(Scenario(), handicaps)


@pytest.mark.parametrize(
    ("layer", "counts"),
    [
        ({"handicaps.adult.weak_hand": True}, {2, 3, 4}),
        ({"with_players": {"3": {"handicaps": {"adult": {"weak_hand": True}}}}}, {3}),
        ({"players": 2, "seats": "greedy::x,greedy:child", "handicaps.x.weak_hand": True}, {2}),
    ],
)
def test_each_adult_has_the_handicap_at_a_family_table_and_at_no_other(layer, counts):
    scenarios = scenarios_of(layer)
    changed = [each for name, each in scenarios.items() if name.startswith("rulebook")]
    assert sorted(table.players for table in changed) == sorted([*counts] * 3)
    for table in changed:
        assert table.seats[0].hands == "child"
        assert table.handicaps_by_seat(0) == [Handicap(), *[WEAK] * (table.players - 1)]


def test_a_handicap_that_changes_nothing_plans_the_same_tables():
    layer = {"handicaps.child.bonus": 1}
    assert scenarios_of(layer | {"handicaps.adult.weak_hand": False}) == scenarios_of(layer)


@pytest.mark.parametrize(("old", "new"), [({}, BOTH), (BOTH, {})])
def test_the_childs_and_the_adults_handicaps_are_left_out_one_at_a_time(old, new):
    printed, own = family(**old), family(**new)
    rests = [family_handicaps(_without(key, printed, own)) for key in _changes(printed, own)]
    assert rests == [{"adult": WEAK}, {"child": STEADIED}][:: 1 if new else -1]


def test_every_handicap_has_its_own_sentence_for_each_holder_and_each_way():
    told, plain = [], family()
    for key, value in Handicap():
        own = Handicap(**{key: type(value)(1)})
        named = Scenario(handicaps={"none": Handicap(), "x": own})
        seats = (named.seats[0].model_copy(update={"handicap": "x"}), *named.seats[1:])
        pairs = [(plain, family(child=own)), (plain, family(adult=own))]
        pairs.append((Scenario(), named.model_copy(update={"seats": seats})))
        told += [rulebook_sentences(pair[::way]) for pair in pairs for way in (1, -1)]
    assert {len(each) for each in told} == {1}
    assert len(set(told)) == len(told)


def test_a_guess_about_a_handicap_is_blamed_only_where_somebody_has_it():
    worlds = draw_worlds([Scenario()], ())
    figure = [worlds.world(n + 1).settings["effort.weak_hand"] for n in range(worlds.count)]

    def blamed(table):
        return {each.key for each in dividers_of(without_idle_factors(worlds, [table]), figure)}

    assert "effort.weak_hand" in blamed(family(adult=WEAK)) - blamed(family(child=STEADIED))


@pytest.mark.usefixtures("quickly")
def test_only_families_practise_a_new_handicap_and_a_folder_takes_more_rulebooks(paletti):
    Path("one.toml").write_text("[handicaps.adult]\nweak_hand = true")
    Path("two.toml").write_text("[handicaps.child]\nbonus = 1")
    for files in ("one.toml two.toml", "one.toml"):
        assert not paletti.json(f"check {files} --players 2 --games 128 --out c")["partial"]
    twins = [s for n, s in Manifest.read(Path("c")).scenarios.items() if n.endswith("adapted")]
    assert [family_handicaps(each) for each in twins] == [{}, {"adult": WEAK}]
    assert all(each.is_mixed for each in twins)
    assert not set(twins[0].nets) & set(twins[1].nets)


@pytest.mark.usefixtures("quickly")
def test_rulebooks_that_differ_in_a_handicap_share_the_adults_practice(paletti):
    rule = '[custom_rules.first-up]\nwhen = "floor"\nthen = "extra-turn"\n[handicaps.child]\n'
    cells = []
    for key in ("steadied", "second_try"):
        Path("mine.toml").write_text(f"{rule}{key} = true")
        found = paletti.json("check mine.toml --players 2 --games 128 --out c")
        cells.append([cell["value"] for cell in found["cells"] if cell["table"] == "adults"])
    assert cells[0] == cells[1]
