"""The engine's verdicts beside the outside ones, and the targets that they must meet."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from paletti_sim.engine.judge import Verdict, judge_described
from paletti_sim.scenario.towers import checked_tower
from validation.bodies import Tower
from validation.force_balance import stands_by_force_balance
from validation.margins import has_partly_covered_pillar, true_margins

NEAR_EDGE_MM = 5
CLEAR_OF_EDGE_MM = 2
MARGIN_TOLERANCE_MM = 0.01
FORCE_BALANCE_AGREEMENT = 0.99
MUJOCO_AGREEMENT = 0.97


@dataclass(frozen=True)
class Case:
    tower: Tower
    engine: Verdict
    true_margins: list[float | None]
    balances: bool

    @property
    def distance_from_edge(self) -> float:
        """The size of the tower's true margin."""
        return abs(min(-math.inf if margin is None else margin for margin in self.true_margins))

    @property
    def is_near_edge(self) -> bool:
        return self.distance_from_edge <= NEAR_EDGE_MM

    @property
    def margin_error(self) -> float:
        """The largest on any floor."""
        pairs = zip(self.engine.floors, self.true_margins, strict=True)
        return max(_error(floor.margin_mm, true) for floor, true in pairs)


@dataclass(frozen=True)
class Check:
    subject: str
    result: str
    target: str
    is_met: bool


def engine_verdict(tower: Tower) -> Verdict:
    """By the same route as `paletti tower`."""
    return judge_described(checked_tower(tower))


def examine(tower: Tower) -> Case:
    return Case(tower, engine_verdict(tower), true_margins(tower), stands_by_force_balance(tower))


def examine_until(towers: Iterable[Tower], *, in_all: int, near_edge: int) -> list[Case]:
    """Every tower drawn is kept, so that the sample stays unselected."""
    cases: list[Case] = []
    near = 0
    for tower in towers:
        cases.append(examine(tower))
        near += cases[-1].is_near_edge
        if len(cases) >= in_all and near >= near_edge:
            break
    return cases


def force_balance_checks(cases: Sequence[Case]) -> list[Check]:
    clear = [case for case in cases if case.distance_from_edge > CLEAR_OF_EDGE_MM]
    return [
        _agreement(
            "Force balance, all towers",
            [case.engine.stands == case.balances for case in cases],
            FORCE_BALANCE_AGREEMENT,
        ),
        _agreement(
            f"Force balance, true margin over {CLEAR_OF_EDGE_MM} mm from zero",
            [case.engine.stands == case.balances for case in clear],
            1,
        ),
    ]


def margin_checks(cases: Sequence[Case]) -> list[Check]:
    whole = [case for case in cases if not has_partly_covered_pillar(case.tower)]
    return [
        _margins("Margins, every pillar wholly covered or wholly free", whole),
        _margins("Margins, all towers", cases),
    ]


def mujoco_check(cases: Sequence[Case], stayed_up: Sequence[bool]) -> Check:
    agreements = [case.engine.stands == up for case, up in zip(cases, stayed_up, strict=True)]
    return _agreement("MuJoCo", agreements, MUJOCO_AGREEMENT)


def _agreement(subject: str, agreements: list[bool], least: float) -> Check:
    share = sum(agreements) / len(agreements) if agreements else math.nan
    result = f"{sum(agreements):,} of {len(agreements):,} verdicts agree ({share:.2%})"
    return Check(subject, result, "all" if least == 1 else f"at least {least:.0%}", share >= least)


def _margins(subject: str, cases: Sequence[Case]) -> Check:
    worst = max((case.margin_error for case in cases), default=math.nan)
    result = f"largest error {worst:.5f} mm in {len(cases):,} towers"
    return Check(subject, result, f"within {MARGIN_TOLERANCE_MM} mm", worst <= MARGIN_TOLERANCE_MM)


def _error(margin: float | None, true: float | None) -> float:
    if margin is None or true is None:
        return 0.0 if margin is true else math.inf
    return abs(margin - true)
