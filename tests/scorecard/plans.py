"""What a check would play."""

from unittest.mock import patch

from paletti_sim.studies.check_plan import RULEBOOK, plan_check
from paletti_sim.studies.rulebooks import read_rulebooks
from tests.across_worlds import across


def scenarios_of(*layers):
    """Its worlds are not screened, which would take seconds."""
    with patch("paletti_sim.studies.check_plan.draw_worlds", return_value=across({}).worlds):
        return plan_check(read_rulebooks({RULEBOOK: layers}), [], []).scenarios
