"""Whether one action is legal and leaves the tower standing, whoever does it and why."""

import math

from shapely import MultiPoint, Polygon

from tests.referee.checks import TOLERANCE_MM, Check, require
from tests.referee.room import has_any_room
from tests.referee.statics import depth, floor_margins, stack_margins
from tests.referee.tower import BLUE


def check_attempt(tower, event):
    """A move, an abort or a collapse with a pillar."""
    pillar = tower.pillars[event["pillar"]]
    require(pillar.level < tower.top, Check.BELOW_TOP, pillar)
    require(pillar.id not in tower.locked, Check.LOCK, pillar)
    require(not tower.is_needed_as_support(pillar), Check.SUPPORT_RULE, pillar)
    if event["kind"] == "move":
        _check_standing(tower.without(pillar), Check.STANDS_IN_HAND)
        _check_spot(tower, event)
        _check_standing(tower.after(event), Check.FLOOR_STANDS)
        return
    require(has_any_room(tower, pillar), Check.ROOM, pillar)
    if event["kind"] == "abort":
        is_explained = event["on_purpose"] is True or event["true_risk"] > 0
        require(is_explained and isinstance(event["on_purpose"], bool), Check.ON_PURPOSE, pillar)
    if event["kind"] == "collapse" and event["during"] == "place":
        _check_standing(tower.without(pillar), Check.STANDS_IN_HAND)


def check_floor(tower, event):
    """A floor, or a collapse under one."""
    level = tower.top + 1
    require(level <= tower.last_floor, Check.FLOOR_SHAPE, "no floor is left")
    needed = tower.supports_needed(level)
    if event["kind"] == "collapse":
        require(len(tower.on_level(tower.top)) >= needed, Check.SUPPORTS, "too few to try")
        return
    require(event["level"] == level, Check.ON_TOP, f"level {level} is next")
    outline = Polygon(event["outline"])
    largest = math.inf if level == BLUE else tower.floors[tower.top].outline.area
    require(outline.is_valid and event["mass"] > 0, Check.FLOOR_SHAPE, "not a solid piece")
    require(outline.area < largest, Check.FLOOR_SHAPE, f"{outline.area} mm2 on {largest} mm2")
    if level == BLUE or not tower.rules["floor_overhang"]:
        reach = max(math.hypot(x, y) for x, y in event["outline"])
        require(reach <= tower.base_radius + TOLERANCE_MM, Check.OVERHANG, f"reaches {reach} mm")
    laid = tower.after(event)
    require(len(laid.supports(level)) >= needed, Check.SUPPORTS, laid.supports(level))
    _check_standing(laid, Check.FLOOR_STANDS)


def check_excuse(tower, reason, later_events):
    """Why no floor was laid. Its outline is known only if it is laid later."""
    on_top = [pillar.centre for pillar in tower.on_level(tower.top)]
    if tower.top == tower.last_floor:
        allowed = {"none-left"}
    elif len(on_top) < tower.supports_needed(tower.top + 1):
        allowed = {"no-position"}
    else:
        allowed = {"no-position", "hopeless", "slipped"}
        floor = next((each for each in later_events if each["kind"] == "floor"), None)
        if floor and _is_plainly_legal(tower, on_top, Polygon(floor["outline"])):
            allowed.remove("no-position")
    require(reason in allowed, Check.FLOOR_DUTY, f"'{reason}' is not one of {sorted(allowed)}")


def check_slips(game):
    """Under the constant hand model. A pillar is at risk twice, and a floor once."""
    effort = game["effort"]
    for event in game["events"][1:] if effort["hand_model"] == "constant" else ():
        if stages := {"move": 2, "floor": 1}.get(event["kind"]):
            handicap, hands = (game[key][event["seat"] - 1] for key in ("handicaps", "hands"))
            factors = (effort[key] for key in ("steadied", "weak_hand") if handicap[key])
            due = 1 - (1 - math.prod(factors, start=hands["slip"])) ** stages
            require(math.isclose(event["true_risk"], due, abs_tol=1e-9), Check.SLIP, due)


def _is_plainly_legal(tower, centres, outline):
    """Whether the floor, centred over the pillars, covers enough of them at any angle."""
    middle = MultiPoint(centres).centroid
    sure = outline.exterior.distance(outline.centroid) - TOLERANCE_MM
    covered = sum(middle.distance(centre) < sure for centre in MultiPoint(centres).geoms)
    return tower.rules["floor_overhang"] and covered >= tower.supports_needed(tower.top + 1)


def _check_spot(tower, event):
    require(event["level"] == tower.top, Check.ON_TOP, f"level {tower.top} is the top")
    if event["on"] is not None:
        allowed = tower.rules["red_stacking"]
        tops = [
            pillar.id for pillar in tower.on_level(tower.last_floor) if not tower.stacked_on(pillar)
        ]
        require(allowed and event["on"] in tops, Check.STACKING, f"the tops are {tops}")
    tower = tower.after(event)
    pillar = tower.pillars[event["pillar"]]
    if pillar.on is None:
        spare = depth(pillar.centre, tower.floors[tower.top].outline) - pillar.radius
        require(spare >= -TOLERANCE_MM, Check.OUTLINE, f"{-spare} mm over the edge")
    for other in tower.without(pillar).on_level(tower.top):
        if tower.height(other) == tower.height(pillar):
            require(pillar.gap_to(other) >= -TOLERANCE_MM, Check.CLEARANCE, other)


def _check_standing(tower, check):
    for pillar, margin in stack_margins(tower).items():
        require(margin >= -TOLERANCE_MM, Check.STACK_STANDS, f"pillar {pillar} has {margin} mm")
    for level, margin in floor_margins(tower).items():
        require(margin >= -TOLERANCE_MM, check, f"floor {level} has {margin} mm")
