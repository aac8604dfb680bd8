"""What can be measured on a real copy, and how a reading is checked."""

import math
import re
from typing import NamedTuple

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.fields import Range
from paletti_sim.scenario.rules import Floor
from paletti_sim.scenario.text import fold, parse_value, show_value, split_list

MEASURED = "measured"
# The table in which a file that we write says which of its settings were measured.
ORIGINS = "origins"
MAX_READINGS = 100


class Instrument(NamedTuple):
    name: str
    unit: str
    precision: float
    widest_ratio: float  # between two readings of one thing
    mistakes: tuple[tuple[float, str], ...]  # what a reading may be in, and its factor


_LENGTHS = ((10, "centimetres"), (25.4, "inches"), (2, "a radius"))
CALIPERS = Instrument("Calipers", "mm", 0.1, 1.2, _LENGTHS)
RULER = Instrument("Ruler", "mm", 1, 1.2, _LENGTHS)
SCALE = Instrument("Kitchen scale", "g", 1, 1.2, ((1000, "kilograms"), (28.35, "ounces")))
LEVEL = Instrument("Phone level", "degrees", 2, 2, ((180 / math.pi, "radians"),))
STOPWATCH = Instrument("Stopwatch", "s", 1, math.inf, ((60, "minutes"),))


class Measure(NamedTuple):
    """`sane` is what any copy might read. `task` tells the user what to do."""

    setting: str
    instrument: Instrument
    sane: Range
    task: str


def _timing(name: str, sane: Range, task: str) -> dict[str, Measure]:
    return {name: Measure(f"timing.{name}", STOPWATCH, sane, task)}


def _piece(setting: str, instrument: Instrument, sane: Range, task: str) -> Measure:
    return Measure(f"pieces.{setting}", instrument, sane, task)


# From the instrument whose readings move the printed game's scorecard most: see the manual.
MEASURES: dict[str, Measure] = {
    **_timing("pull_s", (1, 180), "Pulling a pillar, from first touch until it is out"),
    **_timing("think_s", (0.5, 300), "Thinking, until the first touch"),
    **_timing("place_s", (1, 120), "Standing that pillar on top"),
    **_timing("floor_s", (4, 400), "Laying a floor"),
    **_timing("talk_s", (0.5, 180), "Claiming to be stuck, or objecting"),
    **_timing("set_up_s", (15, 900), "Standing all pillars and laying blue"),
    "floor_thickness_mm": _piece("floor_thickness_mm", CALIPERS, (2.5, 14), "The edge of a floor"),
    "pillar_height_mm": _piece(
        "pillar_height_mm", CALIPERS, (30, 120), "The height of each of five pillars"
    ),
    "thin_diameter_mm": _piece("thin_radius_mm", CALIPERS, (6, 18), "Across a thin pillar"),
    "thick_diameter_mm": _piece("thick_radius_mm", CALIPERS, (14, 36), "Across a thick pillar"),
    "hexagonal_across_flats_mm": _piece(
        "hexagonal_radius_mm", CALIPERS, (9, 26), "Between opposite faces of a hexagonal pillar"
    ),
    "base_diameter_mm": _piece("base_radius_mm", RULER, (160, 380), "Across the base"),
    **{
        f"{floor.word}_widest_mm": _piece(
            f"{floor.word}_radius_mm",
            RULER,
            (0.65 * usual, 1.5 * usual),
            f"The {floor.word} floor, where it is widest",
        )
        for floor, usual in zip(Floor, (200, 180, 160, 130, 105), strict=True)
    },
    "tilt_degrees": _piece(
        "friction",
        LEVEL,
        (5, 50),
        "Tilt a floor until a lying pillar slides lengthwise",
    ),
    "all_pillars_g": _piece("pillar_density_kg_m3", SCALE, (40, 600), "All 20 pillars together"),
    "all_floors_g": _piece(
        "floor_density_kg_m3", SCALE, (100, 1400), "All five floors together, without the base"
    ),
}


def refuse_decimal_commas(name: str, typed: str) -> None:
    """Only the spaces tell `9,8, 9,9` from four readings, and parsing loses them."""
    # Calipers show tenths, so for them `9,8,9,9` is suspect too.
    more = r"(?:,\d+,\d)*" * (MEASURES[name].instrument is CALIPERS)
    for part in re.split(r",\s|[;\[\]]", typed):
        if found := re.fullmatch(rf"\s*(\d+),(\d\d?){more},?\s*", part):
            raise BadInputError(
                f"{MEASURED}.{name} seems to have decimal commas. Write {found[1]}.{found[2]}, or "
                "else put a space after each comma that parts two readings."
            )


def readings_of(name: str, given: object) -> tuple[float, ...]:
    """Take one reading or a list, or refuse it with its likely cause."""
    measure, key = MEASURES[name], f"{MEASURED}.{name}"
    if isinstance(given, str):
        refuse_decimal_commas(name, given)
        given = split_list(given.strip().removeprefix("[").removesuffix("]"))
    items = [each for each in (given if isinstance(given, list | tuple) else [given]) if each != ""]
    if not 0 < len(items) <= MAX_READINGS:
        raise BadInputError(f"{key} needs 1 to {MAX_READINGS} readings. Or leave its line out.")
    values = tuple(_number(each, key, measure.instrument) for each in items)
    (low, high), unit = measure.sane, measure.instrument.unit
    shown, is_sane = show_value(values)[:60], low <= min(values) and max(values) <= high
    if is_sane and max(values) <= min(values) * measure.instrument.widest_ratio:
        return values
    pairs = zip(values[::2], values[1::2], strict=False)
    joined = [float(f"{a:.0f}.{b:.0f}") for a, b in pairs if a % 1 == b % 1 == 0 <= b < 100]
    if 2 * len(joined) == len(values) and low <= joined[0] <= high > 3 * values[1]:
        raise BadInputError(
            f"{key} = {shown} seems to have decimal commas. Write {show_value(joined[0])}, with a "
            "point, and keep commas for between readings."
        )
    if is_sane or any(low <= each <= high for each in values):
        raise BadInputError(
            f"{key} = {shown} has readings far apart. One may be mistyped, in another unit or of "
            "another piece."
        )
    mistakes = measure.instrument.mistakes
    causes = [cause for factor, cause in mistakes if low <= values[0] * factor <= high]
    raise BadInputError(
        f"{key} = {shown} is outside {low:g} to {high:g} {unit}. "
        + (f"Is it {' or '.join(causes)}? Give {unit}." if causes else "Check what was measured.")
    )


def _number(given: object, key: str, instrument: Instrument) -> float:
    """Text may have its unit after it, and a time may be written as a stopwatch shows it."""
    number = given
    if isinstance(given, str):
        text = re.sub(rf" *({instrument.unit}|\N{{DEGREE SIGN}})$", "", fold(given))
        clock = re.fullmatch(r"(\d{1,2}):(\d\d(?:\.\d+)?)", text)
        is_clock = clock and instrument is STOPWATCH
        number = 60 * int(clock[1]) + float(clock[2]) if clock and is_clock else parse_value(text)
    if isinstance(number, bool) or not isinstance(number, int | float) or not abs(number) < 1e9:
        raise BadInputError(
            f"{key} takes numbers of {instrument.unit}, with a decimal point, not "
            f"'{show_value(given)[:40]}'."
        )
    return float(number)
