"""Calibrating to a log with names, winners and aborts."""

from pathlib import Path

import pytest

SMALL = "--draws 200 --games 300"
NAMES = ("Wilhelmina", "Bartholomew")


def write_log(games):
    rows = [
        f"Villa Paletti,{NAMES[0]} & {NAMES[1]},{20 + n % 9},{NAMES[1]},{NAMES[0]},{n % 5}"
        for n in range(games)
    ]
    Path("log.csv").write_text("\n".join(["game,players,length,winner,culprit,aborts", *rows]))


def test_check_shows_the_games_and_writes_nothing(paletti):
    write_log(2)
    found = paletti.json("calibrate log.csv --check")
    blanks = dict.fromkeys(("turns", "top_floor", "ending", "hands", "date"))
    known = {"row": 3, "players": 2, "minutes": 21, "winner": 2, "culprit": 1, "aborts": 1}
    assert found["games"][1] == known | blanks
    assert found["notes"] == ["The players are taken to be listed in the order of play: rows 2, 3."]
    assert "2 games read" in paletti.prose("calibrate log.csv --check")
    assert [path.name for path in Path().iterdir()] == ["log.csv"]


@pytest.mark.parametrize(("games", "differs"), [(2, False), (30, True)])
def test_real_seats_stand_beside_simulated_ones_and_no_name_is_kept(paletti, games, differs):
    write_log(games)
    found = paletti.json(f"calibrate log.csv {SMALL} --out fit")
    second = next(row for row in found["seats"] if (row["role"], row["seat"]) == ("winner", 2))
    assert (second["count"], second["logged"]["share"], second["differs"]) == (games, 1, differs)
    assert 0.3 < second["simulated"]["share"] < 0.7
    assert (second["more_games"] > 0) != differs
    assert "aborts" in {check["figure"] for check in found["checks"]}
    kept = b"".join(path.read_bytes() for path in Path("fit").rglob("*") if path.is_file()).lower()
    assert not any(name.lower().encode() in kept for name in NAMES)


def test_a_log_of_nothing_but_winners_fits_nothing_and_still_shows_its_seats(paletti):
    Path("log.csv").write_text("players,winner\n3,1\n3,2\n")
    found = paletti.json(f"calibrate log.csv {SMALL}")
    assert not any(each["informed"] for each in found["parameters"].values())
    assert [row["count"] for row in found["seats"]] == [1, 1, 0]
