import json
import re
from pathlib import Path

import pandas as pd
import pytest

from tests.studying import load_study

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"
STUDY = """
title = "Small [bold]study"
games = 30
seed = 5

[[question]]
title = "Do hooks matter?"
kind = "compare"
vary = { lifting = ["hand", "hook"] }
"""


def manifest(folder):
    return json.loads(Path(folder, "manifest.json").read_text())


def games(folder):
    rows = pd.read_parquet(Path(folder, "games"))
    return rows.sort_values(["scenario", "game", "rotation"], ignore_index=True)


def test_a_summary_says_what_it_rests_on_and_where_it_is(paletti):
    text = paletti.prose("run --games 50")
    (folder,) = Path("results").iterdir()
    assert "simulated" in text.lower()
    assert f"Seed 1 Folder {folder}" in text


def test_the_json_summary_counts_the_stored_games(paletti):
    summary = paletti.json("run --players 3 --games 0.2k --seed 0 --no-weighted")
    winners = games(summary["folder"]).winner
    assert (summary["games"], summary["seed"]) == (200, 0)
    assert summary["no_winner"] == winners.isna().sum()
    for seat, row in zip((1, 2, 3), summary["seats"], strict=True):
        assert (row["seat"], row["wins"]) == (seat, (winners == seat).sum())
        assert row["share"] == pytest.approx(row["wins"] / winners.count())


def test_options_override_the_manuals_scenario_file(paletti):
    Path("mine.toml").write_text(re.search(r"```toml\n(.*?)```", MANUAL.read_text(), re.S)[1])
    paletti.text(
        "run mine.toml --rules RULEBOOK --set base_radius_mm=1 --set pieces.base_radius_mm=118 "
        "--rotate --games 10 --out here"
    )
    (scenario,) = manifest("here")["scenarios"].values()
    assert scenario["seats"][0] == {"policy": "bold", "hands": "child", "handicap": "none"}
    assert (scenario["rules"]["neutral"], scenario["rules"]["upper_supports"]) == ("each-turn", 2)
    assert scenario["pieces"]["base_radius_mm"] == 118
    assert len(games("here")) == 30


def test_only_the_same_run_shares_a_default_folder(paletti):
    Path("mine.toml").write_text("players = 3")
    options = ["--players 3", "mine.toml", "--players 3 --seed 2", "--players 2"]
    first, same, *others = (paletti.json(f"run --games 10 {one}")["folder"] for one in options)
    assert first == same
    assert len({first, *others}) == 3


def test_a_comparison_gives_each_variant_minus_its_baseline(paletti):
    summary = paletti.json("compare --vary players=4,2 --vary rules=standard,french --games 60")
    turns = games(summary["folder"]).groupby("scenario").turns.mean()
    names = [[f"players={n}, rules={each}" for each in ("standard", "french")] for n in (4, 2)]
    expected = {variant: turns[variant] - turns[baseline] for baseline, variant in names}
    found = {
        d["scenario"]: d["difference"] for d in summary["differences"] if d["metric"] == "turns"
    }
    assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("options", "is_in_vain"),
    [
        ("", True),
        ("--seats :child", False),
        ("--seats :mine --set hands.mine.based_on=child", False),
    ],
)
def test_varying_hands_that_nobody_has_is_refused(paletti, options, is_in_vain):
    result = paletti.attempt(f"compare --vary hands.child.jolt=0.1,0.2 --games 5 {options}")
    assert result.exit_code == 2 * is_in_vain
    assert ("needs a seat with the hands 'child'" in result.stderr) == is_in_vain


def test_a_study_files_figures_hold_unless_options_replace_them(paletti):
    Path("study.toml").write_text(STUDY)
    text = paletti.prose("study study.toml --out a")
    assert "Small [bold]study" in text
    assert "Do hooks matter?" in text
    assert str(Path("a", "report.html")) in text
    paletti.text("study study.toml --games 20 --seed 0 --margin 5% --out b")
    figures = [[manifest(f)[key] for key in ("games", "seed", "margin_percent")] for f in "ab"]
    assert figures == [[30, 5, 10], [20, 0, 5]]


def test_the_template_is_the_built_in_study(paletti):
    template = paletti.text("study --template")
    assert "[[question]]" in template
    Path("copy.toml").write_text(template)
    assert list(Path().iterdir()) == [Path("copy.toml")]
    assert load_study(Path("copy.toml"), {}) == load_study(None, {})


def test_the_built_in_study_needs_no_file(paletti):
    summary = paletti.json("study --players 3 --games 5")
    assert len(summary["answers"]) == len(load_study(None, {}).agenda.questions)
    assert Path(summary["report"]).is_file()


@pytest.mark.parametrize(
    "line",
    [
        "run './-it'\"'\"'s $mine.toml' --no-rotate --seats greedy:child --margin 2.5 --report",
        "compare --vary 'points=[3,2,1], [1,1,1]' --set 'lifting = hook' --players 2 --report",
        "study study.toml --rules french --threads 1",
    ],
)
def test_the_stored_command_rebuilds_the_report(paletti, line):
    Path("-it's $mine.toml").write_text("players = 2\nrotate = true")
    Path("study.toml").write_text(STUDY)
    paletti.text(f"{line} --games 40 --out first")
    command = manifest("first")["command"]
    assert "--seed" in command
    paletti.text(f"{command.removeprefix('paletti ')} --out second")
    assert Path("second/report.md").read_text() == Path("first/report.md").read_text()
    assert games("second").equals(games("first"))


def test_a_run_that_nobody_wins_still_reports(paletti):
    summary = paletti.json("run --set hands.casual.jolt=5 --set hands.casual.reaction=0 --games 30")
    assert summary["no_winner"] == summary["games"] == 30
    assert summary["verdict"] == "undecided"
    assert summary["report"] is None
    assert Path(paletti.json(f"report {summary['folder']}")["report"]).is_file()
    assert not re.search(r"\bnan\b", paletti.text(f"report {summary['folder']}"), re.I)


def test_names_stay_text_and_never_become_paths(paletti, tmp_path):
    name = "../[red]x[/blue]"
    Path("mine.toml").write_text(f'players = 2\n[policies."{name}"]\nbased_on = "greedy"')
    text = paletti.text(f"compare mine.toml --vary 'seats=random,{name}' --games 20 --report")
    assert name in text
    assert not [path for path in tmp_path.rglob("*") if "red]" in path.name]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["mine.toml", "results"]


def test_a_study_under_house_rules_tells_only_of_what_they_leave_in_the_game(paletti):
    house = "--set win_rule=most-points --set floors=3 --set pillars=[0,2,3]"
    told = paletti.prose(f"study --games 60 --players 2 {house} --full")
    assert [w for w in ("reach red", "Comebacks are", "so to the marker") if w in told] == []
