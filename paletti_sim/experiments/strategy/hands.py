"""Do hands or choices win, and can a child compete?"""

from collections.abc import Sequence

from paletti_sim.experiments.content import Answer, Cell, Table
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Question
from paletti_sim.experiments.strategy.phrases import by_count
from paletti_sim.experiments.strategy.skills import Skills, skills_of
from paletti_sim.experiments.strategy.worth import (
    worth_chart,
    worth_headline,
    worth_method,
    worth_tables,
    worth_tag,
)
from paletti_sim.experiments.wording import change, level, quoted, sentence
from paletti_sim.stats.verdicts import Effect, judge_effect


def answer_hands(question: Question, evidence: Evidence) -> Answer:
    counts = skills_of(question, evidence)
    gains, lone_players = worth_tables(counts)
    paragraphs = [
        worth_method(counts[-1]),
        sentence(by_count((skills.label, _help_for_child(skills)) for skills in counts)),
    ]
    tables = [gains]
    # With two players, the only adult sits both after the child and before.
    if larger := [skills for skills in counts if skills.players > 2]:
        paragraphs.append(sentence(by_count((each.label, _next_seat(each)) for each in larger)))
        tables.append(_position_table(larger))
    return Answer(
        question=question.title,
        tag=worth_tag(counts),
        headline=worth_headline(counts),
        paragraphs=tuple(paragraphs),
        charts=(worth_chart(question, evidence, counts),),
        tables=(*tables, _child_table(counts), lone_players),
    )


def _help_for_child(skills: Skills) -> str:
    gains, usual = skills.child_gains, quoted(skills.usual.policy)
    helpful = {name: gain for name, gain in gains.items() if gain and gain.low > skills.margin}
    if helpful:
        best = max(helpful, key=lambda name: helpful[name].value)
        return f"a child gains {change(helpful[best])} by playing {quoted(best)}, not {usual}"
    if gains and all(gain and gain.high < skills.margin for gain in gains.values()):
        return f"no policy serves a child better than {usual} by more than the margin"
    return f"whether any policy serves a child better than {usual} is undecided"


def _next_seat(skills: Skills) -> str:
    gain = skills.next_seat_gain
    effect = judge_effect(gain, skills.margin)
    if gain is None:
        return "whether sitting just after the child helps is undecided"
    if effect is Effect.MATTERS:
        verb = "helps" if gain.value > 0 else "hurts"
        return f"sitting just after the child {verb}: {change(gain)} against the other adults"
    if effect is Effect.NEGLIGIBLE:
        return f"sitting just after the child makes no difference that matters: {change(gain)}"
    return f"whether sitting just after the child matters is undecided: {change(gain)}"


def _position_table(counts: Sequence[Skills]) -> Table:
    places = ("First", "Second", "Third")[: max(each.players for each in counts) - 1]
    rows: tuple[tuple[Cell, ...], ...] = tuple(
        (
            skills.label,
            *map(level, [*skills.after_child, *[None] * len(places)][: len(places)]),
            change(skills.next_seat_gain),
        )
        for skills in counts
    )
    headings = (f"{place} after the child (%)" for place in places)
    columns = ("Case", *headings, "First minus the others' mean (points)")
    return Table("after-the-child", "The adults' shares of decided games", columns, rows)


def _child_table(counts: Sequence[Skills]) -> Table:
    rows = tuple(
        (skills.label, policy, change(gain))
        for skills in counts
        for policy, gain in skills.child_gains.items()
    )
    columns = ("Case", "Policy", f"Against {counts[-1].usual.policy} (points)")
    title = "What other policies do for a child"
    return Table("child-policies", title, columns, rows, detail=True, grouped=True)
