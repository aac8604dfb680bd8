from tests.rules.position import NEUTRAL, Position, hexagonal, thick, thin
from tests.rules.table import FUMBLES, GREEN, OBJECTS, PROPOSES, SHIRKS

AGAIN = {"handicap": {"second_try": True}, "everyone": {"points": 1}}
TWO = {"a": thin(1), "b": thin(1), "x": thin(2)}


def test_a_second_try_scores_and_leaves_the_first_pillar_locked():
    position = Position(TWO, **AGAIN)
    assert position.abort("a") == ["1 abort a", "1 move b"]
    assert [event.get("second_try") for event in position.events] == [None, True]
    assert (position.locked, position.scores[0]) == ({"a"}, 1)
    assert position.result("turns", "idle_turns") == (1, 0)
    assert position.play() == ["2 move x"]
    assert "second_try" not in position.events[0]


def test_there_is_no_third_try():
    position = Position(TWO | {"c": thin(1)}, **AGAIN, seats={1: FUMBLES | {"risk": -10}})
    assert [line.split()[1] for line in position.play()] == ["abort", "abort"]
    assert position.result("aborts", "idle_turns") == (2, 1)


def test_a_second_try_may_be_forgone_and_is_never_a_proposal():
    assert Position(TWO, **AGAIN, seats={1: {"abort": 1000}}).abort("a") == ["1 abort a"]
    eager = Position(TWO, **AGAIN, seats={1: PROPOSES})
    assert eager.abort("a") == ["1 abort a", "1 move b"]
    assert Position({"a": thin(1)}, **AGAIN).abort("a") == ["1 abort a"]


def test_only_a_build_earns_a_second_try():
    pillars = TWO | {"y": thin(2)}
    objecting = Position(pillars, **AGAIN, seat=2, seats={1: OBJECTS | FUMBLES})
    assert [line.split()[1] for line in objecting.propose()] == ["propose", "object", "abort"]
    pillars = TWO | {name: thin(NEUTRAL) for name in "lmn"}
    shirking = Position(pillars, players=3, **AGAIN, seats={1: SHIRKS}, neutral="all-first")
    assert len(shirking.play()) == 1


def test_rules_on_an_abort_come_before_the_second_try():
    def turn(*rules):
        custom = {f"r{place}": rule for place, rule in enumerate(rules)}
        return Position(TWO, **AGAIN, custom=custom).abort("a")

    assert turn({"when": "abort", "then": "lose"}) == ["1 abort a", "1 rule"]
    assert turn({"when": "abort", "then": "skip-turn"}) == ["1 abort a", "1 rule", "1 move b"]
    ban = {"when": "build", "only_if": ["aborts > 0"], "then": "forbid"}
    assert turn(ban) == ["1 abort a", "1 rule"]


def test_a_player_takes_a_second_try_rather_than_lose_by_an_idle_turn():
    rule = {"idle": {"when": "idle-turn", "then": "lose"}}
    position = Position(TWO, **AGAIN, seats={1: {"abort": 1000}}, custom=rule)
    assert position.abort("a") == ["1 abort a", "1 move b"]


def test_a_pillar_bonus_counts_towards_the_marker():
    pillars = {"a": hexagonal(1), "held": thick(2, level=GREEN)}
    for bonus, holder in ((1, 2), (2, 1)):
        position = Position(pillars, top=GREEN, holder=2, handicap={"pillar_bonus": bonus})
        position.build("a")
        assert (position.scores[0], position.marker[0]) == (2 + bonus, holder)
