"""A described tower: reading it from JSON, and the checks on it. Millimetres and grams."""

import json
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import combinations
from pathlib import Path

import numpy as np

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.outlines import (
    MAX_COORDINATE_MM,
    MAX_CORNERS,
    Points,
    checked_outline,
    depth_inside,
)
from paletti_sim.scenario.reading import read_text
from paletti_sim.scenario.text import fold, parse_value

# What rounding coordinates and radii to 0.01 mm can do to the gap between two pieces.
ROUNDING_MM = 0.025

MAX_FILE_BYTES = 100_000_000
MAX_FLOORS = 5
MAX_PILLARS = 20
MAX_MASS_GRAMS = 1e9
# Sizes and masses are squared and divided by, which must not underflow.
SMALLEST = 1e-30


@dataclass(frozen=True)
class DescribedFloor:
    outline: Points
    mass: float


@dataclass(frozen=True)
class DescribedPillar:
    level: int
    x: float
    y: float
    radius: float
    mass: float
    on: int | None

    def gap_to(self, other: "DescribedPillar") -> float:
        return math.hypot(self.x - other.x, self.y - other.y) - self.radius - other.radius


@dataclass(frozen=True)
class DescribedTower:
    """Floors are named by level, from 1, and pillars by index, from 0."""

    floors: list[DescribedFloor]
    pillars: list[DescribedPillar]

    def overhangs(self) -> Iterator[tuple[int, float]]:
        """The pillars that reach beyond the floor they stand on, and by how much."""
        for index, pillar in enumerate(self.pillars):
            if pillar.level > 0 and pillar.on is None:
                outline = self.floors[pillar.level - 1].outline
                depth = float(depth_inside(outline, np.array([[pillar.x, pillar.y]]))[0])
                if pillar.radius - depth > ROUNDING_MM:
                    yield index, pillar.radius - depth


def check_placing(tower: DescribedTower) -> None:
    """Refuses pillars that could not be where they are said to be, even for an instant."""
    _check_levels(tower)
    tiers = [_tier(tower.pillars, index) for index in range(len(tower.pillars))]
    _check_stacks(tower)
    for index, overhang in tower.overhangs():
        pillar = tower.pillars[index]
        if overhang > pillar.radius + ROUNDING_MM:
            raise BadInputError(
                f"pillar {index} is off its floor: its centre is "
                f"{overhang - pillar.radius:.2f} mm outside floor {pillar.level}"
            )
    for (first, one), (second, other) in combinations(enumerate(tower.pillars), 2):
        side_by_side = (one.level, tiers[first]) == (other.level, tiers[second])
        if side_by_side and -one.gap_to(other) > min(ROUNDING_MM, one.radius, other.radius):
            raise BadInputError(
                f"pillars {first} and {second} overlap by {-one.gap_to(other):.3g} mm "
                f"on level {one.level}"
            )


def _check_levels(tower: DescribedTower) -> None:
    for index, pillar in enumerate(tower.pillars):
        if pillar.level > len(tower.floors):
            raise BadInputError(
                f"pillar {index} stands on floor {pillar.level}, which is missing: "
                f"the top floor is {len(tower.floors)}"
            )
        if pillar.on is not None and pillar.on >= len(tower.pillars):
            raise BadInputError(
                f"pillar {index} is 'on' pillar {pillar.on}, which is missing: "
                f"the pillars are numbered 0 to {len(tower.pillars) - 1}"
            )


def _tier(pillars: list[DescribedPillar], index: int) -> int:
    chain = [index]
    while (under := pillars[chain[-1]].on) is not None:
        if under in chain:
            path = " on ".join(str(each) for each in [*chain, under])
            raise BadInputError(f"pillar {index} has a circular 'on': {path}")
        chain.append(under)
    return len(chain) - 1


def _check_stacks(tower: DescribedTower) -> None:
    carrying: dict[int, int] = {}
    for index, pillar in enumerate(tower.pillars):
        if pillar.on is None:
            continue
        under, claim = tower.pillars[pillar.on], f"pillar {index} is 'on' pillar {pillar.on}"
        if under.level < len(tower.floors):
            raise BadInputError(f"{claim}, which is below the top floor; stacks stand only there")
        if pillar.level != under.level:
            raise BadInputError(f"{claim}, so its level must be {under.level}, not {pillar.level}")
        if pillar.on in carrying:
            raise BadInputError(f"{claim}, which already carries pillar {carrying[pillar.on]}")
        if pillar.gap_to(under) > ROUNDING_MM:
            raise BadInputError(f"{claim}, but misses it by {pillar.gap_to(under):.2f} mm")
        carrying[pillar.on] = index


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
