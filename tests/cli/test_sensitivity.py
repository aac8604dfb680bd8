"""`paletti sensitivity`, and the short version that a study can ask for."""

from pathlib import Path

import pytest

from paletti_sim.experiments.sensitivity import screening
from paletti_sim.scenario.pieces import Pieces

# Unequal hands give a verdict on few games. Fixed pieces are laid out only once.
STUDY = """
players = 2
seats = "tactician:expert,tactician:child"
{pieces}

[[question]]
title = "Who wins?"
kind = "seats"

[[question]]
title = "How do games go?"
kind = "course"
"""


@pytest.fixture(autouse=True)
def study(paletti, monkeypatch):
    monkeypatch.setattr(screening, "SCREEN_GAMES", 40)
    pieces = "\n".join(f"{key} = {value}" for key, value in Pieces() if isinstance(value, float))
    Path("study.toml").write_text(STUDY.format(pieces=pieces), encoding="utf-8")


def ledger(folder):
    files = Path(folder, "ledger").rglob("*.json")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_a_study_is_extended_point_by_point_and_reported_without_playing(paletti):
    assert "claims" not in paletti.json("study study.toml --games 2000 --out a")
    assert "Robustness" not in Path("a/report.html").read_text(encoding="utf-8")

    few = paletti.json("sensitivity study.toml --games 2000 --points 3 --threads 1 --out a")
    assert {claim["outcome"] for claim in few["claims"]} == {"undecided"}
    assert "3 were asked for" in few["answers"][0]["sentence"]
    before = ledger("a")

    summary = paletti.json("sensitivity study.toml --games 2000 --points 30 --out a")
    assert ledger("a").items() >= before.items()
    claims = {claim["claim"]: claim for claim in summary["claims"]}
    assert list(claims) == ["the players are uneven", "player 1 is ahead"]
    assert claims["player 1 is ahead"]["under"]["assumptions"]["outcome"] == "holds"
    assert list(claims["player 1 is ahead"]["under"]) == ["assumptions", "policy", "hand_model"]
    assert summary["screening"]["reserve"]["drawn"] > summary["screening"]["reserve"]["kept"] == 30
    assert "pieces.friction" in summary["fixed"]
    assert ["robustness" in answer for answer in summary["answers"]] == [False, True, True]
    for page in ("a/report.html", "a/report.md"):
        assert summary["answers"][1]["robustness"]["sentence"] in Path(page).read_text("utf-8")

    whole = ledger("a")
    for name in list(before):
        if "/design" not in name and "replays" not in name:
            Path("a", name).unlink()
    partial = paletti.json("report a")
    assert partial["partial"]
    assert {claim["outcome"] for claim in partial["claims"]} == {"undecided"}
    assert (
        paletti.json("sensitivity study.toml --games 2000 --points 30 --threads 3 --out a")
        == summary
    )
    assert ledger("a") == whole


def test_a_study_of_few_games_plays_no_points_and_says_so(paletti):
    with Path("study.toml").open("a", encoding="utf-8") as file:
        file.write('\n[[question]]\ntitle = "Sure?"\nkind = "sensitivity"\n')
    text = paletti.prose("study study.toml --games 200 --out a")
    assert "Open at other assumptions: give --games 15000 or more" in text
    assert "partial" not in text
    assert len(ledger("a")) == 1


@pytest.mark.parametrize("points", ["0", "many", "2.5", "1000000"])
def test_bad_points_are_refused_before_anything_is_written(paletti, points):
    result = paletti.attempt(f"sensitivity --points {points} --out a")
    assert result.exit_code == 2
    assert "Invalid value for '--points'" in result.stderr
    assert not Path("a").exists()
