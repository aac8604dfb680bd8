"""Several rulebooks side by side, their baseline, and a folder that takes more of them."""

from pathlib import Path

import pytest

import paletti_sim
from paletti_sim.runner.run import PlayingRun

pytestmark = pytest.mark.usefixtures("quickly")
GOOD, IDLE = 'first_holder_topples = "runner-up"', "upper_supports = 2"
OURS = "hands.child.jolt = 0.08"
FEW = "--players 2 --games 128"


def write(**files):
    for name, text in files.items():
        path = Path(f"{name.replace('__', '/')}.toml")
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)


def names(found):
    return [each["rulebook"] for each in found["rulebooks"]]


def parts_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder, "games").iterdir()}


def test_rulebooks_are_ranked_and_each_has_the_cells_that_it_has_alone(paletti):
    write(bad='first_holder_topples = "wins"\nfloors = 3', idle=IDLE, good=GOOD)
    line = "--players 2 --games 1024"
    found = paletti.json(f"check bad.toml idle.toml good.toml {line} --out all")
    assert names(found) == ["good", "idle", "bad"]
    assert [each["place"] for each in found["rulebooks"]] == [1, 2, 3]
    best, _, worst = found["rulebooks"]
    assert (best["worth_printing"], worst["advice"]) == (True, "leave-out")
    keys = ("advice", "confidence", "better_in", "worth_printing", "cells")
    assert [found[key] for key in keys] == [best[key] for key in keys]
    assert paletti.json(f"check good.toml {line}")["cells"] == best["cells"]


def test_alike_files_are_told_apart_by_their_folders(paletti):
    write(old__rules=IDLE, new__rules=GOOD, new__same=GOOD, printed="")
    files = "old/rules.toml new/rules.toml new/same.toml printed.toml"
    found = paletti.json(f"check {files} {FEW}")
    assert sorted(names(found)) == ["new/rules", "old/rules", "printed", "same"]
    cells = {each["rulebook"]: each["cells"] for each in found["rulebooks"]}
    assert cells["same"] == cells["new/rules"] != cells["old/rules"]
    assert {cell["effect"] for cell in cells["printed"]} == {"none"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (" ".join(["good.toml", "broken.toml"] * 6 + ["good.toml"]), "1 to 12 rulebooks"),
        ("good.toml good.toml", "twice"),
        ("good.toml french.toml", "--against"),
        ("good.toml shaky.toml", "--against"),
        ("two.toml three.toml", "--players"),
        ("good.toml --against missing.toml", "missing.toml"),
        ("good.toml broken.toml", "broken.toml"),
    ],
)
def test_what_cannot_be_compared_is_refused_before_anything_is_played(paletti, files, cause):
    write(good=GOOD, french='rules = "french"', shaky="hands.casual.jolt = 0.05", broken="=")
    write(two="players = 2", three="players = 3")
    result = paletti.attempt(f"check {files} --out out")
    assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr
    assert not Path("out").exists()


def test_another_baseline_gives_its_rules_and_its_assumptions(paletti, monkeypatch):
    monkeypatch.setattr("paletti_sim.runner.screening.SCREEN_GAMES", 20)
    monkeypatch.setattr("paletti_sim.runner.screening.BANDS", ())
    write(ours=f"{GOOD}\n{OURS}", plain="hands.casual.jolt = 0.2")
    write(two=f'rules = "french"\n{GOOD}')
    found = paletti.json(f"check plain.toml two.toml --against ours.toml {FEW} --out c")
    plain = next(each for each in found["rulebooks"] if each["rulebook"] == "plain")
    alone = paletti.json(f"check ours.toml {FEW}")["cells"]
    for cell, turned in zip(plain["cells"], alone, strict=True):
        if cell["goal"] == "winner":
            assert cell["printed"]["value"] == turned["value"] < 0.1
            assert cell["value"] == turned["printed"]["value"]
    drawn = paletti_sim.open_results("c").tables["worlds"]
    assert ("hands.casual.jolt" in drawn, "hands.child.jolt" in drawn) == (True, False)
    assert "--against ours.toml" in Path("c/manifest.json").read_text()


def test_a_folder_plays_only_what_is_new_and_reports_on_the_files_last_named(paletti):
    write(a=GOOD, b=IDLE)
    first, kept = paletti.json(f"check a.toml {FEW} --out c"), parts_in("c")
    both = paletti.json(f"check a.toml b.toml {FEW} --out c")
    assert sorted(names(both)) == ["a", "b"]
    assert parts_in("c").items() > kept.items()
    assert len(parts_in("c")) == len(kept) * 3 // 2

    kept, games = parts_in("c"), paletti_sim.load("c")
    write(a='marker_ties = "builder"')
    edited = paletti.json(f"check a.toml {FEW} --out c")
    assert parts_in("c").items() > kept.items()
    assert set(paletti_sim.load("c").scenario) > set(games.scenario)
    assert edited["cells"] == paletti.json(f"check a.toml {FEW}")["cells"] != first["cells"]
    assert paletti_sim.open_results("c").to_dict()["rulebooks"] == edited["rulebooks"]
    assert "enough to equal" in paletti.prose("report c")

    kept = parts_in("c")
    write(renamed=GOOD)
    assert paletti.json(f"check renamed.toml {FEW} --out c")["cells"] == first["cells"]
    assert parts_in("c") == kept


def test_a_stopped_rulebook_does_not_hold_up_the_next(paletti, monkeypatch):
    def stop(_run, _names):
        raise KeyboardInterrupt

    write(a=GOOD, b=IDLE)
    first = paletti.json(f"check a.toml {FEW} --out c")
    with monkeypatch.context() as patch:
        patch.setattr(PlayingRun, "_store", stop)
        assert paletti.attempt(f"check b.toml {FEW} --out c").exit_code == 130
    again = paletti.json(f"check a.toml {FEW} --out c")
    assert (again["partial"], again["cells"]) == (False, first["cells"])
