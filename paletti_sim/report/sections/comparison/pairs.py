"""One variant against its baseline, in words."""

from paletti_sim.experiments.comparison import Pair
from paletti_sim.report.numbers import change_of, level, negated, points
from paletti_sim.report.wording import counted, listed, quoted
from paletti_sim.stats.comparison import Difference
from paletti_sim.stats.verdicts import Effect

# For each measure that decides a verdict, its topic_of and how its level is said.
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


def short_label(pair: Pair) -> str:
    """Label a pair by its group alone, where the group has only one variant."""
    return pair.group.label if pair.group.label and len(pair.group.variants) == 2 else pair.label


def topic_of(difference: Difference) -> str:
    return _words(difference)[0]


def _words(difference: Difference) -> tuple[str, str]:
    wins = difference.metric.label.lower()
    return _SAYINGS.get(difference.metric.key, ("who wins", f"{wins} {{}} of decided games"))


def effect_clause(difference: Difference) -> str:
    """Word a change, as in `games last 27.3 minutes, up 4.2 (3.9 to 4.5)`."""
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
        opening = f"{where}{name} changed {level(pair.changed)} of games"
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
    topics = list(dict.fromkeys(map(topic_of, unsettled)))
    if len(topics) > MOST_DOUBTS:
        return "these games are too few to settle it"
    return f"these games leave open its effect on {listed(topics)}"
