"""The public `Scenario`, which keeps the shape of the resolved one free to change."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any, final

from paletti_sim.library import arguments
from paletti_sim.scenario import model
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.catalogue import differences, list_settings
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.layers import anchored, is_study, read_layers
from paletti_sim.scenario.weights import unpack, weights_of

FrozenLayers = tuple[dict[str, Any], ...]


@final
class Scenario:
    """What to play: the table, the rules and the assumptions. It is checked, and never changes.

    `base` is a scenario file, a mapping shaped like one, or another scenario. Keywords override
    it as `--set` would, and `paletti settings` lists their keys:

        Scenario(players=3, rules="french", upper_supports=2)
        Scenario({"hands.casual.jolt": 0.05})
        Scenario("table.toml", rotate=True)
    """

    __slots__ = ("_file", "_from_file", "_given", "_resolved")

    def __init__(
        self,
        base: "Scenario | Mapping[str, object] | str | PathLike[str] | None" = None,
        /,
        **settings: object,
    ) -> None:
        # Kept as written, so that a later `players` or `rules` works as it does over a file.
        self._file, self._from_file, earlier = _parts_of_base(base)
        self._given: FrozenLayers = (*earlier, _kept(settings))
        self._resolved = build_scenario(*self._from_file, *self._given)

    @property
    def settings(self) -> dict[str, Any]:
        """Every setting's value under its full key, such as `rules.upper_supports`."""
        return {setting.key: setting.value for setting in list_settings(self._resolved)}

    def __getstate__(self) -> tuple[dict[str, Any], list[bytes]]:
        """Take the seated nets along, since another process has not read them."""
        nets = [weights_of(each).content for each in self._resolved.nets]
        return {name: getattr(self, name) for name in self.__slots__}, nets

    def __setstate__(self, state: tuple[dict[str, Any], list[bytes]]) -> None:
        for name, value in state[0].items():
            setattr(self, name, value)
        for content in state[1]:
            unpack(content, "A pickled net")

    def __eq__(self, other: object) -> bool:
        return self._resolved == other._resolved if isinstance(other, Scenario) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._resolved.seats, self._resolved.rules))

    def __repr__(self) -> str:
        changes = differences(model.Scenario(), self._resolved)
        return f"Scenario({ {key: value for key, (_, value) in changes.items()} or '' })"


def resolved(scenario: Scenario) -> model.Scenario:
    return as_scenario(scenario)._resolved


def parts_of(scenario: Scenario) -> tuple[Path | None, FrozenLayers, FrozenLayers]:
    """Give its file, that file's layers as they were read, and the settings given over them."""
    return scenario._file, scenario._from_file, scenario._given


def refuse_a_study(file: Path | None, layers: FrozenLayers) -> None:
    if any(map(is_study, layers)):
        raise BadInputError(f"{file} is a study. Play it with 'paletti study'.")


def as_scenario(scenario: object) -> Scenario:
    if not isinstance(scenario, Scenario):
        raise arguments.refusal("scenario", "a Scenario, such as Scenario(players=3)", scenario)
    return scenario


def _kept(table: Mapping[str, object]) -> dict[str, Any]:
    """Copy settings so that neither an edit nor another working folder changes their meaning."""
    return dict(anchored(arguments.plain_table(table), Path.cwd()))


def _parts_of_base(base: object) -> tuple[Path | None, FrozenLayers, FrozenLayers]:
    if base is None:
        return None, (), ()
    if isinstance(base, Scenario):
        return parts_of(base)
    if isinstance(base, Mapping):
        return None, (), (_kept(base),)
    file = arguments.path("A scenario's base", base, "a file, a mapping or another Scenario")
    refuse_a_study(file, layers := tuple(anchored(read_layers(file), Path.cwd())))
    return file, layers, ()
