"""The `[measured]` table: from what the instruments show to settings and their ranges."""

import math
from collections.abc import Callable, Mapping
from statistics import fmean, stdev
from typing import Any, NamedTuple

from pydantic import ValidationError

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Range
from paletti_sim.scenario.instruments import MEASURED, MEASURES, ORIGINS, SCALE, readings_of
from paletti_sim.scenario.keys import Key, full_key
from paletti_sim.scenario.layout import COLOURS, fallback_layout
from paletti_sim.scenario.model import Measured
from paletti_sim.scenario.outlines import area, floor_outline, length
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import Floor
from paletti_sim.scenario.text import parse_value, show_value
from paletti_sim.scenario.validation import validate

HEIGHTS_FOR_FIT = 5
ALL_WOOD = ("pieces", "density_kg_m3")
_HEIGHTS, _FIT = "pillar_height_mm", ("pieces", "fit_mm")
# In kg/m3: well beyond poplar and ebony, as the sizes may still be guesses.
_LIGHTEST, _HEAVIEST = 250, 1500
# Of the disc that has a hexagon's area, for each millimetre across its flats.
_HEXAGON_RADIUS = math.sqrt(math.sqrt(3) / (2 * math.pi))


class Measurement(NamedTuple):
    """A setting's value that follows from readings. `name` is their key under `[measured]`."""

    value: float
    plausible: Range
    name: str
    readings: tuple[float, ...] = ()


def with_readings(
    values: Mapping[Key, Any], general: Mapping[Key, Any], clause: Mapping[Key, Any]
) -> dict[Key, Any]:
    """Turn one layer's readings into settings. `values` has the layer and all before it."""
    found = {key: value for key, value in values.items() if key[0] not in (MEASURED, ORIGINS)}
    if (ORIGINS,) in values:
        found |= _recorded(values[ORIGINS,], {**general, **clause})
    readings = {k[1]: readings_of(k[1], value) for k, value in values.items() if k[0] == MEASURED}
    if any(MEASURES[name].instrument.unit == "mm" for name in readings):
        # A weight that an earlier file gave is of these very pieces, whose sizes are now known.
        earlier = (m for m in found.values() if isinstance(m, Measurement) and m.readings)
        weights = {m.name: m.readings for m in earlier if MEASURES[m.name].instrument is SCALE}
        readings = weights | readings

    def put(key: Key, measurement: Measurement) -> None:
        reading = (MEASURED, measurement.name)
        if reading in values and key in (clause if reading in clause else general):
            setting = ".".join(key)
            raise BadInputError(f"{'.'.join(reading)} and {setting} both set {setting}. Keep one.")
        is_weight = MEASURES[measurement.name].instrument is SCALE and reading not in clause
        if key not in clause and not (is_weight and ALL_WOOD in clause):
            found[key] = measurement

    for name in sorted(readings, key=lambda name: MEASURES[name].instrument is SCALE):
        outline = ("pieces", name.replace("_widest_mm", "_outline"))
        if name.endswith("_widest_mm") and outline not in {**general, **clause}:
            found.pop(outline, None)
        put(full_key(MEASURES[name].setting), _measurement(name, readings[name], _pieces(found)))
    if heights := readings.get(_HEIGHTS):
        if isinstance(found.get(_FIT), Measurement):
            del found[_FIT]  # It came from the heights that these replace.
        if fit := _least_fit(heights, _pieces(found).fit_mm):
            put(_FIT, fit)
    return found


def plain(values: Mapping[Key, Any]) -> dict[Key, Any]:
    return {key: v.value if isinstance(v, Measurement) else v for key, v in values.items()}


def measured_in(values: Mapping[Key, Any], pieces: Pieces) -> Measured | None:
    """Collect what is still measured once all layers are in, and check it as a whole."""
    found = {".".join(key): each for key, each in values.items() if isinstance(each, Measurement)}
    if not found:
        return None
    readings = {each.name: each.readings for each in found.values() if each.readings}
    _refuse_odd_wood(pieces, readings)
    unmeasured = {key: each for key, each in values.items() if not isinstance(each, Measurement)}
    _refuse_misfits(_pieces(unmeasured), pieces, readings)
    return Measured(readings=readings, ranges={key: each.plausible for key, each in found.items()})


def _pieces(values: Mapping[Key, Any]) -> Pieces:
    own = {key[1]: value for key, value in plain(values).items() if key[0] == "pieces"}
    return validate(Pieces, own, ("pieces",))


def _measurement(name: str, readings: tuple[float, ...], pieces: Pieces) -> Measurement:
    convert, mean = _conversion(name, pieces), fmean(readings)
    precision = MEASURES[name].instrument.precision
    least, most = max(min(*readings, mean - precision), 0), max(*readings, mean + precision)
    value, low, high = (float(f"{convert(each):.5g}") for each in (mean, least, most))
    return Measurement(value, (low, high), name, readings)


def _least_fit(heights: tuple[float, ...], fit: float) -> Measurement | None:
    """Warped floors add to uneven heights, so their spread is only the least that it can be."""
    facts: Any = Pieces.model_fields["fit_mm"].json_schema_extra
    low, high = facts["plausible"]
    if len(heights) < HEIGHTS_FOR_FIT or (spread := round(stdev(heights), 4)) <= min(low, fit):
        return None
    widest = max(round(math.hypot(spread, high), 4), fit)
    return Measurement(max(fit, spread), (spread, widest), _HEIGHTS)


def _recorded(table: object, own: Mapping[Key, Any]) -> dict[Key, Measurement]:
    """Credit the layer's own settings to the readings in its record, unless they were edited."""
    names = {each.setting: name for name, each in MEASURES.items()}
    try:
        record = Measured.model_validate(table)
    except ValidationError:
        record = None
    if record is None or record.ranges.keys() - {*names, ".".join(_FIT)}:
        raise BadInputError(
            f"[{ORIGINS}] is not as paletti wrote it. Delete it, or put your lines above it."
        )
    found = {}
    for setting, (low, high) in record.ranges.items():
        key, name = full_key(setting), names.get(setting, "")
        value = parse_value(show_value(own.get(key)))
        if isinstance(value, int | float) and 0 <= low <= value <= high:
            readings = record.readings.get(name, ())
            found[key] = Measurement(value, (low, high), name or _HEIGHTS, readings)
    return found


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
