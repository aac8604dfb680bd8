"""docs/studies.md, beside the kinds of question that a study may ask."""

import re
from pathlib import Path

from paletti_sim.studies.kinds import KINDS

PAGE = (Path(__file__).parents[2] / "docs" / "studies.md").read_text(encoding="utf-8")


def test_the_table_has_every_kind_that_a_study_may_ask_and_no_other():
    _, *documented = re.findall(r"^\| `(\w+)` \|", PAGE, re.MULTILINE)
    assert sorted(documented) == sorted(name for name, kind in KINDS.items() if kind.takes)
