"""One variant against its baseline, in words."""

from paletti_sim.experiments.comparison import Pair
from paletti_sim.report.numbers import Amount, change_of, level, points
from paletti_sim.report.wording import listed, metric_topic, metric_words, quoted, sentence
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.findings import Effect

JUDGED_BY = "length, endings, height, the marker, comebacks or any seat's share of the wins"
MOST_DOUBTS = 3
IDLE = "does not apply"


def short_label(pair: Pair) -> str:
    """Label a pair by its group alone, where the group has only one variant."""
    return pair.group.label if pair.group.label and len(pair.group.variants) == 2 else pair.label


def of_one_count(pairs: list[Pair]) -> list[Pair]:
    """Keep the pairs with as many players on both sides, if any: another count would hide the
    effect of whatever else is varied.
    """
    return [pair for pair in pairs if pair.comparison.players] or pairs


def levels(difference: Difference) -> tuple[Amount, Amount]:
    is_share = difference.metric.is_share
    return level(difference.baseline, is_share=is_share), level(
        difference.variant, is_share=is_share
    )


def effect_clause(difference: Difference) -> str:
    """Word a change, as in `27.3 minutes a game, up 4.2 (3.9 to 4.5)`."""
    is_up = change_of(difference).value >= 0
    distance = difference.change if is_up else difference.change and -difference.change
    moved = points(distance) if difference.metric.is_share else level(distance, is_share=False)
    now = f"{levels(difference)[1].text} {metric_words(difference.metric)}"
    return f"{now}, {'up' if is_up else 'down'} {moved}"


def pair_sentence(pair: Pair) -> str:
    name = quoted(pair.variant.label)
    if pair.why_idle:
        clause = f"{name} {IDLE}: {'; '.join(pair.why_idle)}"
    elif pair.effects:
        clause = f"{name} matters: {effect_clause(pair.effects[0])}"
    elif pair.verdict is Effect.NEGLIGIBLE:
        changes = f"{level(pair.changed)} of games" if pair.comparison.games_changed else "nothing"
        clause = f"{name} makes no difference that matters: it changes {changes}"
    else:
        topics = [
            *dict.fromkeys(
                metric_topic(d.metric) for d in pair.judged if d.verdict is Effect.UNDECIDED
            )
        ]
        doubt = f", in {listed(topics)}" * (len(topics) <= MOST_DOUBTS)
        clause = f"whether {name} matters is undecided{doubt}"
    return sentence(f"with {pair.group.label}, {clause}" if pair.group.label else clause)
