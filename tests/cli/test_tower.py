"""`paletti tower`: its verdicts, what it lets through and what it refuses."""

import json
import math
import re
from pathlib import Path

import matplotlib.image
import pytest

PAGE = Path(__file__).parents[2] / "docs" / "model.md"
CORNERS = [[-60, -40], [60, -40], [60, 40], [-60, 40]]
BOARD = {"outline": CORNERS, "mass": 40}
STANDS_BY_5 = [{"stands": True, "margin_mm": pytest.approx(5, abs=0.01)}]


def pillar(x=0, y=0, level=0, **changes):
    return {"level": level, "x": x, "y": y, "radius": 5, "mass": 4} | changes


def bridge(*others, y=0, **floor):
    return {"floors": [BOARD | floor], "pillars": [pillar(-30, y), pillar(30, y), *others]}


def ring(corners):
    angles = [2 * math.pi * corner / corners for corner in range(corners)]
    return [[60 * math.cos(angle), 60 * math.sin(angle)] for angle in angles]


def save(document, encoding="utf-8"):
    text = document if isinstance(document, str) else json.dumps(document)
    Path("towers.json").write_text(text, encoding=encoding)
    return "tower towers.json"


def test_each_tower_gets_a_verdict_and_a_signed_margin(paletti):
    assert paletti.json(save([bridge(), bridge(y=8), {"floors": [BOARD], "pillars": []}])) == [
        *STANDS_BY_5,
        {"stands": False, "margin_mm": pytest.approx(-3)},
        {"stands": False, "margin_mm": None},
    ]


def test_the_margin_is_the_smallest_of_any_floor(paletti):
    tower = bridge(pillar(-20, 0, 1, radius=2), pillar(20, 0, 1, radius=2)) | {
        "floors": [BOARD] * 2
    }
    assert paletti.json(save(tower))[0]["margin_mm"] == pytest.approx(2)


def test_the_text_says_why_a_tower_falls(paletti):
    toppling = bridge(pillar(level=1), pillar(7, 0, 1, on=2))
    text = paletti.text(save([bridge(y=8), toppling, {"floors": [BOARD], "pillars": []}]))
    assert "Tower 0 falls: floor 1 tips." in text
    assert "Tower 1 falls: a stack on the top floor topples." in text
    assert "Tower 2 falls: floor 1 has no support." in text
    assert "0 of 3" in text


def test_the_documented_example_prints_what_the_page_says(paletti):
    file, printed = re.findall(r"```(?:json|text)\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert paletti.text(save(file)) == printed


@pytest.mark.parametrize(
    "tower",
    [
        bridge(outline=CORNERS[::-1]),
        bridge(outline=[*CORNERS, CORNERS[0]]),
        bridge(outline=[*ring(64), ring(64)[0]]),
        bridge(kind="floor", level=1, turn=0, seat=None, true_risk=0.0),
        bridge(pillar(level=1, on=None, id=7, colour=2, owner=None, points=1)),
        bridge(pillar(level=1.0, mass="4")),
        bridge(pillar(-20.01), pillar(55.01, 0, 1)),
        bridge(pillar(60, 40, 1, radius=1e-3, mass=1e-9)),
        bridge(pillar(900, 900)),
        bridge(pillar(1, 0, 1, on=3), pillar(level=1)),
    ],
)
def test_a_tower_is_read_as_its_writer_meant_it(paletti, tower):
    result = paletti.attempt(f"{save(tower)} --json")
    assert json.loads(result.stdout) == STANDS_BY_5
    assert result.stderr == ""


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(paletti, encoding):
    assert paletti.json(save(json.dumps(bridge()).replace("mass", "Mass"), encoding)) == STANDS_BY_5


def test_a_pillar_that_overhangs_its_floor_is_judged_with_a_warning(paletti):
    result = paletti.attempt(f"{save(bridge(pillar(58, 0, 1)))} --json")
    assert json.loads(result.stdout) == STANDS_BY_5
    assert "pillar 2 overhangs its floor by 3.00 mm" in result.stderr


@pytest.mark.parametrize(
    ("tower", "cause"),
    [
        (7, "must be an object"),
        ({"floor": [BOARD], "pillars": []}, """no 'floors' (is "floor" meant"""),
        ({"floors": [], "pillars": []}, "floor 1 is missing"),
        ({"floors": BOARD, "pillars": []}, "'floors' must be a list"),
        ({"floors": [BOARD] * 6, "pillars": []}, "6 floors, and a tower has at most 5"),
        (bridge(*[pillar()] * 19), "21 pillars, and a tower has at most 20"),
        (bridge(level=2), "floor 1 is missing"),
        (bridge(outline=[[0, 0], [9, 9], [9, 0], [0, 9]]), "floor 1's outline crosses"),
        (bridge(outline=[[0, 0], [1, 1], [2, 2]]), "floor 1's outline encloses no area"),
        (bridge(outline=[]), "floor 1's outline must list 3 to 64 corners"),
        (bridge(outline=ring(65)), "floor 1's outline has 65 distinct corners"),
        (bridge(outline=[*CORNERS, [1, 2, 3]]), "floor 1's corner 4 must be [x, y]"),
        (bridge(outline=[*CORNERS, [1, math.nan]]), "corner 4 must be a finite number, not NaN"),
        (bridge(mass=0), "floor 1's mass must be positive"),
        (bridge(pillar(math.nan)), "pillar 2's x must be a finite number, not NaN"),
        (bridge(pillar(10**400)), "pillar 2's x must be a finite number"),
        (bridge(pillar(y=1e200)), "pillar 2's y must be within"),
        (bridge(pillar(radius=-1)), "pillar 2's radius must be positive"),
        (bridge(pillar(radius=True)), "pillar 2's radius must be a finite number"),
        (bridge(pillar(mass=1e300)), "pillar 2's mass must be from"),
        (bridge(pillar(level=0.5)), "pillar 2's level must be a whole number"),
        (bridge(pillar(level=2)), "pillar 2 stands on floor 2, which is missing"),
        (bridge(pillar(28)), "pillars 1 and 2 overlap by 8 mm"),
        (bridge(*[pillar(radius=1e-3)] * 2), "pillars 2 and 3 overlap"),
        (bridge(pillar(63, 0, 1)), "pillar 2 is off its floor"),
        (bridge(pillar(level=1, on=3)), "pillar 2 is 'on' pillar 3, which is missing"),
        (bridge(pillar(level=1, on=-1)), "pillar 2's 'on' must be a whole number from 0"),
        (bridge(pillar(level=1, on=2)), "circular 'on': 2 on 2"),
        (bridge(pillar(level=1, on=3), pillar(level=1, on=2)), "circular 'on': 2 on 3 on 2"),
        (bridge(pillar(30, on=1)), "pillar 1, which is below the top floor"),
        (bridge(pillar(level=1), pillar(on=2)), "its level must be 1, not 0"),
        (bridge(pillar(level=1), pillar(12, 0, 1, on=2)), "but misses it by 2.00 mm"),
        (
            bridge(pillar(level=1), pillar(-6, 0, 1, on=2), pillar(6, 0, 1, on=2)),
            "pillar 4 is 'on' pillar 2, which already carries pillar 3",
        ),
    ],
)
def test_a_malformed_tower_is_refused_by_name_and_nothing_is_written(paletti, tower, cause):
    result = paletti.attempt(f"{save([bridge(), tower])} --json --png out.png")
    assert (result.exit_code, result.stdout) == (2, "")
    assert "towers.json, tower 1: " in result.stderr
    assert cause in result.stderr
    assert not Path("out.png").exists()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ('[{"floors": ]', "line 1, column 13"),
        ('{"floors": [], "floors": []}', 'gives "floors" twice'),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_file_that_is_not_json_is_refused(paletti, text, cause):
    result = paletti.attempt(save(text))
    assert result.exit_code == 2
    assert cause in result.stderr


def test_the_picture_marks_a_centre_of_mass_outside_its_hull(paletti):
    def alarming_pixels(tower):
        paletti.json(f"{save(tower)} --png out.png")
        red, green, blue, _ = matplotlib.image.imread("out.png").T
        return ((red > 0.7) & (green < 0.3) & (blue < 0.1)).sum()

    # The legend shows the mark once in every picture.
    assert alarming_pixels(bridge(y=8)) > 1.5 * alarming_pixels(bridge())


def test_slivers_and_floors_without_support_can_be_drawn(paletti):
    towers = [{"floors": [BOARD], "pillars": some} for some in ([], [pillar(64.99999, 1)])]
    paletti.text(f"{save(towers)} --png out.png")
    assert matplotlib.image.imread("out.png").std() > 0


@pytest.mark.parametrize("name", ["towers.json", ".", "missing/out.png"])
def test_the_picture_replaces_nothing_but_a_picture(paletti, name):
    assert paletti.attempt(f"{save(bridge())} --png {name}").exit_code == 2
    assert json.loads(Path("towers.json").read_text()) == bridge()
