"""How often does the two-pillar variant come into play? Asked when a comparison varies it."""

from collections.abc import Callable

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.content import Aside, Chart, Panel, Series, Table
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.pairs import Pair
from paletti_sim.experiments.wording import INTERVALS, quoted
from paletti_sim.scenario.catalogue import differences

_KEY = "rules.upper_supports"


def two_pillar_use(pairs: list[Pair], evidence: Evidence) -> Aside | None:
    relaxed = {p.short_label: (p, name) for p in pairs if (name := _relaxed_side(p, evidence))}
    if not relaxed:
        return None
    changed = {label: pair.changed for label, (pair, _) in relaxed.items()}
    names = [name for _, name in relaxed.values()]
    orange = [evidence.amount(name, "orange_laid") for name in names]
    laid = [evidence.amount(name, "two_pillar_floor") for name in names]

    rules = [evidence.scenarios[name].rules.support_rule.word for name in names]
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
    caption = f"{evidence.games_behind(names)} All with two pillars allowed. {INTERVALS}"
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
    """Whether supports are needed always decides what the rule can do, so each reading is told."""
    readings: dict[str, list[Amount]] = {}
    for rule, share in zip(rules, shares, strict=True):
        readings.setdefault(rule, []).append(share)
    if len(readings) == 1:
        return _most(shares, str)
    return ", and ".join(
        f"{_most(own, str)} with {'' if index else 'support_rule '}{quoted(rule)}"
        for index, (rule, own) in enumerate(readings.items())
    )


def _relaxed_side(pair: Pair, evidence: Evidence) -> str | None:
    """The scenario that allows two pillars, if the pair differs in nothing else."""
    names = (pair.baseline.scenario, pair.variant.scenario)
    changes = differences(*(evidence.scenarios[name] for name in names))
    return names[changes[_KEY].index(2)] if list(changes) == [_KEY] else None
