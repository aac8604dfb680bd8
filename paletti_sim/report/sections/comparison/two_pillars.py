"""How often does the two-pillar variant come into play? Asked when a comparison varies it."""

from paletti_sim.experiments.comparison import Pair
from paletti_sim.report.content import Aside, Chart, Panel, Series, Table
from paletti_sim.report.numbers import level, metric_amount
from paletti_sim.report.sections.comparison.pairs import short_label
from paletti_sim.report.wording import INTERVALS, games_of_cases
from paletti_sim.scenario.rules import Floor
from paletti_sim.stats.evidence import Case

_CHANGES = (
    "A game changes if anything at all goes differently, as when a floor is laid elsewhere, or a "
    "pillar is pulled that would have had to stay."
)


def two_pillar_use(pairs: list[tuple[Pair, Case]]) -> Aside | None:
    if not pairs:
        return None
    labels, cases = tuple(short_label(pair) for pair, _ in pairs), [case for _, case in pairs]
    laid = tuple(metric_amount(case, "two_pillar_floor") for case in cases)
    tops = sorted({case.scenario.pieces.floors for case in cases})
    floors = ", or ".join(f"{Floor(top - 1).word} and {Floor(top).word}" for top in tops)
    measures = {
        "Orange is laid": tuple(metric_amount(case, "orange_laid") for case in cases),
        "A floor is laid on two": laid,
        "The game changes": tuple(level(pair.changed) for pair, _ in pairs),
    }
    if tops[0] < Floor.RED:  # The rule then starts below orange.
        del measures["Orange is laid"]
    panels = tuple(
        Panel(heading, "Share of all games", labels, (Series("", amounts),))
        for heading, amounts in measures.items()
    )
    caption = f"{games_of_cases(cases)} All with two pillars allowed. {INTERVALS} {_CHANGES}"
    rows = tuple(zip(labels, *measures.values(), strict=True))
    columns = ("Case", *(f"{heading} (% of games)" for heading in measures))
    most = f"{'up to ' * (len(laid) > 1)}{max(laid, key=lambda share: share.value)}"
    title = f"A floor is laid on two pillars in {most} of games"
    return Aside(
        f"{title}: the rule concerns only the top two floors, {floors}.",
        Chart("two-pillars", "rows", title, caption, panels, from_zero=True),
        Table("two-pillars", "How often two pillars come into play", columns, rows),
    )
