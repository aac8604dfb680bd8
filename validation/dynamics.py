"""Whether a tower stays up when MuJoCo lets go of it, every piece a free body."""

import math
from collections.abc import Iterable

import mujoco
import numpy as np
import shapely
from shapely import Polygon

from validation.bodies import Tower, disc

# Ten times life size, which suits MuJoCo's soft contacts and leaves the statics as they are.
METRES_A_MM = 0.01
PILLAR_HEIGHT_MM = 65
FLOOR_THICKNESS_MM = 6
PILLAR_SIDES = 24
FRICTION = 0.35
TIME_STEP = 0.002
SECONDS = 3.0
FALLEN_DEGREES = 2.0
_STEPS_A_LOOK = 25


def stands_in_mujoco(tower: Tower) -> bool:
    model = mujoco.MjModel.from_xml_string(_scene(tower))
    state = mujoco.MjData(model)
    start = state.qpos[2::7].copy()
    for _ in range(round(SECONDS / TIME_STEP / _STEPS_A_LOOK)):
        mujoco.mj_step(model, state, _STEPS_A_LOOK)
        if state.warning.number.any():
            raise RuntimeError("MuJoCo reached no verdict: its simulation broke down")
        upright = state.xmat[1:, 8] > math.cos(math.radians(FALLEN_DEGREES))
        dropped = start - state.qpos[2::7] > FLOOR_THICKNESS_MM * METRES_A_MM
        if not upright.all() or dropped.any():
            return False
    return True


def _scene(tower: Tower) -> str:
    meshes: list[str] = []

    def body(parts: list[Polygon], mass: float, bottom: float, height: float) -> str:
        """A free body made of convex prisms, of even density."""
        whole = shapely.union_all(parts)
        centre = np.array(whole.centroid.coords[0])
        geoms = ""
        for part in parts:
            corners = shapely.get_coordinates(part)[:-1] - centre
            vertices = [value for z in (0, height) for x, y in corners for value in (x, y, z)]
            name = f"prism{len(meshes)}"
            meshes.append(f'<mesh name="{name}" vertex="{_lengths(vertices)}"/>')
            geoms += f'<geom type="mesh" mesh="{name}" mass="{mass * part.area / whole.area}"/>'
        return f'<body pos="{_lengths([*centre, bottom])}"><freejoint/>{geoms}</body>'

    storey = PILLAR_HEIGHT_MM + FLOOR_THICKNESS_MM
    bodies = []
    for below, floor in enumerate(tower["floors"]):
        triangles = shapely.constrained_delaunay_triangles(Polygon(floor["outline"]))
        bottom = below * storey + PILLAR_HEIGHT_MM
        parts = list(shapely.get_parts(triangles))
        bodies.append(body(parts, floor["mass"], bottom, FLOOR_THICKNESS_MM))
    for index, pillar in enumerate(tower["pillars"]):
        bottom = pillar["level"] * storey + _tier(tower, index) * PILLAR_HEIGHT_MM
        bodies.append(body([disc(pillar, PILLAR_SIDES)], pillar["mass"], bottom, PILLAR_HEIGHT_MM))
    return f"""
        <mujoco>
          <option timestep="{TIME_STEP}"><flag multiccd="enable"/></option>
          <default>
            <geom friction="{FRICTION}" solref="{2 * TIME_STEP} 1" solimp="0.99 0.99 0.001"/>
          </default>
          <asset>{"".join(meshes)}</asset>
          <worldbody><geom type="box" size="10 10 1" pos="0 0 -1"/>{"".join(bodies)}</worldbody>
        </mujoco>"""


def _tier(tower: Tower, index: int) -> int:
    under = tower["pillars"][index].get("on")
    return 0 if under is None else 1 + _tier(tower, under)


def _lengths(millimetres: Iterable[float]) -> str:
    return " ".join(f"{value * METRES_A_MM:.8f}" for value in millimetres)
