import pytest

from tests.rules.position import Position, hexagonal, thick, thin
from tests.rules.table import BLUE, GREEN, ORANGE, RED, YELLOW

FLOORS = {"blue": BLUE, "green": GREEN, "yellow": YELLOW, "orange": ORANGE, "red": RED}


def ready_for_yellow(**settings):
    """Seat 2 holds the marker with nine points, on pillars that can carry the next floor."""
    legs = {f"{at}": thick(2, GREEN, at) for at in ((0, 30), (-26, -15), (26, -15))}
    return Position(legs | {"c": thin(3)}, top=GREEN, holder=2, previous_holder=4, **settings)


@pytest.mark.parametrize(
    ("rules", "points"), [({}, [3, 2, 1]), ({"points": [1, 20, 7]}, [1, 20, 7])]
)
def test_a_pillar_scores_the_points_of_its_size(rules, points):
    position = Position({"a": thick(1), "b": hexagonal(2), "c": thin(3)}, **rules)
    for _ in points:
        position.play()
    assert position.scores == [*points, 0]


def test_a_new_floor_sets_all_scores_to_zero_but_leaves_the_marker():
    position = ready_for_yellow()
    assert position.scores == [0, 9, 0, 0]
    assert position.play() == ["1 propose", "1 floor"]
    assert (position.scores, position.marker) == ([0, 0, 0, 0], (2, 4))


def test_one_point_takes_the_marker_on_a_new_floor_but_not_before():
    assert ready_for_yellow(seat=3).play() == ["3 move c"]
    position = ready_for_yellow(seat=2)
    position.play()
    assert position.play() == ["3 move c", "3 marker"]


@pytest.mark.parametrize("top", FLOORS.values())
@pytest.mark.parametrize("marker_from", FLOORS)
def test_the_first_build_on_a_floor_that_is_high_enough_takes_the_marker(top, marker_from):
    position = Position({"a": thin(1)}, top=top, marker_from=marker_from)
    takes = top >= FLOORS[marker_from]
    assert position.play() == ["1 move a", *["1 marker"] * takes]
    assert position.marker == (1 if takes else None, None)


@pytest.mark.parametrize(
    ("size", "marker"), [(thin, (2, 3)), (hexagonal, (2, 3)), (thick, (1, 2))], ids=["<", "=", ">"]
)
def test_only_a_score_strictly_above_the_holders_takes_the_marker(size, marker):
    pillars = {"a": size(1), "b": hexagonal(2, GREEN)}
    position = Position(pillars, top=GREEN, holder=2, previous_holder=3)
    position.play()
    assert position.marker == marker


def test_a_score_is_the_sum_of_a_players_pillars_on_top():
    pillars = {"a": hexagonal(1), "built": hexagonal(1, GREEN), "b": thick(2, GREEN)}
    position = Position(pillars, top=GREEN, holder=2)
    assert position.play() == ["1 move a", "1 marker"]
    assert position.scores == [4, 3, 0, 0]


def test_the_holder_scoring_again_leaves_the_previous_holder():
    position = Position({"a": thick(1)}, top=GREEN, holder=1, previous_holder=3)
    assert position.play() == ["1 move a"]
    assert position.marker == (1, 3)


def test_the_marker_shows_its_last_two_holders_and_the_result_its_first():
    position = Position({"a": thin(2), "b": hexagonal(3), "c": thick(4)}, top=GREEN, seat=2)
    markers = []
    for _ in range(3):
        position.play()
        markers.append(position.marker)
    assert markers == [(2, None), (3, 2), (4, 3)]
    assert position.result("first_holder", "marker_changes") == (2, 3)
