"""The verdicts on a file of towers, as text, JSON or a picture."""

from pathlib import Path

import click

from paletti_sim.cli.output import print_json_list
from paletti_sim.engine.judge import Verdict, judge_described
from paletti_sim.report.towers import floor_phrase, tower_sentence
from paletti_sim.scenario.text import printable
from paletti_sim.scenario.towers import DescribedTower

MAX_DRAWN = 12


def show_towers(towers: list[DescribedTower], *, as_json: bool, png: Path | None) -> None:
    verdicts = [judge_described(tower) for tower in towers]
    _warn_of_overhangs(towers)
    if png is not None:
        _draw(towers, verdicts, png)
    if as_json:
        print_json_list({"stands": each.stands, "margin_mm": each.margin_mm} for each in verdicts)
        return
    for index, verdict in enumerate(verdicts):
        _print_verdict(index, verdict)
    if len(verdicts) != 1:
        click.echo(
            f"Towers that stand: {sum(each.stands for each in verdicts)} of {len(verdicts)}."
        )


def _print_verdict(index: int, verdict: Verdict) -> None:
    click.secho(tower_sentence(index, verdict), bold=True, fg="green" if verdict.stands else "red")
    for level, floor in enumerate(verdict.floors, start=1):
        x, y = floor.centre
        parts = [floor_phrase(floor), f"centre of mass at ({x:z.2f}, {y:z.2f})"]
        if floor.supports:
            noun = "pillar" if len(floor.supports) == 1 else "pillars"
            parts.append(f"on {noun} {', '.join(map(str, floor.supports))}")
        click.echo(f"  Floor {level}: {'; '.join(parts)}")


def _warn_of_overhangs(towers: list[DescribedTower]) -> None:
    for number, tower in enumerate(towers):
        for index, overhang in tower.overhangs():
            click.echo(
                f"Warning: tower {number}: pillar {index} overhangs its floor by "
                f"{overhang:.2f} mm, and is judged as if its whole foot were carried.",
                err=True,
            )


def _draw(towers: list[DescribedTower], verdicts: list[Verdict], path: Path) -> None:
    from paletti_sim.report.tower_picture import draw_towers

    path.write_bytes(draw_towers(towers[:MAX_DRAWN], verdicts[:MAX_DRAWN]))
    part = f" (the first {MAX_DRAWN} of {len(towers):,} towers)" if len(towers) > MAX_DRAWN else ""
    click.echo(printable(f"Picture: {path}{part}"), err=True)
