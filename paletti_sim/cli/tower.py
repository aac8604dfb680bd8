"""`paletti tower`."""

from pathlib import Path

import click

from paletti_sim.cli.options import UserPath, json_option
from paletti_sim.scenario.errors import BadInputError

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
    from paletti_sim.scenario.tower_file import read_towers

    towers = read_towers(file)
    if png is not None:
        _check_picture_path(png)
        if not towers:
            raise BadInputError(f"{file} holds no tower to draw.")

    # Imported late, so that a refusal does not wait for numba.
    from paletti_sim.cli.tower_output import show_towers

    show_towers(towers, as_json=as_json, png=png)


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
