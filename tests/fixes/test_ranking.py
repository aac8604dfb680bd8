"""Ranking, on made-up games with known answers."""

import pytest

from paletti_sim.design.plan import stored_study
from paletti_sim.questions.finding import Case
from paletti_sim.questions.fix import ask_fix
from paletti_sim.runner.run import Run
from tests.experiments.folders import find, templates
from tests.fixes.worlds import World, truth

UNFAIR = truth(0.2)


def test_candidates_and_the_baseline_are_ranked_by_the_gap_that_remains(tmp_path):
    world = World(tmp_path, {2: [UNFAIR, truth(0.3), truth(0), truth(0.1)]})
    ranking = world.ranking
    assert [row["seat_gap"]["value"] for row in ranking] == pytest.approx(
        [0, 0.1, 0.2, 0.3], abs=0.02
    )
    assert ranking[2]["scenario"] == ranking[2]["baseline"] == "players=2"
    assert [row["verdict"] for row in ranking] == ["fair", "unfair", "unfair", "unfair"]
    assert all(row["best_place"] == row["place"] == row["worst_place"] for row in ranking)
    assert world.finding.verdict == "Fix confirmed"
    assert world.finding.answer[0].facts["best"] == Case("players=2, points=[2,1,1]")


def test_places_that_the_intervals_cannot_tell_apart_are_said_to_be(tmp_path):
    world = World(tmp_path, {2: [UNFAIR, truth(0.1), truth(0.1)]})
    places = [(row["best_place"], row["worst_place"]) for row in world.ranking]
    assert places == [(1, 2), (1, 2), (3, 3)]
    assert world.finding.verdict == "Smaller gap"


@pytest.mark.parametrize("gap", [0, 0.1])
def test_the_luckiest_of_equal_candidates_is_seldom_called_a_fix(tmp_path, gap):
    def verdict(seed):
        run = Run(World(tmp_path / str(seed), {2: [truth(gap)] * 4}, 2000, seed).stored)
        return ask_fix(stored_study(run.manifest).questions[-1], run.estimates).verdict

    assert sum(verdict(seed) in ("Fix confirmed", "Smaller gap") for seed in range(30)) <= 3


@pytest.mark.parametrize(("gap", "verdict"), [(0.1, "No fix"), (0, "Already fair")])
def test_no_candidate_is_named_if_the_baseline_is_best(tmp_path, gap, verdict):
    world = World(tmp_path, {2: [truth(gap), UNFAIR, truth(0.3)]})
    assert (world.finding.verdict, world.ranking[0]["scenario"]) == (verdict, "players=2")
    assert world.finding.rules.scenario == "players=2"
    assert find(world.stored).shortfall is None


@pytest.mark.parametrize(
    ("price", "moves"),
    [
        ({"longer": 9}, {"minutes": 9}),
        ({"longer": -5}, {"minutes": -5}),
        ({"no_winner": 0.2}, {"no_winner": 0.15}),
        ({"no_winner": 0.7}, {"no_winner": 0.65}),
    ],
)
def test_a_candidate_is_ranked_with_its_price(tmp_path, price, moves):
    world = World(tmp_path, {2: [UNFAIR, truth(0, **price)]})
    best = world.ranking[0]
    effects = (each for each in best["side_effects"] if each["verdict"] == "matters")
    assert {e["metric"]: e["difference"] for e in effects} == pytest.approx(moves, rel=0.1)
    assert best["few_decided"] == (price.get("no_winner", 0) > 0.5)
    assert templates(world.finding.answer) == ["fix.fixed", *["fix.few"] * best["few_decided"]]


@pytest.mark.parametrize(
    ("four", "best", "verdict"),
    [
        ([truth(0), UNFAIR], "[1,1,1]", "Fix confirmed"),
        ([UNFAIR, truth(0)], "[2,1,1]", "Fix confirmed"),
        ([truth(0.1), UNFAIR], "[1,1,1]", "Partly fixed"),
    ],
)
def test_player_counts_are_ranked_apart(tmp_path, four, best, verdict):
    world = World(tmp_path, {2: [UNFAIR, truth(0), UNFAIR], 4: [UNFAIR, *four]})
    places = [(row["players"], row["place"]) for row in world.ranking]
    assert places == [(players, place) for players in (2, 4) for place in (1, 2, 3)]
    firsts = [row["scenario"] for row in world.ranking[::3]]
    assert firsts == ["players=2, points=[1,1,1]", f"players=4, points={best}"]
    assert world.finding.verdict == verdict


def test_the_fix_to_check_is_that_of_the_count_that_needs_one(tmp_path):
    finding = World(tmp_path, {2: [truth(0), UNFAIR], 4: [UNFAIR, truth(0)]}).finding
    assert templates(finding.answer) == ["fix.fixed", "fix.needless"]
    assert finding.rules == ("players=4, points=[1,1,1]", "players=4")


def test_a_candidate_that_nobody_wins_comes_last(tmp_path):
    world = World(tmp_path, {2: [UNFAIR, truth(0, no_winner=1)]}, 500)
    last = world.ranking[-1]
    assert (last["seat_gap"]["value"], last["few_decided"]) == (None, True)
    assert world.finding.rules.scenario == "players=2"
