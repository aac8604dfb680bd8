"""Sizes that can be played, and are probably a slip of measuring."""

from collections.abc import Iterable, Iterator

from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.model import Scenario

# Times beyond an end of the plausible range.
_FAR = 1.3


def odd_pieces(scenarios: Iterable[Scenario]) -> Iterator[str]:
    odd: dict[str, str] = {}
    may_be_diameters = False
    for scenario in {each.pieces: each for each in scenarios}.values():
        for each in list_settings(scenario):
            if each.key.startswith("pieces.") and each.plausible and each.unit in ("mm", "kg/m3"):
                (low, high), name = each.plausible, each.key.removeprefix("pieces.")
                if each.value and not low / _FAR <= each.value <= high * _FAR:
                    odd[name] = f"{name} is {each.value:g}, and plausibly {low:g} to {high:g}"
                    may_be_diameters |= "radius" in name and high < each.value <= 2 * high * _FAR
    if odd:
        doubt = (
            "They may be diameters: a radius is half of one."
            if may_be_diameters
            else "Check their unit."
        )
        yield f"Some values are far outside the plausible range: {'; '.join(odd.values())}. {doubt}"
