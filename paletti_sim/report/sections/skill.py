"""Do hands or choices win? A study's short answer, and a tournament's with the child's chances."""

from collections.abc import Sequence
from dataclasses import replace

from paletti_sim.experiments.skill import SkillResult, Skills
from paletti_sim.report.advice import SETTLED, TOO_FEW, Advice, open_for
from paletti_sim.report.content import UNDECIDED, Answer, Cell, Chart, Context, Series, Table
from paletti_sim.report.fields import Document, estimate_fields, lone_player_fields, merged
from paletti_sim.report.numbers import above, change, level, percent
from paletti_sim.report.sections.splits import share_panel
from paletti_sim.report.wording import (
    DECIDED,
    FAIR_SHARE,
    INTERVALS,
    NEAR_ENOUGH,
    NO_WINNER_COLUMN,
    SHARE_COLUMN,
    by_count,
    counted,
    quoted,
    sentence,
)
from paletti_sim.scenario.handicaps import HANDICAPS
from paletti_sim.scenario.plain_words import player_words
from paletti_sim.scorecard.tables import CARELESS
from paletti_sim.stats.findings import Effect

_FINDINGS = {
    "hands": ("Mostly hands", "hands count for more than choices"),
    "choices": ("Mostly choices", "choices count for more than hands"),
    "alike": ("Both alike", "hands and choices count alike"),
    "undecided": (UNDECIDED, "whether hands or choices count more is undecided"),
}


def skill_section(result: SkillResult, context: Context) -> Answer:
    counts = result.counts
    return Answer(
        verdict=_verdict(counts),
        advice=_advice(counts[-1], context),
        headline=_headline(counts),
        reason=_method(counts[-1]),
        charts=(_chart(counts, context),),
        tables=_tables(counts),
    )


def hands_section(result: SkillResult, context: Context) -> Answer:
    counts, answer = result.counts, skill_section(result, context)
    paragraphs = [sentence(by_count((each.label, _help_for_child(each)) for each in counts))]
    tables = [*answer.tables, _child_table(counts)]
    # With two players, the only adult sits both after the child and before.
    if larger := [skills for skills in counts if skills.players > 2]:
        paragraphs.append(sentence(by_count((each.label, _next_seat(each)) for each in larger)))
        tables.append(_position_table(larger))
    return replace(answer, paragraphs=tuple(paragraphs), tables=tuple(tables))


def hands_fields(result: SkillResult, _context: Context) -> Document:
    return merged(map(_fields, result.counts))


def _fields(skills: Skills) -> Document:
    count: Document = {"players": skills.players}
    gains = {
        "hands": skills.hands,
        "choices": skills.choices,
        "hands_over_choices": skills.hands_over_choices,
        "sitting_after_child": skills.next_seat_gain,
    }
    verdicts = {"best_policy": skills.best_policy, "weightier": skills.weightier}
    return {
        "lone_players": [
            count | {"policy": seat.policy, "hands": seat.hands} | lone_player_fields(each)
            for seat, each in skills.contenders.items()
        ],
        "gains": [
            count | verdicts | {k: estimate_fields(v, "difference") for k, v in gains.items()}
        ],
        "child_policies": [
            count | {"policy": policy} | estimate_fields(gain, "difference")
            for policy, gain in skills.child_gains.items()
        ],
        "after_child": [
            count | {"position": position} | estimate_fields(share, "share")
            for position, share in enumerate(skills.after_child, 1)
        ],
    }


def _advice(skills: Skills, context: Context) -> Advice:
    share = skills.share(skills.child)
    lead, trust = above(share, 1 / skills.players), SETTLED
    if lead and lead.high < -skills.margin:
        text = "Give children a handicap"
    elif lead and lead.low > -skills.margin:
        text = "Children need no handicap"
    else:
        text, trust = TOO_FEW, open_for(context.count, [(lead, skills.margin)])
    meaning = f"of wins, against {counted(skills.players - 1, 'adult')}"
    if any(each.case.scenario.handicaps != HANDICAPS for each in skills.contenders.values()):
        text, meaning = text.replace("Give children a", "Keep a"), f"{meaning}, with no handicap"
    return Advice(text, trust, level(share).short, meaning)


def _verdict(counts: Sequence[Skills]) -> str:
    found = {skills.weightier for skills in counts}
    if len(found - {"undecided"}) > 1:
        return "It varies"
    return _FINDINGS["undecided" if "undecided" in found else found.pop()][0]


def _headline(counts: Sequence[Skills]) -> str:
    """Give the verdict at every count, and the figures of the largest table."""
    last, clauses = counts[-1], []
    if last.hands and last.choices:
        clauses.append(
            f"better hands buy {change(last.hands)} of win share and better choices "
            f"{change(last.choices)}"
        )
    if child := last.share(last.child):
        fair = percent(1 / last.players)
        clauses.append(f"a child wins {level(child)} of decided games, where fair is {fair}")
    figures = [sentence(f"with {last.label}, {'; '.join(clauses)}")] if clauses else []
    return " ".join((sentence(_finding(counts)), *figures))


def _method(skills: Skills) -> str:
    return (
        f"One player changes, at a table of {quoted(player_words(skills.usual))}, and takes every "
        "seat in turn. Better hands are an expert's in place of a child's, with the same policy. "
        f"Better choices are the best policy tried in place of {quoted(CARELESS)}, with the same "
        "hands. All the hands are assumptions, so what they buy is only as true as those are."
    )


def _chart(counts: Sequence[Skills], context: Context) -> Chart:
    """Draw every lone player's share, from the strongest at the largest table."""
    seats = sorted(
        {seat: None for skills in counts for seat in skills.contenders},
        key=lambda seat: -share.value if (share := counts[-1].share(seat)) else 1,
    )
    panels = tuple(
        share_panel(
            skills.label,
            skills.players,
            skills.margin,
            [f"{seat.policy}, {seat.hands} hands" for seat in seats],
            [Series("", tuple(level(skills.share(seat)) for seat in seats))],
        )
        for skills in counts
    )
    title = sentence(_finding(counts)).removesuffix(".")
    table = f"Each row is one player at a table of {quoted(player_words(counts[-1].usual))}."
    notes = context.caption(DECIDED, table, INTERVALS)
    return Chart("skill", "rows", title, notes, panels, "", FAIR_SHARE, NEAR_ENOUGH)


def _tables(counts: Sequence[Skills]) -> tuple[Table, Table]:
    gains = tuple(
        (
            skills.label,
            change(skills.hands),
            change(skills.choices),
            skills.best_policy or "",
            change(skills.hands_over_choices),
            level(skills.share(skills.child)),
        )
        for skills in counts
    )
    gain_columns = (
        "Case",
        "Better hands buy (percentage points)",
        "Better choices buy (percentage points)",
        "Best policy",
        "Hands minus choices (percentage points)",
        "A child wins (% of decided games)",
    )
    shares = tuple(
        (skills.label, seat.policy, seat.hands, level(each.share), level(each.no_winner))
        for skills in counts
        for seat, each in skills.contenders.items()
    )
    columns = ("Case", "Policy", "Hands", SHARE_COLUMN, NO_WINNER_COLUMN)
    return (
        Table("hands-and-choices", "What hands and choices buy", gain_columns, gains),
        Table("lone-players", "Every lone player", columns, shares, detail=True, grouped=True),
    )


def _finding(counts: Sequence[Skills]) -> str:
    return by_count((skills.label, _FINDINGS[skills.weightier][1]) for skills in counts)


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
    gain, effect = skills.next_seat_gain, skills.next_seat_effect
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
    columns = ("Case", *headings, "First minus the others' mean (percentage points)")
    return Table("after-the-child", "The adults' shares of decided games", columns, rows)


def _child_table(counts: Sequence[Skills]) -> Table:
    rows = tuple(
        (skills.label, policy, change(gain))
        for skills in counts
        for policy, gain in skills.child_gains.items()
    )
    columns = ("Case", "Policy", f"Against {counts[-1].usual.policy} (percentage points)")
    title = "What other policies do for a child"
    return Table("child-policies", title, columns, rows, detail=True, grouped=True)
