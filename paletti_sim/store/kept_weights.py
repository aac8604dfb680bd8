"""A results folder's copies of the weights that played in it, so that its games always replay."""

from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import SUFFIX, look_in, weights_of
from paletti_sim.store.disk import write_atomically

WEIGHTS_FOLDER = "weights"


def kept_file(weights_id: str) -> PurePosixPath:
    """Give the path of a copy within its folder."""
    return PurePosixPath(WEIGHTS_FOLDER, f"{weights_id}{SUFFIX}")


def keep_weights(folder: Path, scenarios: Iterable[Scenario]) -> None:
    """Write each copy that is missing or damaged. A file's name is its checksum."""
    look_in(folder / WEIGHTS_FOLDER)
    for weights_id in {each for scenario in scenarios for each in scenario.nets}:
        path, content = folder / kept_file(weights_id), weights_of(weights_id).content
        if not (path.is_file() and path.read_bytes() == content):
            path.parent.mkdir(exist_ok=True)
            write_atomically(folder, path, content)
