"""A variant against its baseline: which measures decide the verdict, and how each is said."""

import re
from dataclasses import dataclass

from paletti_sim.experiments.amounts import Amount
from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.plans import Group, Question, Variant, is_rotated_mix
from paletti_sim.experiments.wording import change, counted, level, listed, negated, points, quoted
from paletti_sim.stats.comparison import Comparison, Difference, GapChange
from paletti_sim.stats.verdicts import Effect

# The measures that players would notice. With the seats' shares, they decide a verdict; the
# others, such as the number of aborts, only help to explain it.
_SAYINGS = {
    "minutes": ("length", "games last {} minutes"),
    "turns": ("length", "games last {} turns"),
    "no_winner": ("how often nobody wins", "nobody wins {} of games"),
    "collapse": ("how often the tower falls", "{} of games end in collapse"),
    "red_laid": ("how often red is laid", "red is laid in {} of games"),
    "marker_changes": ("how often the marker moves", "the marker is taken {} times a game"),
    "comebacks": ("comebacks", "{} of wins are comebacks"),
}
JUDGED_BY = "length, endings, height, the marker, comebacks or any seat's share of the wins"
MOST_DOUBTS = 3
_WINS = re.compile(r"(seat|player)_(\d)_wins")


@dataclass(frozen=True)
class Pair:
    group: Group
    variant: Variant
    comparison: Comparison
    differences: dict[str, Difference]
    judged: tuple[Difference, ...]
    gap: GapChange | None
    changed: Amount

    @property
    def baseline(self) -> Variant:
        return self.group.variants[0]

    @property
    def label(self) -> str:
        return self.group.label_of(self.variant)

    @property
    def short_label(self) -> str:
        """The group's label is enough where there is only one variant."""
        return (
            self.group.label if self.group.label and len(self.group.variants) == 2 else self.label
        )

    @property
    def verdict(self) -> Effect:
        found = {difference.verdict for difference in self.judged}
        ranked = (Effect.MATTERS, Effect.UNDECIDED, Effect.NEGLIGIBLE)
        return next(verdict for verdict in ranked if verdict in found)

    @property
    def effects(self) -> list[Difference]:
        """The changes that matter, from the largest against its margin. Length is told once."""
        found = {d.metric.key: d for d in self.judged if d.verdict is Effect.MATTERS}
        if "minutes" in found:
            found.pop("turns", None)
        if self.comparison.players == 2:
            found.pop("seat_2_wins", None)
        return sorted(found.values(), key=size, reverse=True)


def pairs_of(question: Question, evidence: Evidence) -> list[Pair]:
    """Every variant against the first of its group, with intervals that all hold together."""
    wanted = [(group, variant) for group in question.groups for variant in group.variants[1:]]
    pairs = []
    for group, variant in wanted:
        comparison = evidence.comparison(group.variants[0].scenario, variant.scenario)
        differences = {d.metric.key: d for d in comparison.differences(tables=len(wanted))}
        mixed = is_rotated_mix(evidence.scenarios[variant.scenario])
        judged = tuple(d for key, d in differences.items() if _is_judged(key, mixed))
        gap = comparison.gap_change(len(wanted))
        changed = level(comparison.share_changed(len(wanted)))
        pairs.append(Pair(group, variant, comparison, differences, judged, gap, changed))
    return pairs


def _is_judged(key: str, mixed: bool) -> bool:
    wins = _WINS.fullmatch(key)
    return key in _SAYINGS or (wins is not None and (wins[1] == "seat" or mixed))


def size(difference: Difference) -> float:
    """A change in margins, which lets minutes be ranked against shares."""
    return abs(difference.change.value) / difference.metric.margin if difference.change else 0.0


def change_of(difference: Difference) -> Amount:
    return change(difference.change, is_share=difference.metric.is_share)


def topic(difference: Difference) -> str:
    return _words(difference)[0]


def _words(difference: Difference) -> tuple[str, str]:
    wins = difference.metric.label.lower()
    return _SAYINGS.get(difference.metric.key, ("who wins", f"{wins} {{}} of decided games"))


def effect_clause(difference: Difference) -> str:
    """Such as `games last 27.3 minutes, up 4.2 (3.9 to 4.5)`."""
    metric = difference.metric
    _, saying = _words(difference)
    is_up = change_of(difference).value >= 0
    distance = difference.change if is_up else negated(difference.change)
    moved = points(distance) if metric.is_share else level(distance, is_share=False)
    now = level(difference.variant, is_share=metric.is_share)
    return f"{saying.format(now.text)}, {'up' if is_up else 'down'} {moved}"


def pair_sentence(pair: Pair) -> str:
    where = f"With {pair.group.label}, " if pair.group.label else ""
    name, games = quoted(pair.variant.label), pair.comparison.games
    if pair.comparison.players is None:
        opening = f"{where}{name} is another game from the first turn"
    elif pair.comparison.games_changed == games:
        opening = f"{where}{name} changed every game"
    elif pair.comparison.games_changed:
        opening = f"{where}{name} changed {pair.changed} of games"
    else:
        opening = f"{where}{name} changed nothing in {counted(games, 'game')}"

    if pair.verdict is Effect.MATTERS:
        effects = "; ".join(map(effect_clause, pair.effects[:3]))
        return f"{opening}, and the difference matters: {effects}."
    if pair.verdict is Effect.NEGLIGIBLE:
        return f"{opening}, and makes no difference that matters."
    return f"{opening}. Whether it matters is undecided: {_doubt(pair)}."


def _doubt(pair: Pair) -> str:
    unsettled = [d for d in pair.judged if d.verdict is Effect.UNDECIDED]
    if any(difference.change is None for difference in unsettled):
        return "one side has no wins to compare"
    topics = list(dict.fromkeys(map(topic, unsettled)))
    if len(topics) > MOST_DOUBTS:
        return "these games are too few to settle it"
    return f"these games leave open its effect on {listed(topics)}"
