"""A study's short answer on skill, strategy and luck."""

from collections.abc import Sequence

from paletti_sim.experiments.content import Answer
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.strategy.skills import Skills, skills_of
from paletti_sim.experiments.strategy.worth import (
    worth_chart,
    worth_headline,
    worth_method,
    worth_tables,
    worth_tag,
)
from paletti_sim.experiments.wording import level, quoted
from paletti_sim.scenario.seats import show_seat
from paletti_sim.stats.intervals import Estimate

_MORE = "For every policy against every other, and for cheap tricks, run 'paletti tournament'."


def answer_skill(question: Question, evidence: Evidence) -> Answer:
    counts = skills_of(question, evidence)
    return Answer(
        question=question.title,
        tag=worth_tag(counts),
        headline=worth_headline(counts),
        paragraphs=(*_luck(counts), worth_method(counts[-1]), _MORE),
        charts=(worth_chart(question, evidence, counts),),
        tables=worth_tables(counts),
    )


def _luck(counts: Sequence[Skills]) -> list[str]:
    skills = counts[-1]
    shares = {seat: each.share for seat, each in skills.contenders.items() if each.share}
    if len(shares) < 2:
        return []
    weakest, *_, strongest = sorted(shares, key=lambda seat: shares[seat].value)
    won = shares[strongest]
    lost = Estimate(1 - won.value, 1 - won.high, 1 - won.low)
    return [
        "Luck shows in how often the best player loses and the worst wins. "
        f"With {skills.label}, the player who did best, "
        f"{quoted(show_seat(strongest))}, loses {level(lost)} of decided games. The one who did "
        f"worst, {quoted(show_seat(weakest))}, wins {level(shares[weakest])}."
    ]
