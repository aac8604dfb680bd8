"""What does each variant change? It is set against its baseline, game by game."""

from collections.abc import Iterator, Mapping, Sequence

from paletti_sim.design.plan import Question
from paletti_sim.estimate.metrics import GAP, NEUTRAL_PLAYERS, Family, metrics_for
from paletti_sim.judge.estimates import Estimates, Row
from paletti_sim.judge.pairs import Pair, pairs_in
from paletti_sim.judge.shortfalls import Lag, gains_of, lags_among, may_hide_a_gain
from paletti_sim.judge.status import Status, prevailing
from paletti_sim.questions.compare_views import MOST_TOLD, SUPPORTS, sides_of, views_of
from paletti_sim.questions.finding import (
    Case,
    Claim,
    Document,
    Finding,
    PlayerAt,
    RulesToCheck,
    Side,
    Statement,
    Within,
    case_of,
    direction_claim,
    effect_word,
    estimate_fields,
    verdict_claim,
)
from paletti_sim.scenario.catalogue import changed_rules, differences

Gains = Mapping[str, Mapping[str, float]]  # of each variant, by metric

IDLE = "does not apply"
_NEUTRAL_RULES = {"rules.neutral", "rules.neutral_interrupt"}


def ask_compare(question: Question, estimates: Estimates) -> Finding:
    pairs = pairs_in(question.groups, estimates)
    is_grouped = len(question.groups) > 1
    live = [pair for pair in pairs if pair.applies]
    variants: dict[str, list[Pair]] = {}
    for pair in sorted(pairs, key=lambda pair: _rank(pair, estimates)):
        variants.setdefault(pair.label, []).append(pair)
    of_rules = [p for own in variants.values() for p in own if _is_new_rule(p, estimates)]
    gains = {pair.variant: gains_of(pair, estimates) for pair in of_rules}
    best = _most_promising(of_rules, gains)
    status = prevailing(pair.status for pair in live) if live else None
    answer = _each_variant([*variants.values()], estimates, is_grouped=is_grouped)
    advice, counts = _advice(of_rules, best, gains, status), _counts(question, estimates)
    rules = RulesToCheck(best.variant, best.baseline) if best else None
    is_in_worlds = any(pair.worlds for pair in pairs)
    if counts and not is_grouped:
        answer, advice, counts = counts, Statement("compare.advice.counts"), []
    elif is_in_worlds and best and len({p.label for p in of_rules}) == len(variants) > 1:
        # Only the worlds give enough to choose among rules. The choice then comes first.
        is_open = any(may_hide_a_gain(pair, estimates) for pair in of_rules)
        choice = _choice(best, of_rules, gains) or ("open" if is_open else "any")
        reasons = (_reason(own, gains, estimates) for own in variants.values())
        answer = [Statement(f"compare.choice.{choice}", **sides_of(best))]
        answer += [*filter(None, reasons)][:MOST_TOLD]
        if choice == "switch":
            advice = Statement("compare.advice.check")
        elif choice == "open":
            advice = Statement("compare.advice.open")
        else:
            advice, rules = Statement("compare.advice.as_they_are"), None
    return Finding(
        verdict=status.word("Hardly matters", "Matters", "Undecided")
        if status
        else "Does not apply",
        answer=answer,
        advice=advice,
        rules=rules,
        details=[
            *_two_pillars(live, estimates),
            *_neutral_duty(live, estimates),
            *(() if is_in_worlds else counts),
        ],
        method=[Statement("compare.method")],
        views=list(views_of(question, pairs, estimates)),
        rows=[row for pair in live for row in pair.judged],
        claims=[claim for pair in live for claim in _claims(pair, is_grouped=is_grouped)],
        pairs=[(pair.baseline, pair.variant) for pair in pairs],
        unsettled=[(pair.baseline, pair.variant) for pair in pairs if pair.wants_games],
        fields={"comparisons": [pair_fields(pair, estimates) for pair in pairs]},
    )


def pair_fields(pair: Pair, estimates: Estimates) -> Document:
    def verdict(status: Status | None) -> str:
        return effect_word(status) if pair.applies else IDLE

    def saved(key: str) -> float | None:
        is_paired = estimates.has(pair.variant, key)
        return (
            estimates.estimator.variance_saved(pair.baseline, pair.variant, key)
            if is_paired
            else None
        )

    listed = {*metrics_for(estimates.scenario(pair.variant), 1), GAP}
    return {
        "scenario": pair.variant,
        "baseline": pair.baseline,
        "games": pair.games,
        "games_changed": pair.games_changed,
        "verdict": verdict(pair.status),
        "sentence": _told([pair], estimates, is_grouped=False),
        "differences": [
            {"scenario": pair.variant, "metric": key}
            | estimate_fields(row.estimate, "difference")
            | {"margin": row.metric.margin, "verdict": verdict(row.status)}
            | {"variance_saved": saved(key)}
            for key, row in pair.differences.items()
            if key in listed
        ],
    }


def _rank(pair: Pair, estimates: Estimates) -> tuple[object, ...]:
    """Put first what a designer should hear of first. Another number of players is no surprise."""
    counts = {estimates.scenario(name).players for name in (pair.baseline, pair.variant)}
    largest = max((row.size for row in pair.effects), default=0)
    order = list(Status).index(pair.status)
    return not pair.applies, len(counts), order, -largest, -pair.games_changed


def _each_variant(
    variants: Sequence[Sequence[Pair]], estimates: Estimates, *, is_grouped: bool
) -> list[Statement]:
    first, *others = (_told(own, estimates, is_grouped=is_grouped) for own in variants)
    for own, told in zip(variants[1:], others, strict=True):
        if (
            not is_grouped
            and own[0].applies
            and own[0].status is variants[0][0].status is Status.OPEN
        ):
            told[:] = [Statement("compare.open_too", **sides_of(own[0]))]
    if len(variants) > MOST_TOLD:  # The chart then says more than further sentences would.
        return [*first, Statement("compare.more", variants=len(variants))]
    return [*first, *(each for own in others for each in own[:2])]


def _told(pairs: Sequence[Pair], estimates: Estimates, *, is_grouped: bool) -> list[Statement]:
    """Tell of one variant by its first pair. It has one in each group of the question."""
    pair, template = pairs[0], case_of(pairs[0].status, pairs[0].worlds)
    if not pair.applies:
        template = "unfired" if pair.unfired else "idle"
    elif pair.status is Status.MET and not pair.games_changed:
        template = "same"
    verdict = Statement(
        f"compare.within.{template}" if is_grouped else f"compare.{template}",
        games=pair.games,
        worlds=pair.worlds,
        **sides_of(pair),
    )
    told = [verdict]
    told += [_effect(row, estimates) for row in pair.effects[:MOST_TOLD] if pair.applies]
    if pair.worlds and template in ("divided", "missed") and not pair.effects:
        told.append(Statement(f"compare.felt.{_subject(pair.most_felt)}"))
    elsewhere: dict[str, list[Within]] = {}
    for each in sorted(pairs[1:], key=lambda own: estimates.scenario(own.variant).players):
        case = each.status.word("met", "missed", "unsure") if each.applies else "idle"
        if case == "met" and pair.status is Status.MET:
            case = "met_too"
        elsewhere.setdefault(case, []).append(Within(each.variant))
    return told + [
        Statement(f"compare.elsewhere.{case}", cases=own) for case, own in elsewhere.items()
    ]


def _choice(best: Pair, of_rules: Sequence[Pair], gains: Gains) -> str | None:
    if _total(best.label, of_rules, gains) > 0:
        return "switch"
    return "keep" if any(_total(pair.label, of_rules, gains) < 0 for pair in of_rules) else None


def _reason(pairs: Sequence[Pair], gains: Gains, estimates: Estimates) -> Statement | None:
    """Tell the one effect of a variant that most bears on the choice, or else its largest."""
    total = _total(pairs[0].label, pairs, gains)

    def weight(row: Row) -> tuple[float, float]:
        key = GAP if row.metric.family else row.metric.key
        return total * gains.get(row.scenario, {}).get(key, 0), row.size

    if not (row := max((row for pair in pairs for row in pair.effects), key=weight, default=None)):
        return None
    return Statement("compare.briefly", case=Case(row.scenario), effect=_effect(row, estimates))


def _counts(question: Question, estimates: Estimates) -> list[Statement]:
    """Say whether the numbers of players are as good as each other, under the baseline's rules."""
    first, *others = question.groups
    names = [group.names[0] for group in question.groups] if others else first.names
    tables = [estimates.scenario(name) for name in names]
    is_by_count = len({table.players for table in tables}) == len(tables) > 1
    if not is_by_count or any(table.rules != tables[0].rules for table in tables):
        return []
    counts = sorted(table.players for table in tables)
    lags = lags_among(names, estimates)
    if not (sure := [lag for lag in lags if lag.is_sure]):
        return [Statement("compare.counts.open" if lags else "compare.counts.alike", counts=counts)]
    worst = {lag.worse.metric.key: lag for lag in reversed(sure)}
    told = [lag for lag in sure if worst[lag.worse.metric.key] is lag][:MOST_TOLD]
    said = [_lag(lag, estimates) for lag in told]
    return [Statement("compare.counts.unlike", counts=counts), *said]


def _lag(lag: Lag, estimates: Estimates) -> Statement:
    worse, better = (estimates.scenario(row.scenario).players for row in (lag.worse, lag.better))
    facts = {"worse": worse, "better": better, "own": lag.worse, "other": lag.better}
    if lag.worse.metric.key == GAP:
        seat = estimates.split(lag.worse.scenario).furthest
        return Statement("compare.lag.seats", seat=seat, fair=f"{1 / worse:.0%}", **facts)
    return Statement(f"compare.lag.{lag.worse.metric.key}", **facts)


def _subject(row: Row) -> str:
    return row.metric.family.name.lower() if row.metric.family else row.metric.key


def _claims(pair: Pair, *, is_grouped: bool) -> list[Claim]:
    """Claim that it matters or does not, and which way its largest effect goes."""
    if not pair.worlds:
        return []
    topic = "compare_within" if is_grouped else "compare"
    claims = verdict_claim(topic, pair.worlds, pair.most_felt, **sides_of(pair))
    for row in pair.effects[:1]:
        sides = {"case": Case(pair.variant), "baseline": Side(pair.baseline, pair.variant)}
        player = PlayerAt(row.scenario, row.metric.number)
        claims += direction_claim(_subject(row), row, 0, share=row, player=player, **sides)
    return claims


def _effect(change: Row, estimates: Estimates) -> Statement:
    metric = change.metric
    before, after = (
        estimates.level(name, metric.key) for name in (change.baseline, change.scenario)
    )
    template, player = _subject(change), PlayerAt(change.scenario, metric.number)
    return Statement(f"compare.effect.{template}", before=before, after=after, player=player)


def _is_new_rule(pair: Pair, estimates: Estimates) -> bool:
    sides = estimates.scenario(pair.baseline), estimates.scenario(pair.variant)
    return bool(changed_rules(*sides)) and (pair.applies or bool(pair.unfired))


def _total(label: str, pairs: Sequence[Pair], gains: Gains) -> float:
    return sum(sum(gains.get(pair.variant, {}).values()) for pair in pairs if pair.label == label)


def _most_promising(pairs: Sequence[Pair], gains: Gains) -> Pair | None:
    """Choose the variant to check next. The largest change may well be the most harmful."""
    totals = {label: _total(label, pairs, gains) for label in {pair.label for pair in pairs}}
    return max(pairs, key=lambda pair: totals[pair.label], default=None)


def _advice(
    of_rules: Sequence[Pair], best: Pair | None, gains: Gains, status: Status | None
) -> Statement:
    if of_rules and of_rules[0].unfired:
        return Statement("compare.advice.unfired")
    if status is Status.OPEN:
        return Statement("compare.advice.open")
    if best is None:
        return Statement("compare.advice.no_rule")
    if choice := _choice(best, of_rules, gains):
        case = "promising" if choice == "switch" else "keep"
        return Statement(f"compare.advice.{case}", **sides_of(best))
    is_felt = any(pair.status is not Status.MET for pair in of_rules)
    return Statement("compare.advice.check" if is_felt else "compare.advice.optional")


def _varied(pair: Pair, estimates: Estimates) -> set[str]:
    return set(differences(estimates.scenario(pair.baseline), estimates.scenario(pair.variant)))


def _two_pillars(pairs: Sequence[Pair], estimates: Estimates) -> Iterator[Statement]:
    """Say how often two pillars come into play, where nothing else is varied."""
    laid = [
        estimates.level(name, "two_pillar_floor")
        for pair in pairs
        for name in (pair.baseline, pair.variant)
        if _varied(pair, estimates) == {SUPPORTS}
        if estimates.scenario(name).rules.upper_supports == 2
    ]
    if laid:
        most = max(laid, key=lambda row: row.value)
        case = "two_pillars_at_most" if laid[1:] else "two_pillars"
        yield Statement(f"compare.{case if most.value else 'two_pillars_never'}", share=most)


def _neutral_duty(pairs: Sequence[Pair], estimates: Estimates) -> Iterator[Statement]:
    """Say who makes the neutral moves, under the procedure that shares them least evenly."""
    splits = [
        estimates.split(name, Family.NEUTRAL_MOVES)
        for pair in pairs
        for name in (pair.baseline, pair.variant)
        if _varied(pair, estimates) <= _NEUTRAL_RULES
        if estimates.scenario(name).players == NEUTRAL_PLAYERS
    ]
    if shared := [split for split in splits if split.gap.estimate]:
        worst = max(shared, key=lambda split: split.gap.value)
        yield Statement("compare.neutral", case=Case(worst.scenario), share=worst.ranked[0])
