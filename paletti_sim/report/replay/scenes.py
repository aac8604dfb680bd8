"""Everything that a page draws of a story, measured here and ready for JSON.

Margins and centres of mass are the engine's own. The hull is worked out only to be drawn.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce

from paletti_sim.engine.judge import judge_tower
from paletti_sim.replays.hulls import support_hull
from paletti_sim.replays.positions import Position, Spot
from paletti_sim.replays.stakes import marker_matters
from paletti_sim.replays.stored import Document
from paletti_sim.report.replay.ending import level_of_action
from paletti_sim.report.replay.story import Story, ToldGame
from paletti_sim.report.replay.telling import LEVELS, Line, Turn
from paletti_sim.scenario.rules import WinRule


def scenes(story: Story) -> Document:
    sides = [_side(side) for side in story.sides]
    return {
        "levels": LEVELS,
        "sides": sides,
        "partsAt": story.parts_at,
        # One scale for all turns and both sides, so that nothing jumps.
        "reach": max(_reach(side) for side in story.sides),
        "height": max(_height(turn.after) for side in story.sides for turn in side.turns),
    }


def _side(side: ToldGame) -> Document:
    pieces = side.game.scenario.pieces
    return {
        "ending": side.ending,
        "scoresAre": _scores_are(side.turns[0].after),
        "baseRadius": pieces.base_radius_mm,
        "pillarHeight": pieces.pillar_height_mm,
        "floorThickness": pieces.floor_thickness_mm,
        "pillars": [{"owner": p["owner"], "radius": p["radius"]} for p in side.game.pillars],
        "outlines": [_points(floor["outline"]) for floor in side.turns[-1].after.floors],
        "turns": [_scene(turn) for turn in side.turns],
    }


def _scores_are(position: Position) -> str:
    if marker_matters(position.game.scenario):
        return "Points on the top floor"
    return "Total points" if position.totals_count else ""


def _scene(turn: Turn) -> Document:
    after, last = turn.after, turn.events[-1]
    handled = [e["pillar"] for e in turn.events if e.get("pillar") is not None]
    barred = {pillar for event in turn.events for pillar in event.get("barred") or ()}
    # After a collapse the pillar in hand is gone, which would make the others seem needed.
    barred |= (turn.before if last["kind"] == "collapse" else after).needed_by_floors
    covered = {spot.on for spot in after.spots.values()}
    under = {pillar: list(_under(pillar, after)) for pillar in after.spots}
    forward = {each for pillar in handled for each in (pillar, *under.get(pillar, ()))}
    supports, collapsed = _supports(after), last["kind"] == "collapse"
    minutes, seconds = divmod(round(last["time"]), 60)
    return {
        "title": f"Turn {turn.number}" if turn.number else "Set-up",
        "clock": f"{minutes}:{seconds:02}",
        "lines": [_line(line) for line in turn.lines],
        "scores": list(after.deciding_scores.values()),
        "standings": [_standing(turn, seat) for seat in after.scores],
        "tallies": [_tally(after, seat) for seat in after.scores],
        **({"chances": last["chances"]} if "chances" in last else {}),
        "culprit": last["seat"] if collapsed else None,
        "pillars": [
            _placed(pillar, spot)
            | {"tier": after.tier(pillar), "locked": pillar in after.locked}
            | {"handled": pillar in handled, "covered": pillar in covered}
            | {"barred": pillar in barred}
            | {"under": under[pillar], "forward": pillar in forward}
            for pillar, spot in after.spots.items()
        ],
        "vacated": [
            _placed(pillar, spot)
            for pillar, spot in turn.before.spots.items()
            if after.spots.get(pillar) != spot
        ],
        "supports": supports,
        "workingLevel": _fallen_level(turn, supports)
        if collapsed
        else _working_level(turn, handled),
    }


def _standing(turn: Turn, seat: int) -> str:
    after, game = turn.after, turn.after.game
    rule = game.scenario.rules.win_rule
    result = game.row if turn.number == game.row["turns"] else {}
    leads = "built last" if rule is WinRule.LAST_BUILDER else "leads"
    is_by_marker = rule is WinRule.MARKER and after.holder
    titles = {
        "\u2605\u00a0wins": result.get("winner"),
        "(toppled the tower)" if game.row["ending"] == "collapse" else "(ended it)": result.get(
            "culprit"
        ),
        f"\u25b2\u00a0{leads}": None if is_by_marker or result else after.leader,
    }
    if marker_matters(game.scenario):
        titles["\u25c6\u00a0holds the marker"] = after.holder
        titles["\u25c7\u00a0previous holder"] = after.previous_holder
    return "\n".join(title for title, whose in titles.items() if whose == seat)


def _tally(position: Position, seat: int) -> str:
    """What a score alone does not show."""
    if not marker_matters(position.game.scenario):
        return ""
    start, total = position.starts[seat], position.totals[seat]
    notes = [f"{total} in all"] * position.shows_totals + [f"floors start at {start}"] * bool(start)
    return "\n".join(notes)


def _under(pillar: int, position: Position) -> Iterator[int]:
    while (below := position.spots[pillar].on) is not None:
        yield (pillar := below)


def _working_level(turn: Turn, handled: list[int]) -> int:
    """Where the turn's last pillar was pulled, or else the level under the top floor."""
    if not handled or turn.after.top > turn.before.top:
        return turn.after.top - 1
    return turn.before.spots[handled[-1]].level


def _fallen_level(turn: Turn, supports: list[Document]) -> int:
    """Where the hand was, unless its pull tipped a floor on another level instead."""
    before = reduce(Position.after, turn.events[:-1], turn.before)
    level = level_of_action(turn.events[-1], before)
    tipping = [each for each, support in enumerate(supports) if not support["stands"]]
    return min(tipping, key=lambda each: abs(each - level), default=level)


def _line(line: Line) -> Document:
    if (risk := line.risk) is None:
        return {"text": line.text, "risks": []}
    seen = {
        "name": "Risk as the player saw it",
        "chance": round(risk.seen, 4),
        "text": line.risks[0],
    }
    true = {"name": "Real risk of tipping", "chance": round(risk.true, 4), "text": line.risks[1]}
    return {"text": line.text, "risks": [seen, true]}


def _placed(pillar: int, spot: Spot) -> Document:
    return {"id": pillar, "level": spot.level, "x": round(spot.x, 1), "y": round(spot.y, 1)}


def _supports(position: Position) -> list[Document]:
    """How each floor is held up, from blue upwards."""
    numbers = {pillar: number for number, pillar in enumerate(position.spots)}
    pillars = [
        position.game.pillars[pillar]
        | {"level": spot.level, "x": spot.x, "y": spot.y}
        | {"on": None if spot.on is None else numbers[spot.on]}
        for pillar, spot in position.spots.items()
    ]
    verdicts = judge_tower(position.floors, pillars).floors
    return [
        {
            "margin": None if verdict.margin_mm is None else round(verdict.margin_mm, 1),
            "stands": verdict.stands,
            "centre": _points([verdict.centre])[0],
            "hull": _hull(floor, [pillars[number] for number in verdict.supports]),
        }
        for floor, verdict in zip(position.floors, verdicts, strict=True)
    ]


def _hull(floor: Document, supports: list[Document]) -> list[list[float]]:
    discs = [(pillar["x"], pillar["y"], pillar["radius"]) for pillar in supports]
    return _points(support_hull(floor["outline"], discs).tolist())


def _points(points: Iterable[Sequence[float]]) -> list[list[float]]:
    return [[round(x, 1), round(y, 1)] for x, y in points]


def _reach(side: ToldGame) -> float:
    """Half the width of the square that holds the base and every floor."""
    floors = side.turns[-1].after.floors
    corners = [abs(value) for floor in floors for corner in floor["outline"] for value in corner]
    return round(max(side.game.scenario.pieces.base_radius_mm, *map(float, corners)), 1)


def _height(position: Position) -> float:
    """Measure the tower from the top of the base, with room for a pillar on the top floor."""
    pieces = position.game.scenario.pieces
    pillars = position.top + 1 + max(map(position.tier, position.spots))
    return pillars * pieces.pillar_height_mm + position.top * pieces.floor_thickness_mm
