"""The page of figures and method."""

from collections import Counter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from paletti_sim.engine.version import MODEL_VERSION
from validation import bodies, comparison, dynamics, force_balance, harmonic, played
from validation.comparison import Case, Check

TEMPLATE = Path(__file__).with_name("page.md")


def page_text(
    seed: int, checks: Sequence[Check], cases: Sequence[Case], stayed_up: Sequence[bool]
) -> str:
    """`stayed_up` holds MuJoCo's verdicts on the first of the cases."""
    pages = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    simulated = cases[: len(stayed_up)]
    disputes = {
        "Force balance": [case for case in cases if case.balances != case.engine.stands],
        "MuJoCo": [c for c, up in zip(simulated, stayed_up, strict=True) if up != c.engine.stands],
    }
    return pages.from_string(TEMPLATE.read_text(encoding="utf-8")).render(
        seed=seed,
        checks=checks,
        disputes=disputes,
        sample=_census(cases),
        simulated=_census(simulated),
        version=version,
        model_version=MODEL_VERSION,
        bodies=bodies,
        dynamics=dynamics,
        force_balance=force_balance,
        harmonic=harmonic,
        played=played,
    )


def _census(cases: Sequence[Case]) -> dict[str, str]:
    counts = {
        "In all": len(cases),
        "That stand, by force balance": sum(case.balances for case in cases),
        f"Within {comparison.NEAR_EDGE_MM} mm of the edge": sum(c.is_near_edge for c in cases),
        "With a stack on red": sum(
            any(pillar["on"] is not None for pillar in case.tower["pillars"]) for case in cases
        ),
    }
    heights = Counter(len(case.tower["floors"]) for case in cases)
    by_height = ", ".join(f"{heights[floors]:,}" for floors in range(1, 6))
    return {label: f"{count:,}" for label, count in counts.items()} | {
        "With 1, 2, 3, 4 and 5 floors": by_height
    }
