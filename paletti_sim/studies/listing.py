"""Finding results folders, and how far each got."""

import os
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from paletti_sim.runner.run import Run
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.manifest import MANIFEST_FILE, Manifest
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.answers import Answers


@dataclass
class Listed:
    """`date` is when the manifest was last written, and `games` are those that are stored."""

    folder: str
    date: str
    command: str | None = None
    games: int = 0
    finished: bool = False
    fault: str | None = None


def list_runs(top: Path) -> list[Listed]:
    if not top.is_dir():
        raise BadInputError(f"{top} is not a folder.")
    found = (Path(folder) for folder, _, files in os.walk(top) if MANIFEST_FILE in files)
    return sorted(map(_listed, sorted(found)), key=lambda each: each.date, reverse=True)


def _listed(folder: Path) -> Listed:
    written = datetime.fromtimestamp((folder / MANIFEST_FILE).lstat().st_mtime).astimezone()
    listed = Listed(str(folder), written.isoformat(timespec="seconds"))
    try:
        listed.command = Manifest.read(folder).command
        stored = StoredGames.open(folder)
        listed.games = sum(stored.games_of(n) * s.rotations for n, s in stored.scenarios.items())
        lack = Answers(Run(stored), only_staged=True).shortfall
        listed.finished = not (lack and lack.is_partial)
    except (BadInputError, OSError) as error:
        listed.fault = str(error)
    return listed
