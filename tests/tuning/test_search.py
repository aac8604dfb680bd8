import numpy as np
import pytest

from paletti_sim.methods.search import Generation, Schedule, Search, SearchSpace
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.policies import WEIGHTS
from paletti_sim.searches.tuning.best_reply import SCALES, searched_weights

SIZE, ROTATIONS = 22, 4
SPACE = SearchSpace(np.ones(SIZE), np.full(SIZE, -50.0), np.full(SIZE, 50.0))
PEAK = np.resize([3.0, -2.0, 0.0, 4.0, -1.0], SIZE)
# Some weights matter much, some little and some not at all.
STEEPNESS = np.resize([0.01, 0.004, 0.001, 0.0], SIZE)


def hill(points):
    offsets = points - PEAK
    ridge = 0.004 * (offsets[..., 0] - offsets[..., 1]) ** 2
    return 0.15 + 0.2 / (1 + offsets**2 @ STEEPNESS + ridge)


def climb(seed, *, games=2_000_000, space=SPACE, decided_share=0.9, done=()):
    schedule = Schedule.within(games, ROTATIONS)

    def play(number, points):
        luck = np.random.default_rng([seed, number, 1])
        decided = luck.binomial(schedule.units * ROTATIONS, decided_share, points.shape[:2])
        return np.stack([luck.binomial(decided, hill(points)), decided], axis=-1).astype(float)

    search, steps = Search(space, np.zeros(SIZE), schedule, seed), list(done)
    while len(steps) < schedule.steps:
        steps.append(search.next_step(steps, play))
    return steps


def test_the_search_climbs_most_of_a_noisy_hill():
    start, top = hill(np.zeros(SIZE)), hill(PEAK)
    assert hill(np.array(climb(0)[-1].centre)) - start > 0.8 * (top - start)


def test_no_point_leaves_the_limits():
    narrow = SearchSpace(SPACE.scales, np.zeros(SIZE), np.ones(SIZE))
    for step in climb(0, games=20_000, space=narrow):
        for points in (step.points, step.centre):
            assert np.min(points) >= 0
            assert np.max(points) <= 1


def test_the_search_stays_put_when_nobody_wins():
    assert not any(climb(0, games=20_000, decided_share=0)[-1].centre)


def test_a_search_taken_up_from_its_stored_steps_ends_alike():
    whole = climb(0, games=20_000)
    stored = [Generation.model_validate_json(step.model_dump_json()) for step in whole[:2]]
    assert climb(0, games=20_000, done=stored)[-1] == whole[-1]


@pytest.mark.parametrize("rotations", [2, 3, 4])
@pytest.mark.parametrize("games", [2_000, 20_000, 123_457, 2_000_000, 10**9])
def test_a_schedule_keeps_to_its_budget(games, rotations):
    schedule = Schedule.within(games, rotations)
    assert games / 2 < schedule.steps * schedule.games_a_step(rotations) <= games


def test_every_weight_has_a_scale_and_is_searched_at_some_table():
    table = build_scenario({"players": 3, "seats": "random", "first_holder_topples": "wins"})
    assert searched_weights(table) == WEIGHTS
    assert set(SCALES) == set(WEIGHTS)


def test_weights_that_cannot_matter_are_left_out():
    left_out = set(WEIGHTS) - set(searched_weights(build_scenario({"colour_choice": "random"})))
    assert left_out == {"whim", "topple", "duty", "interrupt", "draft_free", "draft_inner"}
