import numpy as np
import pytest
import shapely

from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.outlines import depth_inside, enclosing_circle, floor_outline, grid
from paletti_sim.scenario.pieces import Pieces
from paletti_sim.scenario.rules import Floor
from paletti_sim.scenario.spots import choose_spots


@pytest.mark.parametrize("floor", Floor)
def test_outline_geometry_agrees_with_shapely(floor):
    outline = floor_outline(Pieces(lobe_depth=0.3), floor)
    polygon, points = shapely.Polygon(outline), grid(-120, 120, 31)
    sign = np.where(shapely.contains_xy(polygon, points), 1, -1)
    expected = sign * shapely.distance(polygon.exterior, shapely.points(points))
    assert depth_inside(outline, points) == pytest.approx(expected)
    assert polygon.centroid.coords[0] == pytest.approx((0, 0), abs=1e-9)
    smallest = shapely.minimum_bounding_radius(polygon)
    assert smallest - 1e-9 <= enclosing_circle(outline)[1] <= smallest * 1.005


def test_a_floor_that_only_just_takes_a_pillar_has_a_spot_for_it():
    _, room = choose_spots(floor_outline(Pieces(red_radius_mm=13.5), Floor.RED), (11, 8, 5))
    assert room.max() >= 11


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ({"thin_radius_mm": 40}, "cannot fit a base"),
        ({"base_radius_mm": 90}, "blue floor needs a base"),
        ({"red_radius_mm": 70}, "red floor must be smaller"),
        ({"red_outline": [[0, 0], [40, 40], [40, 0], [0, 30]]}, "crosses"),
        ({"red_outline": [[0, 0], [40, 40]]}, "2 distinct corners"),
        ({"red_outline": [[0, 0], [10, 10], [20, 20]]}, "no area"),
        ({"red_outline": [[0, 0], [10, 1e9], [20, 20]]}, "not within"),
    ],
)
def test_pieces_that_cannot_be_set_up_are_refused(pieces, cause):
    with pytest.raises(BadInputError, match=cause):
        build_scenario({"pieces": pieces})
