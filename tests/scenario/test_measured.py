"""A made-up copy of the game: what instruments would read of it, and recovering it from that."""

import math
import re
from pathlib import Path

import pytest
import shapely

import paletti_sim
from paletti_sim.report.notice import notice
from paletti_sim.runner.screening import Screen
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.catalogue import list_settings
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.instruments import MEASURES
from paletti_sim.scenario.layers import read_layers
from paletti_sim.scenario.outlines import floor_outline
from paletti_sim.scenario.rules import Floor
from tests.cli.conftest import paletti  # noqa: F401 (a fixture)

MADE_UP = {
    "thick_radius_mm": 12, "hexagonal_radius_mm": 8.5, "thin_radius_mm": 5.5,
    "base_radius_mm": 124, "pillar_height_mm": 58, "floor_thickness_mm": 5, "blue_radius_mm": 101,
    "green_radius_mm": 84, "yellow_radius_mm": 76, "orange_radius_mm": 60, "red_radius_mm": 47,
    "pillar_density_kg_m3": 720, "floor_density_kg_m3": 560, "friction": 0.42, "pull_s": 9,
}  # fmt: skip


def instruments_read(pieces):
    floors = {floor: shapely.Polygon(floor_outline(pieces, floor)) for floor in Floor}
    side = math.sqrt(math.pi * 8.5**2 / (1.5 * math.sqrt(3)))
    pillars_mm3 = 4 * 58 * (math.pi * (12**2 + 3 * 5.5**2) + 1.5 * math.sqrt(3) * side**2)
    widest = {
        f"{floor.word}_widest_mm": round(max(math.dist(a, b) for a in ring for b in ring))
        for floor, ring in ((floor, own.exterior.coords[:]) for floor, own in floors.items())
    }
    return widest | {
        "thick_diameter_mm": [23.9, 24.1],
        "hexagonal_across_flats_mm": round(side * math.sqrt(3), 1),
        "thin_diameter_mm": "11 mm",
        "base_diameter_mm": 248,
        "pillar_height_mm": 58,
        "floor_thickness_mm": 5,
        "all_pillars_g": round(pillars_mm3 * 720e-6),
        "all_floors_g": round(sum(each.area for each in floors.values()) * 5 * 560e-6),
        "tilt_degrees": round(math.degrees(math.atan(0.42))),
        "pull_s": [7, "0:09", 11],
    }


def measured(**readings):
    return {
        s.key.partition(".")[2]: s for s in list_settings(build_scenario({"measured": readings}))
    }


def test_the_made_up_copy_is_recovered_within_its_ranges():
    found = measured(**instruments_read(build_scenario(MADE_UP).pieces))
    for name, true in MADE_UP.items():
        assert found[name].value == pytest.approx(true, rel=0.011), name
        assert found[name].origin == "measured"
        assert found[name].plausible[0] * 0.995 <= true <= found[name].plausible[1] * 1.005, name
    assert found["pull_s"].plausible == (7, 11)


def test_each_density_weighs_its_own_pieces_and_the_usual_one_changes_no_game():
    def traces(**settings):
        return list(paletti_sim.simulate(paletti_sim.Scenario(**settings), games=30).trace)

    both = traces(pillar_density_kg_m3=400, floor_density_kg_m3=400)
    assert both == traces(density_kg_m3=400) != traces(pillar_density_kg_m3=400) != traces()
    assert traces(floor_density_kg_m3=690) == traces()


def test_a_reading_that_equals_our_guess_is_credited_and_narrows_other_assumptions():
    scenario = build_scenario({"measured": {"pull_s": 14, "thin_diameter_mm": 10}})
    spans = Screen.of([scenario], []).recipe.ranges
    assert (spans["timing.pull_s"], spans["pieces.thin_radius_mm"]) == ((13, 15), (4.95, 5.05))
    assert "Measured on your copy: time to pull a pillar and thin radius" in notice([scenario])


def test_five_uneven_heights_put_a_floor_under_the_fit():
    assert measured(pillar_height_mm=[64.5, 65.5, 64.5, 65.5])["fit_mm"].value == 0.2
    fit = measured(pillar_height_mm=[64.5, 65.5, 65, 64.5, 65.5])["fit_mm"]
    assert (fit.value, fit.plausible[0]) == (0.5, 0.5)
    assert measured(pillar_height_mm=[65] * 5)["fit_mm"].origin == "guessed"


@pytest.mark.parametrize(
    ("key", "reading", "cause"),
    [
        ("thick_diameter_mm", 2.2, "centimetres"),
        ("thick_diameter_mm", 0.87, "inches"),
        ("base_diameter_mm", 115, "a radius"),
        ("all_pillars_g", 0.15, "kilograms"),
        ("set_up_s", 1.5, "minutes"),
        ("pillar_height_mm", [65, 2, 64, 9], "decimal commas. Write 65.2"),
        ("thin_diameter_mm", "10,2", "decimal commas"),
        ("pull_s", "8,5", "decimal commas. Write 8.5"),
        ("all_pillars_g", 590, "wood of 2,778"),
        ("thin_diameter_mm", [10, 16], "far apart"),
        ("thin_diameter_mm", [], "1 to 100 readings"),
        ("thin_diameter_mm", "1 cm", "numbers of mm"),
        ("red_widest_mm", 150, "cannot be set up"),
        ("base_diameter_mm", 180, "cannot be set up"),
        ("thin_diametre_mm", 10, "Did you mean 'thin_diameter_mm'"),
    ],
)
def test_a_bad_reading_is_refused_with_its_key_and_likely_cause(key, reading, cause):
    with pytest.raises(BadInputError, match=f"measured.{key}") as refusal:
        measured(**{key: reading})
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("thin_diameter_mm = [9,8, 9,9]", "Write 9.8"),
        ("think_s = [12,5]  # slow", "Write 12.5"),
        ("thin_diameter_mm = 10 mm", "the number alone"),
        ("thin_diameter_mm = [10mm, 10.1mm]", "the number alone"),
        ("set_up_s = 1:30", "the number alone"),
        ("thin_diameter_mm = 17\nthick_diameter_mm = 15", "swapped"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, line, cause):
    (file := tmp_path / "copy.toml").write_text(f"[measured]\n{line}")
    with pytest.raises(BadInputError, match=cause):
        build_scenario(*read_layers(file))


@pytest.mark.parametrize("typed", ["[6, 7, 5, 8]", "[6,7,5,8]", "[6.0,7.0]"])
def test_whole_seconds_are_read_with_or_without_spaces(tmp_path, typed):
    (file := tmp_path / "copy.toml").write_text(f"[measured]\nplace_s = {typed}")
    assert build_scenario(*read_layers(file)).timing.place_s == 6.5


def test_a_setting_is_refused_beside_its_reading_but_an_option_beats_it():
    reading = {"measured": {"tilt_degrees": 20}}
    with pytest.raises(BadInputError, match="both set"):
        build_scenario(reading | {"friction": 0.3})
    scenario = build_scenario(reading, {"friction": 0.3})
    assert (scenario.pieces.friction, scenario.measured) == (0.3, None)


def test_the_kit_is_filled_in_and_kept_through_a_fit(paletti):  # noqa: F811
    paletti.text("calibrate --kit kit")
    file = Path("kit/copy.toml")
    assert build_scenario(*read_layers(file)) == build_scenario()
    assert re.findall(r"^# (\w+) = ", file.read_text(), re.MULTILINE) == list(MEASURES)
    assert b"/Count 2" in Path("kit/sheet.pdf").read_bytes()
    file.write_text(filled := file.read_text().replace("# pull_s = []", "pull_s = [8, 10]"))
    Path("kit/sheet.pdf").unlink()
    assert paletti.attempt("calibrate --kit kit").exit_code == 2
    assert (file.read_text(), Path("kit/sheet.pdf").exists()) == (filled, False)

    Path("games.csv").write_text("players,minutes,turns\n4,22,40\n4,25,44\n")
    fitted = paletti_sim.calibrate("games.csv", settings=file, draws=200, games=50, progress=False)
    again = build_scenario(*read_layers(Path(fitted.to_dict()["fitted_file"])))
    assert (again.timing.pull_s, again.measured.ranges) == (9, {"timing.pull_s": (8, 10)})
