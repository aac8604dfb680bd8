"""Runs every check, and writes the page."""

from pathlib import Path

import click

from validation.comparison import (
    engine_verdict,
    examine_until,
    force_balance_checks,
    margin_checks,
    mujoco_check,
)
from validation.dynamics import stands_in_mujoco
from validation.harmonic import MOST_FLOORS, harmonic_check
from validation.page import page_text
from validation.played import pulled_towers

PAGE = Path(__file__).parent.parent / "reports" / "evidence" / "statics.md"
TOWERS = 2000
TOWERS_NEAR_EDGE = 200
TOWERS_IN_MUJOCO = 200


@click.command()
@click.option("--seed", type=click.IntRange(0, 2**63 - 1), default=1, show_default=True)
def main(seed: int) -> None:
    """Check the statics against outside physics, and rewrite reports/evidence/statics.md."""
    click.echo(f"Balancing the forces in at least {TOWERS:,} towers...", err=True)
    cases = examine_until(pulled_towers(seed), in_all=TOWERS, near_edge=TOWERS_NEAR_EDGE)
    click.echo(f"Letting go of {TOWERS_IN_MUJOCO} of them in MuJoCo...", err=True)
    simulated = cases[:TOWERS_IN_MUJOCO]
    stayed_up = [stands_in_mujoco(case.tower) for case in simulated]
    checks = [
        *force_balance_checks(cases),
        *margin_checks(cases),
        mujoco_check(simulated, stayed_up),
        *(
            harmonic_check(floors, lambda tower: engine_verdict(tower).stands)
            for floors in range(1, MOST_FLOORS + 1)
        ),
    ]
    PAGE.write_text(page_text(seed, checks, cases, stayed_up), encoding="utf-8", newline="\n")
    for check in checks:
        click.echo(f"{'met' if check.is_met else 'MISSED':<7}{check.subject}: {check.result}")
    click.echo(f"Wrote {PAGE}")
    if not all(check.is_met for check in checks):
        raise SystemExit(1)


if __name__ == "__main__":
    main()
