"""Small pieces of English that many sections share."""

from collections import Counter
from collections.abc import Iterable, Sequence

from paletti_sim.estimate.intervals import CONFIDENCE

INTERVALS = f"Lines are {CONFIDENCE:.0%} intervals; a short one hides behind its mark."
DECIDED = "A decided game is one that somebody won."
SHARE = "Share of the wins"
SHARE_COLUMN = "Share of decided games (%)"
# What can become of a verdict that is tried again, said of one and of several.
_FATES = {
    "holds": ("holds", "hold"),
    "changes": ("changes", "change"),
    "undecided": ("is undecided", "are undecided"),
}


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(label: str) -> str:
    return f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def listed_cases(labels: Sequence[str]) -> str:
    """Join labels as `listed` does, but as `2 and 3 players`, and quoted if they hold commas."""
    counts = [label.removesuffix(" players") for label in labels]
    if all(map(str.isdigit, counts)) and all(label.endswith(" players") for label in labels):
        return f"{listed(counts)} players"
    has_commas = len(labels) > 1 and any("," in label for label in labels)
    return listed([quoted(label) for label in labels] if has_commas else labels)


def counted_fates(fates: Iterable[str]) -> str:
    """Count fates, as in `2 hold and 1 is undecided`."""
    counts = Counter(fates)
    return listed([f"{n} {verbs[n > 1]}" for fate, verbs in _FATES.items() if (n := counts[fate])])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return f"{capital(clause)}."


NO_WINNER_COLUMN = "Nobody wins (% of all games)"
FAIR_SHARE, MARGIN, NEAR_ENOUGH = "Fair share", "Margin", "Counts as fair"


def by_count(findings: Iterable[tuple[str, str]]) -> str:
    """Join a label and a clause for each player count, naming together the counts that agree."""
    labels: dict[str, list[str]] = {}
    for label, clause in findings:
        labels.setdefault(clause, []).append(label)
    return "; ".join(f"with {listed_cases(own)}, {clause}" for clause, own in labels.items())


def games_behind(counts: Sequence[int], where: str = "in each scenario") -> str:
    """Say how many games a figure rests on, from the count of each of its scenarios."""
    fewest, most = min(counts), max(counts)
    count = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    each = f" {where}" if len(counts) > 1 else ""
    return f"{count} simulated {'game' if most == 1 else 'games'}{each}."
