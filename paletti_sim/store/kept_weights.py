"""A results folder's copies of the weights that played in it, so that its games always replay."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import Literal

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import SUFFIX, look_in, read_weights, weights_of
from paletti_sim.store.disk import write_atomically
from paletti_sim.store.survey import Fault

WEIGHTS_FOLDER = "weights"


def kept_file(weights_id: str) -> PurePosixPath:
    """Give the path of a copy within its folder."""
    return PurePosixPath(WEIGHTS_FOLDER, f"{weights_id}{SUFFIX}")


def keep_weights(folder: Path, scenarios: Iterable[Scenario]) -> None:
    """Write each copy that is missing or damaged. A file's name is its checksum."""
    look_in(folder / WEIGHTS_FOLDER)
    for weights_id in _nets_of(scenarios):
        try:
            path, content = folder / kept_file(weights_id), weights_of(weights_id).content
        except BadInputError:  # A training makes its net again, and then comes back here.
            continue
        if not (path.is_file() and path.read_bytes() == content):
            path.parent.mkdir(exist_ok=True)
            write_atomically(folder, path, content)


def weight_faults(folder: Path, scenarios: Iterable[Scenario]) -> Iterator[Fault]:
    for weights_id in _nets_of(scenarios):
        file = kept_file(weights_id)
        with suppress(BadInputError):
            if read_weights(folder / file).id == weights_id:
                continue
        kind: Literal["damaged", "missing"] = "damaged" if (folder / file).exists() else "missing"
        yield Fault(str(file), kind, f"is {kind} (the weights of a player)")


def _nets_of(scenarios: Iterable[Scenario]) -> list[str]:
    return sorted({each for scenario in scenarios for each in scenario.nets})
