"""Small pieces of English that many sections share."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(label: str) -> str:
    return f"\N{LEFT DOUBLE QUOTATION MARK}{label}\N{RIGHT DOUBLE QUOTATION MARK}"


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(clause: str) -> str:
    return f"{capital(clause)}."


def games_behind(counts: Sequence[int], where: str = "in each scenario") -> str:
    """Say how many games a figure rests on, from the count of each of its scenarios."""
    fewest, most = min(counts), max(counts)
    count = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
    each = f" {where}" if len(counts) > 1 else ""
    return f"{count} simulated {'game' if most == 1 else 'games'}{each}."
