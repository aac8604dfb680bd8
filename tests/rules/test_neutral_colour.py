import pytest

from tests.rules.position import NEUTRAL, Position, thick, thin
from tests.rules.table import (
    BLUE,
    FUMBLES,
    GREEN,
    INTERRUPTS,
    OBJECTS,
    ORANGE,
    PROPOSES,
    RED,
    SHIRKS,
    TAKES_FORFEIT,
    TOPPLES,
    square,
)

OWN = {"a": thin(1), "b": thin(2), "c": thin(3)}
UNDER_GREEN = {f"leg {leg}": thin(level=BLUE) for leg in range(4)}
DUTIES = ["per-floor", "each-turn", "all-first"]


def three_players(neutrals, pillars=OWN, **settings):
    """`neutrals` is a list of neutral pillars, or a number of them to stand on the base."""
    if isinstance(neutrals, int):
        neutrals = [thin(NEUTRAL)] * neutrals
    named = {f"n{number}": pillar for number, pillar in enumerate(neutrals)}
    return Position(pillars | named, players=3, **settings)


def play(position):
    """A turn, with every neutral pillar called n."""
    return [line.rstrip("0123456789") for line in position.play()]


@pytest.mark.parametrize(
    ("neutral", "first", "second"),
    [
        ("per-floor", ["1 move n", "1 move a"], ["2 move b"]),
        ("each-turn", ["1 move n", "1 move a"], ["2 move n", "2 move b"]),
        ("all-first", ["1 move n"], ["2 move n"]),
        ("never", ["1 move a"], ["2 move b"]),
    ],
)
def test_the_duty_comes_first_as_often_as_the_switch_says(neutral, first, second):
    position = three_players(3, neutral=neutral)
    assert (play(position), play(position)) == (first, second)


@pytest.mark.parametrize(("owner", "has_duty"), [(2, True), (NEUTRAL, False)])
def test_the_per_floor_duty_lasts_until_a_neutral_pillar_is_on_top(owner, has_duty):
    position = three_players(2, OWN | {"top": thin(owner, BLUE)}, neutral="per-floor")
    assert ("1 move n" in play(position)) == has_duty


def test_the_per_floor_duty_returns_with_each_floor():
    position = three_players(3, UNDER_GREEN, neutral="per-floor")
    assert play(position) == ["1 move n", "1 propose", "1 floor"]
    assert play(position) == ["2 move n", "2 propose"]


@pytest.mark.parametrize("neutral", DUTIES)
def test_the_last_neutral_on_a_level_stays_except_under_all_first(neutral):
    position = three_players([thin(NEUTRAL), thin(NEUTRAL, BLUE)], top=GREEN, neutral=neutral)
    assert play(position)[0] == ("1 move n" if neutral == "all-first" else "1 move a")


def test_a_locked_neutral_keeps_another_from_being_the_last():
    position = three_players([thin(NEUTRAL, locked=True), thin(NEUTRAL)])
    assert position.play() == ["1 move n1", "1 move a"]


@pytest.mark.parametrize("neutral", DUTIES)
def test_locked_neutrals_raise_no_duty(neutral):
    position = three_players([thin(NEUTRAL, locked=True)] * 2, neutral=neutral)
    assert play(position) == ["1 move a"]


@pytest.mark.parametrize(("size", "first"), [(thick, "1 propose"), (thin, "1 move n")])
def test_neutrals_without_room_on_top_raise_no_duty(size, first):
    position = three_players(
        [size(NEUTRAL)] * 2,
        {"under red": thick(level=ORANGE)},
        top=RED,
        unframed=[ORANGE],
        pieces={"red_outline": square(9)},
    )
    assert play(position)[0] == first


def test_the_duty_bars_neither_a_proposal_nor_a_floor_over_a_level_with_no_neutral():
    position = three_players(2, OWN | UNDER_GREEN, everyone=SHIRKS | PROPOSES)
    assert play(position) == ["1 abort n", "1 propose", "1 floor"]


def test_a_neutral_pillar_scores_for_nobody_and_takes_no_marker():
    position = three_players([thick(NEUTRAL)], top=GREEN, seat=2, neutral="all-first")
    assert play(position) == ["2 move n"]
    assert position.place_of("n0")[0] == GREEN
    assert (position.scores, position.marker) == ([0, 0, 0], (None, None))


@pytest.mark.parametrize("seat", [1, 2, 3])
def test_neutral_moves_are_counted_by_seat(seat):
    position = three_players(2, seat=seat)
    position.play()
    counts = position.result("neutral_moves", *(f"neutral_moves_{each}" for each in (1, 2, 3)))
    assert counts == (1, seat == 1, seat == 2, seat == 3)


@pytest.mark.parametrize("traits", [SHIRKS, FUMBLES], ids=["on purpose", "after a slip"])
def test_an_aborted_duty_locks_the_neutral_pillar(traits):
    position = three_players(1, everyone=traits, neutral="all-first")
    assert play(position) == ["1 abort n"]
    assert position.locked == {"n0"}


@pytest.mark.parametrize("neutral", DUTIES)
@pytest.mark.parametrize(("interrupt", "rest"), [("steal-turn", ["3 move c"]), ("skip-turn", [])])
def test_a_successful_interrupt_costs_the_first_player_the_turn(neutral, interrupt, rest):
    seats = {1: SHIRKS, 3: INTERRUPTS}
    position = three_players(4, seats=seats, neutral=neutral, neutral_interrupt=interrupt)
    assert play(position) == ["1 abort n", "3 interrupt", "3 move n", *rest]
    assert {event["turn"] for event in position.events} == {1}
    position.play()
    assert {(event["turn"], event["seat"]) for event in position.events} == {(2, 2)}


@pytest.mark.parametrize("neutral", DUTIES)
@pytest.mark.parametrize(
    ("interrupt", "others", "middle"),
    [
        ("off", INTERRUPTS, []),
        ("steal-turn", {}, []),
        ("steal-turn", INTERRUPTS | FUMBLES, ["2 interrupt", "2 abort n"]),
        ("skip-turn", INTERRUPTS | FUMBLES, ["2 interrupt", "2 abort n"]),
    ],
)
def test_otherwise_the_first_player_goes_on_except_under_all_first(
    neutral, interrupt, others, middle
):
    seats = {1: SHIRKS, 2: others, 3: others}
    position = three_players(4, seats=seats, neutral=neutral, neutral_interrupt=interrupt)
    rest = [] if neutral == "all-first" else ["1 move a"]
    assert play(position) == ["1 abort n", *middle, *rest]


@pytest.mark.parametrize(("willing", "interrupter"), [((1, 2, 3), 3), ((1, 2), 1), ((2,), None)])
def test_the_first_willing_player_after_the_one_who_aborted_interrupts(willing, interrupter):
    position = three_players(3, seat=2, everyone=SHIRKS, seats=dict.fromkeys(willing, INTERRUPTS))
    position.play()
    interrupters = [event["seat"] for event in position.events if event["kind"] == "interrupt"]
    assert interrupters == ([interrupter] if interrupter else [])


@pytest.mark.parametrize("locked", [True, False])
def test_an_interrupt_needs_a_neutral_that_is_still_available(locked):
    neutrals = [thin(NEUTRAL, locked=locked), thin(NEUTRAL)]
    position = three_players(neutrals, everyone=SHIRKS | INTERRUPTS)
    assert ("2 interrupt" in play(position)) != locked


def test_nobody_interrupts_a_duty_that_was_done():
    position = three_players(3, everyone=INTERRUPTS, neutral="each-turn")
    assert play(position) == ["1 move n", "1 move a"]


def test_a_stolen_turn_can_take_the_marker():
    position = three_players(2, top=GREEN, seats={1: SHIRKS, 2: INTERRUPTS})
    assert play(position)[-2:] == ["2 move b", "2 marker"]


def test_a_stolen_turn_can_hold_a_proposal_with_all_that_follows():
    seats = {1: SHIRKS, 2: INTERRUPTS | PROPOSES | TAKES_FORFEIT, 3: OBJECTS | FUMBLES}
    position = three_players(
        2, OWN | UNDER_GREEN, seats=seats, failed_challenge="forfeit-and-floor"
    )
    assert play(position) == [
        *("1 abort n", "2 interrupt", "2 move n"),
        *("2 propose", "3 object", "3 abort b", "2 move c", "2 remove c", "2 floor"),
    ]


@pytest.mark.parametrize(
    ("seats", "turn", "culprit"),
    [
        ({1: TOPPLES}, ["1 collapse n"], 1),
        ({1: SHIRKS, 2: INTERRUPTS | TOPPLES}, ["1 abort n", "2 interrupt", "2 collapse n"], 2),
    ],
)
def test_whoever_moves_a_neutral_pillar_bears_its_risk(seats, turn, culprit):
    position = three_players(2, seats=seats)
    assert play(position) == turn
    assert position.result("culprit", "collapse_during") == (culprit, "neutral")
