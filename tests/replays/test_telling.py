from dataclasses import replace

import pytest
import shapely

from paletti_sim.questions.finding import Statement
from paletti_sim.report.replay.ending import tell_ending
from paletti_sim.report.replay.scenes import scenes
from paletti_sim.report.replay.telling import (
    LEVELS,
    LONG_SHOT,
    Line,
    ToldRisk,
    tell_turns,
)
from paletti_sim.report.templating import say
from tests.replays.games import played, story_of

TABLES = [
    {"players": 2, "seats": "saboteur:expert", "upper_supports": 2},
    {"players": 2, "seats": "random", "two_player": "one-colour"},
    {"players": 3, "seats": "saboteur,random,tactician"},
    {"players": 3, "rules": "rulebook", "seats": "greedy:child"},
    {"players": 4, "rules": "french", "seats": "saboteur", "marker_from": "blue"},
]
PHRASES = {
    "marker_changes": ("first to take the marker", "takes the marker from"),
    "aborts": ("It is locked",),
    "challenges": ("objects, and must prove it",),
    "pillars_removed": ("leaves the game",),
    "neutral_moves": tuple(f"moves a {size} neutral" for size in ("thick", "hexagonal", "thin")),
    "two_pillar_floors": ("floor on 2 pillars",),
}
USUAL = {"propose": {"no_floor": None}, "abort": {"on_purpose": False}}
THICK_OF_SEAT = {1: 0, 2: 5, 3: 10, None: 15}


def event(kind, seat, **fields):
    return {"turn": 1, "time": 60, "seat": seat, "kind": kind, **USUAL.get(kind, {}) | fields}


def pulled(kind, seat, owner, risk=0.1, **fields):
    place = {"level": 1, "x": 0, "y": 0, "on": None} if kind == "move" else {}
    pillar = THICK_OF_SEAT[owner]
    return event(kind, seat, pillar=pillar, seen_risk=risk, true_risk=2 * risk, **place | fields)


def first_turn(*events, **settings):
    """The lines of a made-up first turn of three players, whose colours are in seat order."""
    (game,) = played(1, players=3, **settings)
    pillars = [p | {"owner": list(THICK_OF_SEAT)[p["colour"] - 1]} for p in game.pillars]
    return tell_turns(replace(game, pillars=pillars, events=[game.events[0], *events]))[1].lines


@pytest.mark.parametrize("table", TABLES)
def test_the_telling_agrees_with_the_stored_row(table):
    for game in played(25, **table):
        turns = tell_turns(game)
        text = " ".join(line.text for turn in turns for line in turn.lines)
        for column, phrases in PHRASES.items():
            assert sum(map(text.count, phrases)) == game.row[column], column
        end = turns[-1].after
        assert (end.holder, end.previous_holder) == (
            game.row["holder"],
            game.row["previous_holder"],
        )
        assert (len(turns) - 1, end.top) == (game.row["turns"], game.row["top_floor"])
        risks = [line.risk.true for turn in turns for line in turn.lines if line.risk]
        assert risks == [e["true_risk"] for e in game.events if e.get("true_risk")]
        assert "None" not in text + tell_ending(game)


def test_a_topple_on_purpose_is_not_told_as_a_slip():
    topple = pulled("collapse", 1, owner=1, during="pull", on_purpose=True)
    (line,) = first_turn(topple | {"seen_risk": 1, "true_risk": 1})
    assert line.text == (
        "Seat 1 knocks a thick pillar on the base over on purpose, and the tower falls."
    )
    assert line.risk is None


def test_a_failed_challenge_is_told_with_its_forfeit():
    claim = event("propose", 1), event("object", 2), pulled("abort", 2, owner=1)
    forfeit = pulled("move", 1, owner=2, risk=0.3), event("remove", 1, pillar=THICK_OF_SEAT[2])
    assert [(line.text, line.risk) for line in first_turn(*claim, *forfeit)] == [
        (
            "Seat 1 claims to be stuck. Seat 2 objects, and must prove it. Seat 2 tries a thick "
            "pillar of seat 1 on the base, but has to give up. It is locked for good.",
            ToldRisk(0.1, 0.2),
        ),
        (
            "As a forfeit, seat 1 moves a thick pillar of seat 2 from the base up to blue. The "
            "pillar leaves the game.",
            ToldRisk(0.3, 0.6),
        ),
    ]
    assert first_turn(*claim)[-1].text.endswith("Seat 1 takes no forfeit.")


@pytest.mark.parametrize(
    ("reason", "words"),
    [
        ("none-left", "no floor left"),
        ("no-position", "enough pillars"),
        ("hopeless", "seat 1 sees no place"),
        ("slipped", "takes it off again"),
        ("held-back", "rules do not allow"),
    ],
)
def test_a_turn_ends_with_why_no_floor_was_laid(reason, words):
    claim = event("propose", 1, no_floor=reason)
    failed = event("object", 2), pulled("abort", 2, owner=1)
    forfeit = pulled("move", 1, owner=2), event("remove", 1, pillar=THICK_OF_SEAT[2])
    for events in ([claim], [claim, *failed], [claim, *failed, *forfeit]):
        lines = first_turn(*events, rules="french")
        assert words in lines[-1].text
        assert " ".join(line.text for line in lines).count(words) == 1


@pytest.mark.parametrize(("risk", "words"), [(0, "gives up on purpose"), (0.1, "back on purpose")])
def test_an_abort_on_purpose_is_not_told_as_a_slip(risk, words):
    (line,) = first_turn(pulled("abort", 1, owner=1, risk=risk, on_purpose=True))
    assert words in line.text


def test_a_stolen_turn_is_told_one_action_a_line():
    duty, interrupt, build = first_turn(
        pulled("abort", 1, owner=None, risk=0),
        event("interrupt", 3),
        pulled("move", 3, owner=None) | {"pillar": 16},
        pulled("move", 3, owner=3),
    )
    assert duty.text.startswith("On neutral duty, seat 1 takes hold of a thick neutral pillar")
    assert duty.risk is None
    assert interrupt.text.startswith("Seat 3 steps in")
    assert interrupt.text.endswith("Seat 1 loses the turn to seat 3.")
    assert build.text.endswith("a thick pillar from the base up to blue, and now has 3 points.")


@pytest.mark.parametrize(
    ("culprit", "holder", "winner", "words"),
    [
        (None, 2, 2, "at the end. The game ends in turn 9, after 1 minute, because nothing"),
        (1, 2, 2, "Seat 2 wins, because they hold"),
        (2, 2, 3, "Seat 3 wins, because they held the marker before seat 2"),
        (2, 2, None, "Nobody wins, because only seat 2 ever held"),
        (2, 2, 2, "Seat 2 wins, because they are the only one"),
        (1, None, None, "Nobody wins, because nobody had taken"),
    ],
)
def test_the_ending_says_who_won_and_why(culprit, holder, winner, words):
    row = {"culprit": culprit, "holder": holder, "winner": winner, "turns": 9, "minutes": 1.2}
    row |= {"rotation": 0, "previous_holder": None if winner == holder else winner}
    fallen = next(game for game in played(9) if game.row["ending"] == "collapse")
    told = tell_ending(replace(fallen, row=row))
    assert words in told
    assert told.startswith(f"Seat {winner} wins" if winner else "Nobody wins")


@pytest.mark.parametrize("kind", ["move", "abort"])
@pytest.mark.parametrize("seen", [LONG_SHOT - 0.01, LONG_SHOT, 1])
def test_only_a_move_that_looked_hopeless_and_worked_is_a_long_shot(kind, seen):
    (line,) = first_turn(pulled(kind, 1, owner=1) | {"seen_risk": seen})
    is_called_so = say(Statement("replay.long_shot")) in line.text
    assert is_called_so == (kind == "move" and seen >= LONG_SHOT)


def test_a_collapse_shows_the_level_where_it_happened():
    met = set()
    for game in played(60, seats="random:child"):
        if (fall := game.events[-1])["kind"] != "collapse":
            continue
        levels = [
            e["level"]
            for e in game.events[:-1]
            if e.get("pillar") == fall["pillar"] and e["kind"] == "move"
        ]
        hand = [0, *levels][-1] if fall["during"] == "pull" else game.row["top_floor"]
        story = story_of(game)
        scene = scenes(story)["sides"][0]["turns"][-1]
        tipping = [level for level, own in enumerate(scene["supports"]) if not own["stands"]]
        assert scene["workingLevel"] in ([hand] if hand in tipping or not tipping else tipping)
        assert LEVELS[hand + (fall["during"] == "floor")] in story.sides[0].ending
        met.add((fall["during"], bool(tipping)))
    assert met >= {("pull", True), ("pull", False), ("place", False)}


def test_rounding_makes_no_risk_nil_or_certain():
    texts = [Line("", ToldRisk(chance, 0)).risks[0] for chance in (0, 1e-9, 0.034, 0.5, 0.999, 1)]
    assert texts == ["0%", "<0.1%", "3.4%", "50%", ">99%", "100%"]


@pytest.mark.parametrize("table", TABLES)
def test_the_hull_that_is_drawn_gives_the_margin_that_is_shown(table):
    for game in played(3, **table):
        for turn in scenes(story_of(game))["sides"][0]["turns"]:
            for support in turn["supports"]:
                assert support["stands"] or turn["culprit"]
                if support["stands"] and len(support["hull"]) > 3:
                    edge = shapely.LinearRing(support["hull"])
                    drawn = edge.distance(shapely.Point(support["centre"]))
                    assert drawn == pytest.approx(support["margin"], abs=0.4)
