"""The `[measured]` table: from what the instruments show to settings and their ranges."""

import math
from collections.abc import Callable, Mapping
from statistics import fmean, stdev
from typing import Any

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Range
from paletti_sim.scenario.instruments import MEASURED, MEASURES, SCALE, readings_of
from paletti_sim.scenario.layout import COLOURS, fallback_layout
from paletti_sim.scenario.model import Measured
from paletti_sim.scenario.outlines import area, floor_outline, length
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import Floor

HEIGHTS_FOR_FIT = 5
# In kg/m3: well beyond poplar and ebony, as the sizes may still be guesses.
_LIGHTEST, _HEAVIEST = 250, 1500
# Of the disc that has a hexagon's area, for each millimetre across its flats.
_HEXAGON_RADIUS = math.sqrt(math.sqrt(3) / (2 * math.pi))


def with_readings(parts: Mapping[str, Any], table: Mapping[str, Any]) -> dict[str, Any]:
    """Put what is measured into a scenario's parts. Weights come last, as they need the sizes."""
    readings = {name: readings_of(name, table[name]) for name in MEASURES if name in table}
    found, ranges = dict(parts), dict[str, Range]()
    for name in sorted(readings, key=lambda name: MEASURES[name].instrument is SCALE):
        own, measure = readings[name], MEASURES[name]
        convert, mean = _conversion(name, found["pieces"]), fmean(own)
        least, most = mean - measure.instrument.precision, mean + measure.instrument.precision
        value, low, high = (
            float(f"{convert(each):.5g}")
            for each in (mean, max(min(*own, least), 0), max(*own, most))
        )
        section, field = measure.setting.split(".")
        found[section] = found[section].model_copy(update={field: value})
        ranges[measure.setting] = (low, high)
    if len(heights := readings.get("pillar_height_mm", ())) >= HEIGHTS_FOR_FIT:
        # Warped floors add to uneven heights, so this is only the least that it can be.
        spread, pieces = round(stdev(heights), 4), found["pieces"]
        facts: Any = Pieces.model_fields["fit_mm"].json_schema_extra
        low, high = facts["plausible"]
        if spread > min(low, pieces.fit_mm):
            found["pieces"] = pieces.model_copy(update={"fit_mm": max(pieces.fit_mm, spread)})
            ranges["pieces.fit_mm"] = (
                spread,
                max(round(math.hypot(spread, high), 4), pieces.fit_mm),
            )
    _refuse_odd_wood(found["pieces"], readings)
    _refuse_misfits(parts["pieces"], found["pieces"], readings)
    return found | {MEASURED: Measured(readings=readings, ranges=ranges)}


def _conversion(name: str, pieces: Pieces) -> Callable[[float], float]:
    if name == "tilt_degrees":
        return lambda degrees: math.tan(math.radians(degrees))
    factor = 0.5 if "diameter" in name else _HEXAGON_RADIUS if "flats" in name else 1.0
    if name.endswith("_widest_mm"):
        floor = Floor.parse(name.partition("_")[0])
        if getattr(pieces, f"{floor.word}_outline"):
            raise BadInputError(f"{MEASURED}.{name} and {floor.word}_outline both give that floor.")
        outline = floor_outline(pieces, floor)
        widest = float(length(outline[:, None] - outline).max())
        factor = getattr(pieces, f"{floor.word}_radius_mm") / widest
    elif name == "all_pillars_g":  # The whole box is weighed, whichever pieces a rule leaves out.
        radii = (pieces.pillar_radii[size] for size in Pieces().sizes)
        factor = 1e6 / (COLOURS * math.pi * sum(r * r for r in radii) * pieces.pillar_height_mm)
    elif name == "all_floors_g":
        areas = (area(floor_outline(pieces, floor)) for floor in Floor)
        factor = 1e6 / (sum(areas) * pieces.floor_thickness_mm)
    return lambda reading: factor * reading


def _refuse_odd_wood(pieces: Pieces, readings: Mapping[str, object]) -> None:
    for name in readings.keys() & {"all_pillars_g", "all_floors_g"}:
        density = getattr(pieces, MEASURES[name].setting.split(".")[1])
        if not _LIGHTEST <= density <= _HEAVIEST:
            raise BadInputError(
                f"{MEASURED}.{name} would make wood of {density:,.0f} kg/m3. Was something else on "
                "the scale, or missing? If not, measure those pieces' sizes too."
            )
    sizes = sorted(readings.keys() & {"thin_diameter_mm", "thick_diameter_mm"})
    if sizes and pieces.thin_radius_mm >= pieces.thick_radius_mm:
        raise BadInputError(
            f"{MEASURED}.{sizes[-1]} leaves the thin pillars no thinner than the thick ones. The "
            "two may be swapped."
        )


def _refuse_misfits(before: Pieces, pieces: Pieces, readings: Mapping[str, object]) -> None:
    """Name the readings without which the pieces could be set up."""

    def fault(each: Pieces) -> str:
        try:
            fallback_layout(Pieces.model_validate(dict(each)))
        except ValueError as error:
            return str(error)
        return ""

    if not (cause := fault(pieces)) or fault(before):
        return
    fields = {n: f for n in readings if (f := MEASURES[n].setting.split(".")[1]) in dict(pieces)}
    undone = {n: pieces.model_copy(update={f: getattr(before, f)}) for n, f in fields.items()}
    keys = [f"{MEASURED}.{name}" for name in [n for n in undone if not fault(undone[n])] or fields]
    raise BadInputError(
        f"The pieces cannot be set up: {cause}. Check {' or '.join(keys)}: it may be of another "
        "piece, or the pieces beside it may need measuring too."
    )
