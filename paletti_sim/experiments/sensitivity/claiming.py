"""What the first screen asserts, read from the study's own games.

A verdict that is undecided there asserts nothing, and nor does a direction whose interval
includes zero. So the study's own table is always clearly on the side of each claim.
"""

from collections.abc import Callable, Iterator, Sequence

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.pairs import Pair, pairs_of, size
from paletti_sim.experiments.plans import Kind, Question
from paletti_sim.experiments.sensitivity.claims import Claim, Figure, beyond, past, within
from paletti_sim.experiments.sensitivity.fix_claims import fix_claims
from paletti_sim.experiments.sensitivity.skill_claims import skill_claims
from paletti_sim.experiments.splits import furthest, severity
from paletti_sim.experiments.wording import quoted
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.metrics import GAME_METRICS
from paletti_sim.stats.summary import Split
from paletti_sim.stats.verdicts import Effect, Fairness

# The claims about one case or variant of a question. The weightiest case comes first.
Cases = Iterator[list[Claim]]

_COURSE = {
    "minutes": "length in minutes",
    "collapse": "collapses",
    "no_winner": "games that nobody wins",
    "comebacks": "comebacks",
}
_SUBJECTS = {
    "minutes": "the length in minutes goes",
    "turns": "the length in turns goes",
    "no_winner": "games that nobody wins go",
    "collapse": "collapses go",
    "red_laid": "games that reach red go",
    "marker_changes": "changes of the marker go",
    "comebacks": "comebacks go",
}


def cases_of(question: Question, evidence: Evidence) -> list[list[Claim]]:
    if question.kind not in _READERS:
        return []
    return [claims for claims in _READERS[question.kind](question, evidence) if claims]


def _with(label: str) -> str:
    return f" with {label}" if label else ""


def _sharing(question: Question, evidence: Evidence) -> Cases:
    def split_of(name: str) -> Split:
        is_seats = question.kind == "seats"
        return evidence.seats(name) if is_seats else evidence.summary(name).players(evidence.tables)

    who, even, uneven = {
        "seats": ("seat", "seat order is fair", "seat order is unfair"),
        "players": ("player", "the players are even", "the players are uneven"),
    }[question.kind]
    cases = sorted(question.cases, key=lambda case: severity(split_of(case.scenario)), reverse=True)
    for case in cases:
        split = split_of(case.scenario)
        if split.shares is None:
            continue
        where = _with(case.label if len(cases) > 1 else "")
        far, fair, players = furthest(split), split.fair_share, len(split.counts)
        figures = {
            index: Figure(
                label=f"{who.capitalize()} {index + 1} wins",
                terms=((case.scenario, f"{who}_{index + 1}_wins", 1),),
                margin=split.margin,
                unit="%",
            )
            for index in (range(players) if players > 2 else [far])
        }
        every, claims = tuple(figures.values()), []
        is_unfair = split.verdict is Fairness.UNFAIR
        if split.verdict is not Fairness.UNDECIDED:
            text, ways = (uneven, beyond) if is_unfair else (even, within)
            claims.append(
                Claim(text=text + where, kind="verdict", figures=every, ways=ways(every, fair))
            )
        share = split.shares[far]
        if (is_unfair or case is cases[0]) and not share.low <= fair <= share.high:
            side, sign = ("ahead", 1) if share.value > fair else ("behind", -1)
            text = f"{who} {far + 1} is {side}{where}"
            claims.append(_direction(text, figures[far], fair, sign))
        yield claims


def _direction(text: str, figure: Figure, threshold: float, sign: int) -> Claim:
    return Claim(text=text, kind="direction", figures=(figure,), ways=past(threshold, sign))


def _comparison(question: Question, evidence: Evidence) -> Cases:
    variants: dict[str, list[Pair]] = {}
    for pair in pairs_of(question, evidence):
        variants.setdefault(pair.variant.label, []).append(pair)
    for own in sorted(variants.values(), key=lambda own: max(map(_largest, own)), reverse=True):
        pair = max(own, key=_largest)
        name, where = quoted(pair.variant.label), _with(pair.group.label)
        if pair.verdict is Effect.MATTERS:
            figures, effect = _changes([pair]), pair.effects[0]
            metric, is_up = effect.metric, effect.change is not None and effect.change.value > 0
            subject = _SUBJECTS.get(metric.key, metric.label.lower().replace(" wins", "'s wins go"))
            text = f"{subject} {'up' if is_up else 'down'} under {name}{where}"
            yield [
                Claim(
                    text=f"{name} matters{where}",
                    kind="verdict",
                    figures=figures,
                    ways=beyond(figures),
                ),
                _direction(text, _change(pair, effect), 0, 1 if is_up else -1),
            ]
        elif all(each.verdict is Effect.NEGLIGIBLE for each in own):
            figures, text = _changes(own), f"{name} hardly matters"
            yield [Claim(text=text, kind="verdict", figures=figures, ways=within(figures))]


def _largest(pair: Pair) -> float:
    return max(map(size, pair.effects), default=0.0)


def _changes(pairs: Sequence[Pair]) -> tuple[Figure, ...]:
    return tuple(_change(pair, difference) for pair in pairs for difference in pair.judged)


def _change(pair: Pair, difference: Difference) -> Figure:
    metric = difference.metric
    return Figure(
        label=f"{metric.label}, change",
        terms=((pair.variant.scenario, metric.key, 1), (pair.baseline.scenario, metric.key, -1)),
        margin=metric.margin,
        unit="points" if metric.is_share else metric.unit,
    )


def _course(question: Question, evidence: Evidence) -> Cases:
    lead = max(question.cases, key=lambda case: evidence.scenarios[case.scenario].players)
    metrics, claims = {metric.key: metric for metric in GAME_METRICS}, []
    for key, text in _COURSE.items():
        metric, terms = metrics[key], ((lead.scenario, key, 1),)
        unit = "%" if metric.is_share else metric.unit
        figure = Figure(label=metric.label, terms=terms, margin=metric.margin, unit=unit)
        claims.append(Claim(text=text, kind="range", figures=(figure,)))
    yield claims


_READERS: dict[Kind, Callable[[Question, Evidence], Cases]] = {
    "seats": _sharing,
    "players": _sharing,
    "compare": _comparison,
    "fix": fix_claims,
    "course": _course,
    "skill": skill_claims,
}
