"""Ranking and confirming, on made-up games with known answers."""

import numpy as np
import pytest

from paletti_sim.experiments import fixes
from paletti_sim.runner.run import Job
from tests.experiments.folders import find
from tests.fixes.worlds import World, truth

UNFAIR = truth(0.2)


def test_candidates_and_the_baseline_are_ranked_by_the_gap_that_remains(tmp_path):
    world = World(tmp_path, {2: [UNFAIR, truth(0.3), truth(0), truth(0.1)]}).confirm()
    ranking = world.summary["ranking"]
    assert [row["seat_gap"]["value"] for row in ranking] == pytest.approx(
        [0, 0.1, 0.2, 0.3], abs=0.02
    )
    assert ranking[2]["scenario"] == ranking[2]["baseline"] == "players=2"
    assert [row["verdict"] for row in ranking] == ["fair", "unfair", "unfair", "unfair"]
    assert all(row["best_place"] == row["place"] == row["worst_place"] for row in ranking)
    assert world.outcomes == [("[2,1,1]", "confirmed fair")]
    assert world.answer.verdict == "Fix confirmed"
    assert "cannot tell" not in world.answer.headline


def test_places_that_the_intervals_cannot_tell_apart_are_said_to_be(tmp_path):
    world = World(tmp_path, {2: [UNFAIR, truth(0.1), truth(0.1)]}).confirm()
    places = [(row["best_place"], row["worst_place"]) for row in world.summary["ranking"]]
    assert places == [(1, 2), (1, 2), (3, 3)]
    assert "cannot tell it from" in world.answer.headline
    assert "a smaller gap, but is not fair" in world.answer.headline
    assert [outcome for _, outcome in world.outcomes] == ["confirmed smaller"]


def test_fresh_games_that_settle_a_doubt_leave_one_conclusion(tmp_path):
    world = World(tmp_path, {2: [truth(0.2, at_first=0.02), truth(0, at_first=0.005)]}).confirm()
    assert world.summary["ranking"][0]["worst_place"] == 2
    assert "cannot tell" not in world.answer.headline
    assert world.answer.advice.trust.confidence == "firm"


def test_a_lucky_candidate_is_not_confirmed_and_the_headline_quotes_its_fresh_gap(tmp_path):
    world = World(tmp_path, {2: [UNFAIR, truth(0.25, at_first=0)]}).confirm()
    (fresh,) = world.summary["confirmations"]
    assert fresh["outcome"] == "not confirmed"
    assert fresh["seat_gap"]["value"] == pytest.approx(0.25, abs=0.02)
    assert (
        f"its gap is {100 * fresh['seat_gap']['value']:.1f} percentage points"
        in world.answer.headline
    )
    assert {batch.seed for _, batch in world.jobs} == set(fresh["seeds"]) != {world.seed}


@pytest.mark.parametrize("gap", [0, 0.1])
def test_equal_candidates_are_seldom_confirmed(tmp_path, gap):
    worlds = (World(tmp_path / str(n), {2: [truth(gap)] * 4}, 2000, seed=n) for n in range(30))
    outcomes = [outcome for world in worlds for _, outcome in world.confirm().outcomes]
    assert len(outcomes) > 12
    assert len(outcomes) - outcomes.count("not confirmed") <= 3


def test_nothing_is_played_again_if_the_baseline_is_best(tmp_path):
    world = World(tmp_path, {2: [truth(0.1), UNFAIR, truth(0.3)]}).confirm()
    assert world.jobs == world.outcomes == []
    assert (world.answer.verdict, world.answer.advice.text) == (
        "No fix",
        "No candidate mends the seats",
    )
    assert find(world.stored).shortfall is None


@pytest.mark.parametrize(
    ("price", "said"),
    [({"longer": 5}, "minutes a game, up"), ({"longer": -5}, "minutes a game, down"),
     ({"no_winner": 0.2}, "winnerless games, up"), ({"no_winner": 0.7}, "no real fix")],
)  # fmt: skip
def test_the_best_without_a_drawback_is_confirmed_too(tmp_path, price, said):
    world = World(tmp_path, {2: [UNFAIR, truth(0, **price), truth(0.1)]}).confirm()
    assert world.outcomes == [("[1,1,1]", "confirmed fair"), ("[2,1,1]", "confirmed smaller")]
    assert said in world.answer.headline
    assert world.summary["ranking"][0]["few_decided"] == (said == "no real fix")
    assert world.answer.verdict == "Smaller gap"
    assert world.answer.advice.text == "Print “pillar points 2/1/1”: it helps a little"
    assert len(world.jobs) == 3


@pytest.mark.parametrize("counts", [[2], [2, 4]])
def test_fewer_unwon_games_are_reported_and_are_no_drawback(tmp_path, counts):
    truths = [truth(0.2, no_winner=0.3), truth(0), truth(0.1, no_winner=0.3)]
    world = World(tmp_path, dict.fromkeys(counts, truths)).confirm()
    assert world.outcomes == [("[1,1,1]", "confirmed fair")] * len(counts)
    assert world.answer.verdict == "Fix confirmed"
    assert "a welcome side effect" in world.answer.headline + world.answer.reason
    assert "drawback" not in world.answer.headline


def test_a_welcome_side_effect_does_not_excuse_a_change_of_length(tmp_path):
    world = World(tmp_path, {2: [truth(0.2, no_winner=0.3), truth(0, longer=5)]}).confirm()
    assert world.answer.verdict == "Drawbacks"
    assert "welcome side effect" in world.answer.headline
    assert "a drawback: 29.8 minutes a game, up" in world.answer.headline
    assert world.answer.advice.text.endswith("only if you accept its drawback")


@pytest.mark.parametrize(("before", "after", "said"), [(0, 0.2, "more"), (0.2, 0, "fewer")])
def test_the_table_says_which_way_a_side_effect_goes(tmp_path, before, after, said):
    world = World(tmp_path, {2: [truth(0.3, no_winner=before), truth(0, no_winner=after)]})
    assert f"{said} unwon" in world.confirm().answer.tables[0].rows[0]


@pytest.mark.parametrize(
    ("two", "four", "said"),
    [
        (
            [truth(0), UNFAIR],
            [truth(0), UNFAIR],
            "One change serves both cases: “pillar points 1/1/1”",
        ),
        ([truth(0), UNFAIR], [UNFAIR, truth(0)], "No one change serves both cases. A fix"),
        (
            [truth(0.1), UNFAIR],
            [truth(0), UNFAIR],
            "“pillar points 1/1/1” is fair or narrows the gap",
        ),
        ([truth(0, no_winner=0.6), UNFAIR], [truth(0), UNFAIR], "No one change serves"),
    ],
)
def test_player_counts_are_ranked_apart_and_then_set_side_by_side(tmp_path, two, four, said):
    world = World(tmp_path, {2: [UNFAIR, *two], 4: [UNFAIR, *four]}).confirm()
    assert said in world.answer.headline
    places = [(row["players"], row["place"]) for row in world.summary["ranking"]]
    assert places == [(players, place) for players in (2, 4) for place in (1, 2, 3)]


def test_a_candidate_that_nobody_wins_comes_last(tmp_path):
    world = World(tmp_path, {2: [UNFAIR, truth(0, no_winner=1)]}, 500).confirm()
    last = world.summary["ranking"][-1]
    assert (last["seat_gap"]["value"], last["few_decided"], world.jobs) == (None, True, [])
    assert "no candidate ranks above" in world.answer.headline.lower()


def test_a_confirmation_in_batches_adds_them_up_and_resumes(tmp_path, monkeypatch):
    monkeypatch.setattr(fixes, "BATCH_GAMES", 2000)
    world = World(tmp_path, {2: [UNFAIR, truth(0.1)]}, 5000).confirm()
    whole, jobs = world.summary, [job for job in world.jobs if "points" in job[0]]
    assert [batch.games for _, batch in jobs] == [2000, 2000, 1000]
    winners = np.concatenate([*world.trials(Job(world.scenarios[n], b) for n, b in jobs)])["winner"]
    share = np.sum(winners == 1) / np.isin(winners, (1, 2)).sum()
    assert whole["confirmations"][0]["seat_gap"]["value"] == pytest.approx(share - 0.5)

    next(tmp_path.glob("ledger/fix/*")).unlink()
    assert "not played yet" in world.answer.headline
    assert find(world.stored).shortfall.is_partial
    world.jobs.clear()
    assert world.confirm().summary == whole
    assert len(world.jobs) == 2
