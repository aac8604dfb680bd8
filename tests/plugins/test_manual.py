"""docs/policies.md, run as it is written."""

import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pandas as pd

from paletti_sim.plugins.loading import MAX_PLUGIN_BYTES, load
from paletti_sim.scenario.building import build_scenario
from paletti_sim.scenario.features import Features

PAGE = (Path(__file__).parents[2] / "docs" / "policies.md").read_text(encoding="utf-8")
KINDS = {bool: "true or false", int: "whole number", float: "number"}


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def feature_table():
    rows = [
        f"| `{name}` | {KINDS[hint.__origin__]} | {hint.__metadata__[0]} |"
        for name, hint in Features.__annotations__.items()
    ]
    return "\n".join(["| Feature | Kind | Meaning |", "| --- | --- | --- |", *rows])


def test_the_page_lists_the_features_and_limits_as_they_are_declared():
    assert f"\n\n{feature_table()}\n\n" in PAGE, feature_table()
    assert f"more than {MAX_PLUGIN_BYTES // 1000} kB" in PAGE


def test_every_command_on_the_page_works(paletti):
    Path("wary.toml").write_text(blocks("toml")[0])
    Path("sly.toml").write_text(blocks("toml")[1])
    Path("bold.py").write_text(blocks("python")[0])
    *commands, recovery = "".join(blocks("sh")).replace("--games 2k", "--games 50").splitlines()
    answers = (paletti.text(line.removeprefix("paletti")) for line in commands)
    weights, trick, function, replay = answers
    assert "wary" in weights
    assert "propose-when-ahead" in trick
    assert "bold" in function
    assert "Seat 1 is a simulated adult who plays as “bold”" in " ".join(replay.split())

    paletti.text("run --games 50 --out plain")
    bold, plain = (pd.read_parquet(f"{folder}/games") for folder in ("results/bold", "plain"))
    assert set(bold["trace"]) - set(plain["trace"])

    found = subprocess.check_output([sys.executable, *shlex.split(recovery)[1:3]], text=True)
    assert found == blocks("python")[0]


def test_the_tables_for_a_function_do_as_their_comments_say():
    plugin = load(blocks("python")[0], "bold.py")
    policies = build_scenario(tomllib.loads(blocks("toml")[2]), {"plugin": plugin}).policies
    assert policies["bold"] == policies["greedy"].model_copy(update={"function": "bold"})
    assert policies["moody"] == policies["bold"].model_copy(update={"whim": 0.5})
