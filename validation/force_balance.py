"""Whether contact forces exist that hold every body still: a linear program, solved by HiGHS.

The unknowns are upward forces, none negative, at the corners of every contact patch. Each floor and
each pillar gives three equations: the forces on it carry its weight, and have no moment about its
centre of mass. Loads are never summed over storeys, and no margin is worked out.
"""

import numpy as np
import shapely
from scipy.optimize import linprog

from validation.bodies import Tower, bodies_of, contacts_of

# Patches lose the corners that move their rim by less than this, which keeps the program small.
PATCH_TOLERANCE_MM = 0.02
# The imbalance that counts as none: ten times the solver's own tolerance.
BALANCED = 1e-6


def stands_by_force_balance(tower: Tower) -> bool:
    bodies = bodies_of(tower)
    centres = np.array([body.shape.centroid.coords[0] for body in bodies])
    blocks = []
    for contact in contacts_of(tower, bodies):
        corners = shapely.get_coordinates(contact.patch.convex_hull.simplify(PATCH_TOLERANCE_MM))
        block = np.zeros((len(bodies), 3, len(corners)))
        for body, sign in ((contact.upper, 1), (contact.lower, -1)):
            if body is not None:
                block[body, 0] = sign
                block[body, 1:] = sign * (corners - centres[body]).T
        blocks.append(block.reshape(3 * len(bodies), -1))
    # Asking for the least imbalance always has an answer; proving that there is none can stall.
    slack = np.eye(3 * len(bodies))
    equations = np.hstack([*blocks, slack, -slack])
    costs = np.zeros(equations.shape[1])
    costs[-2 * len(slack) :] = 1
    weights = np.array([(body.mass, 0, 0) for body in bodies]).ravel()
    result = linprog(
        costs,
        A_eq=equations,
        b_eq=weights / weights.mean(),
        method="highs",
        options={"presolve": False},
    )
    if result.fun is None or not result.success:
        raise RuntimeError(f"HiGHS reached no verdict: {result.message}")
    return bool(result.fun < BALANCED)
