"""Plays the edition with each step of help for a child, and draws the child's wins.

Run it with: make findings. Each step is played for three children, at both ends and in the middle
of our plausible range of shakiness, and in the worlds of all other guesses.
"""

import csv
import tomllib
from itertools import product
from pathlib import Path
from typing import Any

import tomlkit

import paletti_sim
from paletti_sim.judge.goals import our_goals
from paletti_sim.report.chart import Chart, Panel, Series
from paletti_sim.report.figures import FRONT_INCHES, draw
from paletti_sim.report.numbers import Amount
from paletti_sim.scenario.catalogue import list_settings

ROOT = Path(__file__).parents[1]
RULEBOOKS, FOLDER = ROOT / "reports" / "rulebooks", ROOT / "reports" / "steps"
RESULTS = ROOT / "results" / "findings" / "steps"
Table = dict[str, Any]
# The child's share of the wins and its interval, by number of players, step and child.
Shares = dict[tuple[int, str, str], tuple[float, float, float]]
COUNTS, SEED, GAMES = (2, 3, 4), 2, 4096
CHILDREN = ("A steady child", "An average child", "A shaky child")


def hands_of_children() -> dict[str, Table]:
    """Shakiness is `jolt` in most worlds, and `slip` in the others."""
    settings = {each.key: each for each in list_settings()}
    keys = [f"hands.child.{name}" for name in ("jolt", "slip")]
    spans = [sorted([*(settings[k].plausible or ()), settings[k].default]) for k in keys]
    return {
        child: dict(zip(keys, values, strict=True))
        for child, values in zip(CHILDREN, zip(*spans, strict=True), strict=True)
    }


def study(steps: Table, rules: Table) -> Table:
    """Ask who wins at each number of players. Asking `sensitivity` has it played in worlds."""
    questions: list[Table] = []
    for players in COUNTS:
        seats = [":child:child", *[":casual:adult"] * (players - 1)]
        variants = {
            f"{step} / {child}": {"handicaps": {"child": {}, "adult": {}} | help_} | hands
            for step, help_ in steps.items()
            for child, hands in hands_of_children().items()
        }
        table = {"players": players, "seats": seats, "rotate": True}
        questions.append(
            {"title": str(players), "kind": "seats", "set": table, "variants": variants}
        )
    questions.append({"title": "Which guesses matter?", "kind": "sensitivity"})
    return {"games": GAMES, "seed": SEED, "rules": rules, "question": questions}


def shares(steps: Table) -> Shares:
    rules = tomllib.loads((RULEBOOKS / "edition.toml").read_text("utf-8"))["rules"]
    RESULTS.parent.mkdir(parents=True, exist_ok=True)
    file = RESULTS.with_suffix(".toml")
    file.write_text(tomlkit.dumps(study(steps, rules)), encoding="utf-8")
    tables = paletti_sim.study(file, out=RESULTS).tables
    wins = tables["estimates"].query("metric == 'player_1_wins'").drop_duplicates("scenario")
    named = wins.merge(tables["scenarios"], left_on="scenario", right_on="Scenario")
    rows = {(row["players"], row["Also called"]): row for row in named.to_dict("records")}
    return {
        (players, step, child): (row["value"], row["low"], row["high"])
        for players, step, child in product(COUNTS, steps, CHILDREN)
        for row in [rows[players, f"{step} / {child}"]]
    }


def chart(steps: Table, found: Shares) -> Chart:
    (leeway,) = (goal.bound for goal in our_goals() if goal.name == "players")

    def panel(players: int) -> Panel:
        fair = 100 / players
        series = (
            Series(child, tuple(Amount(100 * found[players, s, child][0], unit="%") for s in steps))
            for child in CHILDREN
        )
        band = (fair * (1 - leeway), fair * (1 + leeway))
        title = f"{players} players"
        return Panel(
            title, "The child's share of the wins", tuple(steps), tuple(series), fair, (band,)
        )

    return Chart(
        "steps",
        "curve",
        "How often a child wins, by step of help",
        "Simulated games of the edition. The child plays against careful adults.",
        tuple(map(panel, COUNTS)),
        reference_name="Fair share",
        band_name="Counts as fair",
        from_zero=True,
    )


def main() -> None:
    steps = tomllib.loads((RULEBOOKS / "steps.toml").read_text("utf-8"))
    found = shares(steps)
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "steps.svg").write_text(
        draw(chart(steps, found), FRONT_INCHES).titled, "utf-8", newline="\n"
    )
    with (FOLDER / "steps.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["players", "step", "child", "share", "low", "high"])
        writer.writerows([*key, *(f"{each:.3f}" for each in own)] for key, own in found.items())


if __name__ == "__main__":
    main()
