"""One good rule must not carry a bad one into print."""

import json

import pytest

import paletti_sim
from paletti_sim import Scenario

pytestmark = pytest.mark.slow
GOOD = {"players": 2, "first_holder_topples": "runner-up"}


def test_a_change_that_only_costs_is_named_and_one_that_does_no_harm_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
    books = [Scenario(**GOOD, marker_from="red"), Scenario(**GOOD, upper_supports=2)]
    results = paletti_sim.check(books, games=4096, out=tmp_path / "out", progress=False)
    found = {each["rulebook"]: each for each in results.to_dict()["rulebooks"]}
    assert [each["worth_printing"] for each in found.values()] == [True, True]
    assert found["Rulebook 1"]["better_without"] == "rules.marker_from"
    assert found["Rulebook 2"]["better_without"] is None
    assert paletti_sim.open_results(tmp_path / "out").to_dict()["rulebooks"] == [*found.values()]

    # Reading tries nothing for itself, so without what was found the check is unfinished.
    (tmp_path / "out/ledger/findings.json").unlink()
    lacking = paletti_sim.open_results(tmp_path / "out").to_dict()
    assert lacking["partial"]
    assert [each["better_without"] for each in lacking["rulebooks"]] == [None, None]
    again = paletti_sim.check(books, games=4096, out=tmp_path / "out", progress=False).to_dict()
    assert (again["partial"], again["rulebooks"]) == (False, [*found.values()])


def test_a_study_with_a_set_number_of_games_tries_that_too(tmp_path, monkeypatch):
    monkeypatch.setattr("paletti_sim.report.write.report_files", lambda *_: {})
    study = tmp_path / "study.toml"
    study.write_text('marker_from = "red"\n[[question]]\ntitle = "Good?"\nkind = "check"\n')
    settings = {key: value for key, value in GOOD.items() if key != "players"}
    out = tmp_path / "out"
    paletti_sim.study(study, players=2, set=settings, games=12_000, out=out, progress=False)
    found = json.loads((out / "ledger/findings.json").read_text())["content"]["best"]
    assert [each["key"] for each in found.values()] == ["rules.marker_from"]
