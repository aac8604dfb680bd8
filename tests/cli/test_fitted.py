from pathlib import Path

import pandas as pd

from tests.scenario.test_calibration import JOLT, fit_file


def test_a_fit_changes_no_game_and_every_output_owns_up_to_it(paletti):
    Path("fit.toml").write_text(fit_file(simulated=True))
    said = paletti.json("run fit.toml --games 100 --no-weighted --out fitted")["notice"]
    assert "30 games of a simulated log, not real games" in said
    paletti.text(f"run --set {JOLT}=0.041 --set think_s=12 --games 100 --no-weighted --out plain")
    assert pd.read_parquet("fitted/games").equals(pd.read_parquet("plain/games"))

    assert said in paletti.prose("report fitted")
    page = Path("fitted/report.md").read_text(encoding="utf-8")
    assert said in page
    assert "settle with endless games" in page
    assert "(tables/assumptions.csv)" in page
    assumptions = Path("fitted/tables/assumptions.csv").read_text(encoding="utf-8")
    assert f"{JOLT},0.041,reserve,0.03 to 0.05,fitted," in assumptions
    paletti.text("replay fitted --game 0 --html game.html")
    assert said in Path("game.html").read_text(encoding="utf-8")


def test_the_same_games_under_another_note_never_show_the_old_one(paletti):
    Path("fit.toml").write_text(fit_file(games=30))
    first = paletti.json("run fit.toml --games 100")
    Path("fit.toml").write_text(fit_file(games=40))
    second = paletti.json("run fit.toml --games 100")
    assert "40 real games" in second["notice"]
    assert second["folder"] != first["folder"]
    assert paletti.attempt(f"run fit.toml --games 100 --out {first['folder']}").exit_code == 2
