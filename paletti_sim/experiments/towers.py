"""Described towers, judged by the engine, and the verdicts in words."""

from dataclasses import asdict

from paletti_sim.engine.judge import FloorVerdict, Verdict, judge_tower
from paletti_sim.scenario.towers import DescribedTower


def judge(tower: DescribedTower) -> Verdict:
    return judge_tower(
        [asdict(floor) for floor in tower.floors], [asdict(pillar) for pillar in tower.pillars]
    )


def tower_sentence(index: int, verdict: Verdict) -> str:
    if verdict.stands:
        return f"Tower {index} stands, with a margin of {verdict.margin_mm:.2f} mm."
    causes = [
        f"floor {level} {'has no support' if floor.margin_mm is None else 'tips'}"
        for level, floor in enumerate(verdict.floors, start=1)
        if not floor.stands
    ]
    if not verdict.stacks_stand:
        causes.append("a stack on the top floor topples")
    return f"Tower {index} falls: {', '.join(causes)}."


def floor_phrase(floor: FloorVerdict) -> str:
    if floor.margin_mm is None:
        return "no support"
    return f"{'stands' if floor.stands else 'tips'}, margin {floor.margin_mm:.2f} mm"
