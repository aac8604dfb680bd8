"""Reading a tower file: JSON in, well-formed towers or one clear message out."""

import json
import math
from collections import Counter
from difflib import get_close_matches
from pathlib import Path

import numpy as np

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.outlines import MAX_COORDINATE_MM, MAX_CORNERS, checked_outline
from paletti_sim.scenario.reading import read_text
from paletti_sim.scenario.text import fold, parse_value
from paletti_sim.scenario.towers import (
    DescribedFloor,
    DescribedPillar,
    DescribedTower,
    check_placing,
)

MAX_FILE_BYTES = 100_000_000
MAX_FLOORS = 5
MAX_PILLARS = 20
MAX_MASS_GRAMS = 1e9
# Sizes and masses are squared and divided by, which must not underflow.
SMALLEST = 1e-30


def read_towers(path: Path) -> list[DescribedTower]:
    document = _parse(read_text(path, ".json", MAX_FILE_BYTES), path)
    towers = []
    for index, entry in enumerate(document if isinstance(document, list) else [document]):
        try:
            towers.append(checked_tower(entry))
        except BadInputError as error:
            raise BadInputError(f"{path}, tower {index}: {error}.") from None
    return towers


def checked_tower(entry: object) -> DescribedTower:
    fields = _fields(entry, "it", ("floors", "pillars"))
    floors = _items(fields["floors"], "floors", MAX_FLOORS)
    pillars = _items(fields["pillars"], "pillars", MAX_PILLARS)
    if not floors:
        raise BadInputError("floor 1 is missing: a tower needs at least one floor")
    tower = DescribedTower(
        [_floor(floor, level) for level, floor in enumerate(floors, start=1)],
        [_pillar(pillar, f"pillar {index}") for index, pillar in enumerate(pillars)],
    )
    check_placing(tower)
    return tower


def _parse(text: str, path: Path) -> object:
    def without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
        fields = {fold(key): value for key, value in pairs}
        if len(fields) < len(pairs):
            ((key, _),) = Counter(fold(key) for key, _ in pairs).most_common(1)
            raise BadInputError(f"{path} gives {_shown(key)} twice in one object.")
        return fields

    if not text.strip():
        raise BadInputError(f"{path} is empty. It should hold a list of towers, as JSON.")
    try:
        return json.loads(text, object_pairs_hook=without_repeats, parse_int=float)
    except json.JSONDecodeError as error:
        near = " ".join(text[max(error.pos - 20, 0) : error.pos + 20].split())
        raise BadInputError(
            f"{path} is not valid JSON: {error.msg} (line {error.lineno}, column {error.colno}), "
            f"near '{near}'. JSON allows no comments, and no comma after the last item."
        ) from None
    except RecursionError:
        raise BadInputError(f"{path} is nested too deeply to be a list of towers.") from None


def _floor(entry: object, level: int) -> DescribedFloor:
    name = f"floor {level}"
    fields = _fields(entry, name, ("outline", "mass"))
    # A replay's floor event says which floor it is.
    if fields.get("level") is not None and _index(fields["level"], f"{name}'s level") != level:
        raise BadInputError(
            f"{name} is missing: the floor in its place has level {_shown(fields['level'])}"
        )
    # Room for a closed ring, or for every corner twice.
    corners = fields["outline"]
    if not isinstance(corners, list) or not 3 <= len(corners) <= 2 * MAX_CORNERS:
        found = len(corners) if isinstance(corners, list) else _shown(corners)
        raise BadInputError(f"{name}'s outline must list 3 to {MAX_CORNERS} corners, not {found}")
    points = [_corner(corner, f"{name}'s corner {index}") for index, corner in enumerate(corners)]
    try:
        outline = checked_outline(np.array(points), f"{name}'s outline")
    except ValueError as error:
        raise BadInputError(str(error)) from None
    return DescribedFloor(outline, _positive(fields["mass"], f"{name}'s mass", MAX_MASS_GRAMS))


def _corner(entry: object, name: str) -> tuple[float, float]:
    if not isinstance(entry, list) or len(entry) != 2:
        raise BadInputError(f"{name} must be [x, y], not {_shown(entry)}")
    return _coordinate(entry[0], f"the x of {name}"), _coordinate(entry[1], f"the y of {name}")


def _pillar(entry: object, name: str) -> DescribedPillar:
    fields = _fields(entry, name, ("level", "x", "y", "radius", "mass"))
    return DescribedPillar(
        level=_index(fields["level"], f"{name}'s level"),
        x=_coordinate(fields["x"], f"{name}'s x"),
        y=_coordinate(fields["y"], f"{name}'s y"),
        radius=_positive(fields["radius"], f"{name}'s radius", MAX_COORDINATE_MM),
        mass=_positive(fields["mass"], f"{name}'s mass", MAX_MASS_GRAMS),
        on=None if fields.get("on") is None else _index(fields["on"], f"{name}'s 'on'"),
    )


def _fields(entry: object, name: str, required: tuple[str, ...]) -> dict[str, object]:
    """Take the wanted keys and ignore others, so that pieces can be pasted from a replay."""
    if not isinstance(entry, dict):
        raise BadInputError(
            f"{name} must be an object with the keys {', '.join(required)}, not {_shown(entry)}"
        )
    for key in required:
        if key not in entry:
            alike = get_close_matches(key, [other for other in entry if other not in required], 1)
            advice = f" (is {_shown(alike[0])} meant to be '{key}'?)" if alike else ""
            raise BadInputError(f"{name} has no '{key}'{advice}")
    return entry


def _items(value: object, name: str, most: int) -> list[object]:
    if not isinstance(value, list):
        raise BadInputError(f"'{name}' must be a list, not {_shown(value)}")
    if len(value) > most:
        raise BadInputError(f"it has {len(value)} {name}, and a tower has at most {most}")
    return value


def _number(value: object, name: str) -> float:
    number = parse_value(value) if isinstance(value, str) else value
    if isinstance(number, bool) or not isinstance(number, int | float) or not math.isfinite(number):
        raise BadInputError(f"{name} must be a finite number, not {_shown(value)}")
    return float(number)


def _coordinate(value: object, name: str) -> float:
    number = _number(value, name)
    if abs(number) > MAX_COORDINATE_MM:
        raise BadInputError(f"{name} must be within {MAX_COORDINATE_MM:,} mm, not {number:g}")
    return number


def _positive(value: object, name: str, most: float) -> float:
    number = _number(value, name)
    if number <= 0:
        raise BadInputError(f"{name} must be positive, not {number:g}")
    if not SMALLEST <= number <= most:
        raise BadInputError(f"{name} must be from {SMALLEST:g} to {most:,.0f}, not {number:g}")
    return number


def _index(value: object, name: str) -> int:
    number = _number(value, name)
    if not number.is_integer() or number < 0:
        raise BadInputError(f"{name} must be a whole number from 0, not {number:g}")
    return int(number)


def _shown(value: object) -> str:
    if isinstance(value, list | dict):
        return f"a list of {len(value)}" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False).removesuffix(".0")
    return text if len(text) <= 40 else f"{text[:37]}..."
