"""Towers whose margins can be worked out by hand."""

import math

import pytest

from paletti_sim.engine.judge import judge_tower


def slab(mass=40, x=0):
    return {"outline": [[x - 60, -40], [x + 60, -40], [x + 60, 40], [x - 60, 40]], "mass": mass}


def pillar(x, y, level=0, radius=5, mass=4, on=None):
    return {"level": level, "x": x, "y": y, "radius": radius, "mass": mass, "on": on}


@pytest.mark.parametrize(
    ("pillars", "margin"),
    [
        ([pillar(-30, 0), pillar(30, 0)], 5),
        ([pillar(-30, 7), pillar(30, 7)], -2),
        ([pillar(3, 0)], 2),
        ([pillar(20, 0), pillar(50, 0)], -15),
        ([pillar(20, 0, radius=11), pillar(38, 0)], -9),
        ([pillar(-40, 1), pillar(-20, 1), pillar(20, 1), pillar(40, 1)], 4),
        ([pillar(-30, -20), pillar(30, -20), pillar(30, 20), pillar(-30, 20)], 25),
    ],
)
def test_the_margin_is_the_distance_to_the_hull_of_the_pillars(pillars, margin):
    verdict = judge_tower([slab()], pillars)
    assert verdict.margin_mm == pytest.approx(margin)
    assert verdict.stands == (margin > 0)


def test_slivers_under_the_edge_carry_the_floor_along_their_whole_length():
    slivers = [pillar(x, 4, radius=11) for x in (-70, 70)]
    verdict = judge_tower([slab()], slivers)
    assert verdict.stands
    assert verdict.margin_mm == pytest.approx(math.sqrt(11**2 - 10**2) - 4)


def test_a_floor_with_no_support_has_no_margin():
    verdict = judge_tower([slab()], [pillar(80, 0)])
    assert (verdict.stands, verdict.margin_mm) == (False, None)


def test_a_floor_carries_all_that_stands_above_it():
    feet = [pillar(-10, 0, radius=8), pillar(10, 0, radius=8)]
    load = [pillar(50, 0, level=1, radius=8, mass=1e-9)]
    assert judge_tower([slab(), slab(mass=10, x=50)], feet + load).stands
    assert not judge_tower([slab(), slab(mass=30, x=50)], feet + load).stands


@pytest.mark.parametrize(("step", "stands"), [(3, True), (4, False)])
def test_each_joint_of_a_stack_carries_all_above_it(step, stands):
    feet = [pillar(-30, 0, radius=11), pillar(30, 0, radius=11)]
    stack = [pillar(step * tier, 0, level=1, on=tier + 1 if tier else None) for tier in range(3)]
    verdict = judge_tower([slab()], feet + stack)
    assert verdict.floors[0].stands
    assert verdict.stands == stands
