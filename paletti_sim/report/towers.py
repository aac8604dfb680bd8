"""The verdict on a described tower, in words."""

from paletti_sim.engine.judge import FloorVerdict, Verdict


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
