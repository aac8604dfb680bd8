"""What the first screen asserts, read from the results of the study's other questions.

A verdict that is undecided there asserts nothing, and nor does a direction whose interval
includes zero. So the study's own table is always clearly on the side of each claim.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from paletti_sim.design.plan import Question, as_answerable
from paletti_sim.estimate.intervals import Estimate
from paletti_sim.experiments.balance.experiment import balance
from paletti_sim.experiments.balance.tables import Search
from paletti_sim.experiments.comparison import Pair, by_variant, compare_variants
from paletti_sim.experiments.game_flow import measure_game_flow
from paletti_sim.experiments.lone_player import EXPERT
from paletti_sim.experiments.plan import cases_of
from paletti_sim.experiments.scorecards import TABLES, of_variants
from paletti_sim.experiments.sensitivity.cell_claims import claims_behind
from paletti_sim.experiments.sensitivity.claim import Claim, Figure, Topic
from paletti_sim.experiments.skill import Skills, measure_skill
from paletti_sim.methods.robustness import beyond, past, within
from paletti_sim.runner.run import Run
from paletti_sim.scenario.model import Seat
from paletti_sim.scorecard.tables import CARELESS
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.evidence import Case
from paletti_sim.stats.findings import Effect, Fairness
from paletti_sim.stats.summary import Split

# The claims about one case or variant of a question. The weightiest case comes first.
Cases = Iterator[list[Claim]]
_RANGES = ("minutes", "collapse", "no_winner", "comebacks")


def claims_of(question: Question, run: Run) -> list[list[Claim]]:
    """List the claims of each case or variant. A kind of question without a reader has none."""
    if TABLES in question.details:
        search = question.kind == "balance" and Search.read(question, run.manifest)
        # Only read: in a run that plays, the search would start its finalists' looks again.
        cards = balance(search, Run(run.stored)).cards if search else of_variants(question, run)
        return list(filter(None, map(claims_behind, cards)))
    asked = as_answerable(question, run.manifest.scenarios)
    reader = _READERS.get(asked.kind) if asked else None
    return [claims for claims in reader(asked, run) if claims] if asked and reader else []


def _verdict(
    topic: Topic, figures: Sequence[Figure], *, is_beyond: bool, centre: float = 0
) -> Claim:
    ways = (beyond if is_beyond else within)([figure.margin for figure in figures], centre)
    return Claim(topic=topic, kind="verdict", figures=tuple(figures), ways=ways)


def _direction(topic: Topic, figure: Figure, estimate: Estimate | None, at: float) -> list[Claim]:
    """Claim that a figure is on its side of a threshold, if its interval shows that."""
    if estimate is None or estimate.low <= at <= estimate.high:
        return []
    ways = past(at, 1 if estimate.value > at else -1)
    return [Claim(topic=topic, kind="direction", figures=(figure,), ways=ways)]


def _seats(question: Question, run: Run) -> Cases:
    return _sharing("seat", {case: case.seats for case in cases_of(question, run.evidence)})


def _players(question: Question, run: Run) -> Cases:
    return _sharing("player", {case: case.players for case in cases_of(question, run.evidence)})


def _sharing(who: str, splits: Mapping[Case, Split]) -> Cases:
    cases = sorted(splits, key=lambda case: splits[case].severity, reverse=True)
    for case in cases:
        split, label = splits[case], case.label if len(cases) > 1 else ""
        if split.shares is None:
            continue
        far, fair, players = split.furthest, split.fair_share, len(split.counts)
        figures = {
            index: Figure(
                terms=((case.name, f"{who}_{index + 1}_wins", 1),), margin=split.margin, unit="%"
            )
            for index in (range(players) if players > 2 else [far])
        }
        is_unfair, claims = split.verdict is Fairness.UNFAIR, []
        if split.verdict is not Fairness.UNDECIDED:
            topic = Topic(name="uneven" if is_unfair else "even", case=label)
            claims.append(_verdict(topic, [*figures.values()], is_beyond=is_unfair, centre=fair))
        if is_unfair or case is cases[0]:
            topic = Topic(name="standing", case=label)
            claims += _direction(topic, figures[far], split.shares[far], fair)
        yield claims


def _comparison(question: Question, run: Run) -> Cases:
    result = compare_variants(question, run)
    variants = by_variant(result.pairs)
    for own in sorted(variants, key=lambda own: max(pair.largest for pair in own), reverse=True):
        pair = max(own, key=lambda pair: pair.largest)
        about = partial(Topic, case=pair.group.label, variant=pair.variant.label)
        if pair.verdict is Effect.MATTERS:
            effect = pair.effects[0]
            moves = _direction(about(name="moves"), _change(pair, effect), effect.change, 0)
            yield [_verdict(about(name="matters"), _changes([pair]), is_beyond=True), *moves]
        elif all(each.verdict is Effect.NEGLIGIBLE for each in own):
            yield [_verdict(about(name="negligible", case=""), _changes(own), is_beyond=False)]


def _changes(pairs: Sequence[Pair]) -> tuple[Figure, ...]:
    return tuple(_change(pair, difference) for pair in pairs for difference in pair.judged)


def _change(pair: Pair, difference: Difference) -> Figure:
    metric = difference.metric
    return Figure(
        terms=((pair.variant.scenario, metric.key, 1), (pair.baseline.scenario, metric.key, -1)),
        margin=metric.margin,
        unit="points" if metric.is_share else metric.unit,
    )


def _game_flow(question: Question, run: Run) -> Cases:
    flow, claims = measure_game_flow(question, run), []
    for metric in filter(None, map(flow.lead.summary.metrics.get, _RANGES)):
        case = flow.least_won if metric.key == "no_winner" else flow.lead
        unit = "%" if metric.is_share else metric.unit
        figure = Figure(terms=((case.name, metric.key, 1),), margin=metric.margin, unit=unit)
        topic = Topic(name="range", case="" if case is flow.lead else case.label)
        claims.append(Claim(topic=topic, kind="range", figures=(figure,)))
    yield claims


def _skill(question: Question, run: Run) -> Cases:
    return map(_weightier, reversed(measure_skill(question, run).counts))


def _weightier(skills: Skills) -> list[Claim]:
    found, usual, margin = skills.weightier, skills.usual, skills.margin
    if found == "undecided":
        return []
    hands_less_choices = (
        (Seat(policy=usual.policy, hands=EXPERT), 1),
        (skills.child, -1),
        (Seat(policy=skills.best_policy or usual.policy, hands=usual.hands), -1),
        (Seat(policy=CARELESS, hands=usual.hands), 1),
    )
    terms = ((skills.contenders[s].case.name, "player_1_wins", by) for s, by in hands_less_choices)
    figure = Figure(terms=tuple(terms), margin=margin, unit="points")
    ways = {"hands": past(margin, 1), "choices": past(-margin, -1), "alike": within([margin])}
    topic = Topic(name=found, case=skills.label)
    return [Claim(topic=topic, kind="verdict", figures=(figure,), ways=ways[found])]


_READERS: dict[str, Callable[[Question, Run], Cases]] = {
    "seats": _seats,
    "players": _players,
    "compare": _comparison,
    "course": _game_flow,
    "skill": _skill,
}
