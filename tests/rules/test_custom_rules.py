import pytest

from tests.rules.position import Position, hexagonal, thick, thin
from tests.rules.table import GREEN, OBJECTS


def rule(when, then, *only_if, **more):
    return {"r": {"when": when, "then": then, "only_if": list(only_if), **more}}


def building(custom, **settings):
    """Seat 2 holds the marker with two points, and each of three seats has a pillar to move."""
    pillars = {"a": thin(1), "held": hexagonal(2, GREEN), "b": thin(2), "c": thin(3)}
    marker = {"holder": 2, "previous_holder": 3}
    return Position(pillars, top=GREEN, custom=custom, **marker | settings)


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("players == 4", "players < 4"),
        ("seat == 1", "seat > 1"),
        ("turn == 1", "turn != 1"),
        ("top_floor == 2", "top_floor >= 3"),
        ("score == 0", "score == 1"),
        ("holder_score == 2", "holder_score <= 1"),
        ("not holds_marker", "holds_marker"),
        ("not is_previous_holder", "is_previous_holder"),
        ("pillars_left == 1", "pillars_left == 0"),
        ("not has_handicap", "has_handicap"),
        ("pillars_on_top == 1", "pillars_on_top == 2"),
        ("builds == 1", "builds == 0"),
        ("aborts == 0", "aborts > 0"),
        ("idle_turns == 0", "idle_turns > 0"),
        ("points == 1", "points == 2"),
        ("from_floor == 0", "from_floor == 1"),
        ("is_own_pillar", "not is_own_pillar"),
        ("not same_floor_as_last", "same_floor_as_last"),
    ],
)
def test_a_rule_applies_only_if_its_condition_holds_just_before_the_build(true, false):
    for condition, score in ((true, 0), (false, 1)):
        position = building(rule("build", "points", condition, amount=-1))
        position.play()
        assert position.scores[0] == score, condition


@pytest.mark.parametrize(
    ("custom", "seat", "marker"),
    [
        (rule("build", "points", amount=1), 1, (2, 3)),
        (rule("build", "points", amount=2), 1, (1, 2)),
        (rule("build", "take-marker"), 1, (1, 2)),
        (rule("build", "lose-marker"), 1, (2, 3)),
        (rule("build", "lose-marker"), 2, (3, 2)),
    ],
)
def test_the_marker_follows_a_rules_points_and_its_word(custom, seat, marker):
    position = building(custom, seat=seat)
    position.build("ab"[seat - 1])
    assert position.marker == marker


@pytest.mark.parametrize(("then", "winner", "culprit"), [("win", 1, None), ("lose", 2, 1)])
def test_a_rule_can_end_the_game(then, winner, culprit):
    position = building(rule("build", then))
    position.build("a")
    assert position.result("ending", "winner", "culprit") == ("rule", winner, culprit)


@pytest.mark.parametrize(("previous", "winner"), [(None, None), (3, 3)])
def test_a_holder_who_loses_by_a_rule_does_not_win_as_by_toppling(previous, winner):
    marker = {"holder": 1, "previous_holder": previous, "first_holder_topples": "wins"}
    position = building(rule("build", "lose"), **marker)
    position.build("a")
    assert position.result("ending", "winner", "culprit") == ("rule", winner, 1)


@pytest.mark.parametrize(
    ("then", "seats"), [("extra-turn", "1123"), ("skip-turn", "1232")], ids=["extra", "skipped"]
)
def test_a_rule_can_give_or_take_a_turn(then, seats):
    pillars = {f"{seat}{n}": thin(seat) for seat in (1, 2, 3) for n in range(2)}
    custom = rule("build", then, "seat == 1", "builds == 1")
    position = Position(pillars, players=3, neutral="never", custom=custom)
    assert "".join(position.play()[0][0] for _ in seats) == seats


@pytest.mark.parametrize(("then", "kept"), [("points", 0), ("lasting-points", 5)])
def test_only_lasting_points_outlive_a_floor(then, kept):
    legs = {f"{at}": thick(2, GREEN, at) for at in ((0, 30), (-26, -15), (26, -15))}
    position = Position(legs | {"c": thin(3)}, top=GREEN, custom=rule("proposal", then, amount=5))
    assert position.play()[-1] == "1 floor"
    assert position.scores == [kept, 0, 0, 0]


def test_giving_up_is_an_abort_and_an_idle_turn():
    custom = {
        "a": {"when": "abort", "only_if": ["aborts == 1", "not is_objecting"], "amount": 1},
        "b": {"when": "idle-turn", "only_if": ["idle_turns == 1"], "amount": 10},
    }
    position = building({name: own | {"then": "points"} for name, own in custom.items()})
    position.abort("a")
    assert position.scores[0] == 11


@pytest.mark.parametrize(
    "custom",
    [
        rule("build", "forbid", "points == 3"),
        rule("build", "lose", "points == 3"),
        rule("build", "points", "points == 3", amount=-3),
    ],
)
def test_a_player_keeps_off_a_pillar_that_is_barred_or_punished(custom):
    pillars, greedy = {"big": thick(1), "small": thin(1)}, {"points": 1}
    assert Position(pillars, everyone=greedy).play() == ["1 move big"]
    assert "1 move small" in Position(pillars, everyone=greedy, custom=custom).play()


def test_a_forbidden_proposal_or_objection_is_not_made():
    pillars = {"a": thin(1), "b": thin(2)}
    barred = Position(pillars, everyone={"propose": 1000}, custom=rule("proposal", "forbid"))
    assert "1 move a" in barred.play()
    for custom, is_objected in ((None, True), (rule("objection", "forbid"), False)):
        told = Position(pillars, everyone=OBJECTS, custom=custom).propose()
        assert ("2 move a" in told) is is_objected


def test_a_total_that_falls_loses_its_place():
    pillars = {"a": thick(1), "b": hexagonal(2), "c": thin(3), "d": thin(1)}
    custom = rule("build", "lose", "seat == 4") | {
        "fine": {"when": "abort", "then": "points", "amount": -2}
    }
    position = Position(
        pillars | {"e": thin(4), "f": thin(4)}, win_rule="most-points", custom=custom
    )
    for name in "abc":
        position.build(name)
    position.abort("e")
    position.abort("d")
    position.propose()
    position.propose()
    position.build("f")
    assert position.result("ending", "winner") == ("rule", 2)
