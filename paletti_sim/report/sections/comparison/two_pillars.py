"""How often does the two-pillar variant come into play? Asked when a comparison varies it."""

from collections.abc import Callable

from paletti_sim.experiments.comparison import Pair
from paletti_sim.report.content import Aside, Chart, Panel, Series, Table
from paletti_sim.report.numbers import Amount, level, metric_amount
from paletti_sim.report.sections.comparison.pairs import short_label
from paletti_sim.report.wording import INTERVALS, games_of_cases, quoted
from paletti_sim.stats.evidence import Case


def two_pillar_use(pairs: list[tuple[Pair, Case]]) -> Aside | None:
    relaxed = {short_label(pair): (pair, case) for pair, case in pairs}
    if not relaxed:
        return None
    changed = {label: level(pair.changed) for label, (pair, _) in relaxed.items()}
    cases = [case for _, case in relaxed.values()]
    orange = [metric_amount(case, "orange_laid") for case in cases]
    laid = [metric_amount(case, "two_pillar_floor") for case in cases]
    rules = [case.scenario.rules.support_rule.word for case in cases]
    shares = list(changed.values())

    measures = {
        "Orange is laid": tuple(orange),
        "A floor is laid on two": tuple(laid),
        "The game changes": tuple(changed.values()),
    }
    panels = tuple(
        Panel(heading, "Share of all games", tuple(changed), (Series("", amounts),))
        for heading, amounts in measures.items()
    )
    caption = f"{games_of_cases(cases)} All with two pillars allowed. {INTERVALS}"
    rows = tuple(zip(changed, *measures.values(), strict=True))
    columns = ("Case", *(f"{heading} (% of games)" for heading in measures))
    title = (
        f"A floor is laid on two pillars in {_most(laid, lambda a: a.text)} of games, and the rule "
        f"changes {_most(shares, lambda a: a.text)}"
    )
    return Aside(
        headline=(
            f"A floor is laid on two pillars in {_most(laid, str)} of games. The rule changes play "
            f"in {_by_support_rule(rules, shares)}."
        ),
        paragraphs=(
            "The rule concerns only orange and red, so it needs a game that gets that high. It "
            "changes a game when anything at all happens differently from the same game with "
            "three pillars, even if no floor is laid on two: a floor is laid elsewhere or, under "
            "support_rule=always, a pillar may be pulled that would have had to stay.",
        ),
        chart=Chart("two-pillars", "rows", title, caption, panels, from_zero=True),
        table=Table("two-pillars", "How often two pillars come into play", columns, rows),
    )


def _most(shares: list[Amount], show: Callable[[Amount], str]) -> str:
    most = show(max(shares, key=lambda share: share.value))
    return f"up to {most}" if len(shares) > 1 else most


def _by_support_rule(rules: list[str], shares: list[Amount]) -> str:
    """Tell each reading of when supports are needed, since it decides what the rule can do."""
    readings: dict[str, list[Amount]] = {}
    for rule, share in zip(rules, shares, strict=True):
        readings.setdefault(rule, []).append(share)
    if len(readings) == 1:
        return _most(shares, str)
    return ", and ".join(
        f"{_most(own, str)} with {'' if index else 'support_rule '}{quoted(rule)}"
        for index, (rule, own) in enumerate(readings.items())
    )
