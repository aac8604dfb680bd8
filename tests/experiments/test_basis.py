import pytest

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.report.setup import setup_section
from paletti_sim.scenario.catalogue import decides_nothing, list_settings
from tests.engine.playing import play
from tests.experiments.folders import comparison, stored


@pytest.mark.parametrize("model", ["reserve", "constant"])
def test_what_is_said_to_decide_nothing_changes_no_game(model):
    idle = {s.key: s.plausible[1] for s in list_settings() if decides_nothing(s.key, model)}
    assert idle
    assert (play(100, {"hand_model": model}) == play(100, {"hand_model": model} | idle)).all()


@pytest.mark.parametrize("models", [["reserve"], ["constant"], ["reserve", "constant"]])
def test_a_report_lists_the_assumptions_of_the_hand_models_in_play(tmp_path, models):
    results = stored(tmp_path, comparison(hand_model=models, players=[3, 4]))
    (table,) = (
        each for each in setup_section(Estimator(results), {}).tables if each.slug == "assumptions"
    )
    rows = {row[0]: dict(zip(table.columns, row, strict=True)) for row in table.rows}
    assert ("hands.casual.slip" in rows) == ("constant" in models)
    for key in ("hands.casual.jolt", "effort.pull", "pieces.friction"):
        assert (key in rows) == ("reserve" in models)
    assert rows["effort.hand_model"]["Value"] == ", ".join(models)
    assert rows["effort.hand_model"]["Plausible range"] == "reserve or constant"
