"""The second hand model: one chance of a slip, on top of the exact statics."""

from tests.engine.playing import NEEDS_MANY_GAMES, play, replays

CONSTANT = {"hand_model": "constant"}


def test_a_pull_is_either_impossible_or_as_risky_as_any_other():
    settings = CONSTANT | {"hands.casual.slip": 0.25, "hands.casual.reaction": 1}
    events = [event for game in replays(2, settings) for event in game.events]
    # Given up during the pull, or after it; on purpose; or where the tower could not stand.
    for risk in ("seen_risk", "true_risk"):
        assert {e[risk] for e in events if e["kind"] == "abort"} <= {0.25, 0.4375, 0, 1}
    assert {event["true_risk"] for event in events if event["kind"] == "move"} == {0.4375}


@NEEDS_MANY_GAMES
def test_jolt_and_effort_decide_nothing():
    rough = {"hands.casual.jolt": 1, "effort.pull": 50, "friction": 2}
    assert play(1, CONSTANT) == play(1, CONSTANT | rough)
