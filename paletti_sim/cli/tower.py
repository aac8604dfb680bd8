"""`paletti tower`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from paletti_sim.cli.options import UserPath, json_option
from paletti_sim.cli.output import print_json_list
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import printable

if TYPE_CHECKING:
    from paletti_sim.engine.judge import Verdict
    from paletti_sim.scenario.towers import DescribedTower

MAX_DRAWN = 12
_PNG_SIGNATURE = b"\x89PNG"


@click.command()
@click.argument("file", type=UserPath())
@json_option
@click.option(
    "--png",
    metavar="FILE",
    type=UserPath(),
    help="Also draw each floor's supports, hull and centre of mass.",
)
def tower(file: Path, as_json: bool, png: Path | None) -> None:
    """Say whether towers stand, by the statics that games use.

    FILE is JSON: a tower or a list of them, seen from above, in millimetres and grams.

    \b
    {"floors": [{"outline": [[-60, -40], [60, -40], [60, 40], [-60, 40]], "mass": 40}],
     "pillars": [{"level": 0, "x": -30, "y": 0, "radius": 5, "mass": 4},
                 {"level": 0, "x": 30, "y": 0, "radius": 5, "mass": 4}]}
    """
    from paletti_sim.scenario.towers import read_towers

    towers = read_towers(file)
    if png is not None:
        _check_picture_path(png)
        if not towers:
            raise BadInputError(f"{file} holds no tower to draw.")

    # Imported late, so that a refusal does not wait for numba.
    from paletti_sim.engine.judge import judge_described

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


def _print_verdict(index: int, verdict: "Verdict") -> None:
    from paletti_sim.report.towers import floor_phrase, tower_sentence

    click.secho(tower_sentence(index, verdict), bold=True, fg="green" if verdict.stands else "red")
    for level, floor in enumerate(verdict.floors, start=1):
        x, y = floor.centre
        parts = [floor_phrase(floor), f"centre of mass at ({x:z.2f}, {y:z.2f})"]
        if floor.supports:
            noun = "pillar" if len(floor.supports) == 1 else "pillars"
            parts.append(f"on {noun} {', '.join(map(str, floor.supports))}")
        click.echo(f"  Floor {level}: {'; '.join(parts)}")


def _warn_of_overhangs(towers: list["DescribedTower"]) -> None:
    for number, tower in enumerate(towers):
        for index, overhang in tower.overhangs():
            click.echo(
                f"Warning: tower {number}: pillar {index} overhangs its floor by "
                f"{overhang:.2f} mm, and is judged as if its whole foot were carried.",
                err=True,
            )


def _draw(towers: list["DescribedTower"], verdicts: list["Verdict"], path: Path) -> None:
    from paletti_sim.report.tower_picture import draw_towers

    path.write_bytes(draw_towers(towers[:MAX_DRAWN], verdicts[:MAX_DRAWN]))
    part = f" (the first {MAX_DRAWN} of {len(towers):,} towers)" if len(towers) > MAX_DRAWN else ""
    click.echo(printable(f"Picture: {path}{part}"), err=True)


def _check_picture_path(path: Path) -> None:
    """An earlier picture may be replaced, and nothing else."""
    if path.is_dir():
        raise BadInputError(f"--png needs the name of a file, and {path} is a folder.")
    if not path.parent.is_dir():
        raise BadInputError(f"Cannot write {path}: there is no folder {path.parent}.")
    if path.is_file():
        with path.open("rb") as existing:
            if existing.read(len(_PNG_SIGNATURE)) not in (_PNG_SIGNATURE, b""):
                raise BadInputError(f"{path} exists and is not a PNG. Give --png another name.")
