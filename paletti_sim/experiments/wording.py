"""Small pieces of English, and estimates in the units that readers see."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from paletti_sim.experiments.amounts import Amount
from paletti_sim.stats.intervals import CONFIDENCE, Estimate

INTERVALS = f"Lines are {CONFIDENCE:.0%} intervals; a short one hides behind its mark."
DECIDED = "A decided game is one that somebody won."
SHARE = "Share of decided games"
SHARE_COLUMN = f"{SHARE} (%)"

# What can become of a verdict that is tried again, said of one and of several.
_FATES = {
    "holds": ("holds", "hold"),
    "flips": ("flips", "flip"),
    "changes": ("changes", "change"),
    "undecided": ("is undecided", "are undecided"),
}


def level(estimate: Estimate | None, *, is_share: bool = True) -> Amount:
    return _amount(estimate, "%" if is_share else "", signed=False)


def change(estimate: Estimate | None, *, is_share: bool = True) -> Amount:
    return _amount(estimate, "points" if is_share else "", signed=True)


def points(estimate: Estimate | None) -> Amount:
    """A distance between two shares."""
    return _amount(estimate, "points", signed=False)


def negated(estimate: Estimate | None) -> Estimate | None:
    return estimate and Estimate(-estimate.value, -estimate.high, -estimate.low)


def percent(share: float) -> str:
    """A share that is known exactly, such as a fair one."""
    return f"{100 * share:.3g}%"


def exact_points(share: float) -> str:
    size = f"{100 * share:.3g}"
    return f"{size} {'point' if size == '1' else 'points'}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(label: str) -> str:
    return f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def listed_cases(labels: Sequence[str]) -> str:
    """Like `listed`, but `2 and 3 players`, and with quotes around labels that hold commas."""
    counts = [label.removesuffix(" players") for label in labels]
    if all(map(str.isdigit, counts)) and all(label.endswith(" players") for label in labels):
        return f"{listed(counts)} players"
    has_commas = len(labels) > 1 and any("," in label for label in labels)
    return listed([quoted(label) for label in labels] if has_commas else labels)


def fate_verb(fate: str, count: int) -> str:
    return _FATES[fate][count > 1]


def counted_fates(fates: Iterable[str]) -> str:
    """Such as `2 hold and 1 is undecided`."""
    counts = Counter(fates)
    return listed([f"{n} {fate_verb(fate, n)}" for fate in _FATES if (n := counts[fate])])


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return f"{capital(clause)}."


def _amount(estimate: Estimate | None, unit: str, *, signed: bool) -> Amount:
    if estimate is None:
        return Amount(math.nan, unit=unit, signed=signed)
    scale = 100 if unit else 1
    return Amount(estimate.value * scale, estimate.low * scale, estimate.high * scale, unit, signed)
