"""A use of every command and every public function, and the inputs that it needs.

The tables and counts are unlike the defaults on purpose: no code has been tuned to them. As a
program, this writes the inputs into a folder, or runs one case there and writes down its times.
"""

import json
import os
import shlex
import shutil
import sys
import time
from collections.abc import Callable
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import paletti_sim as ps
from paletti_sim.__main__ import program
from paletti_sim.runner.workers import load_engine


class Size(NamedTuple):
    games: int  # of a single scenario
    each: int  # for each of many scenarios
    values: int  # of a sweep
    items: int  # towers, logged games, replays and the like
    rules: str = ""  # custom ones, which strong players must first practise


RULE = """
custom_rules.deep = { when = "build", only_if = "from_floor == 0", then = "points", amount = 1 }
"""
SIZES = {"small": Size(137, 11, 2, 3), "large": Size(47_000, 170, 45, 900, RULE)}
TABLE = """
players = 3
rules = "french"
lobe_depth = 0.09
hands.casual.jolt = 0.045
"""
STUDY = """
[[question]]
title = "Does a smaller blue floor matter?"
kind = "compare"
for_each = { players = [2, 3] }
variants = { assumed = {}, smaller = { blue_radius_mm = 93 } }
"""
PLUGIN = "def wary(option):\n    return option.value - 7 * option.risk\n"
SWEEP = "green_radius_mm=80:88:{values}"
# A case is named for its command, and then for whatever sets it apart.
COMMANDS = {
    "check": "table.toml --players 3 --games {each} --out {out}",
    "study": "study.toml --games {each}0 --out {out}",
    "run": "table.toml --games {games} --out {out}",
    "run, plugin": "--plugin wary.py --seats wary --games {each}0 --out {out}",
    "compare": f"table.toml --vary {SWEEP} --games {{each}} --out {{out}}",
    "balance": "table.toml --games {each} --out {out}",
    "tournament": "table.toml --players 3 --games {each} --out {out}",
    "tune": "table.toml --search-games {each}000 --games {each} --out {out}",
    "train": "table.toml --games {each}0 --out {out}",
    "sensitivity": "study.toml --points {values} --games {each} --out {out}",
    "calibrate": "log.csv --draws 210 --games {each} --out {out}",
    "calibrate, check": "log.csv --check",
    "calibrate, kit": "--kit {out}",
    "runs": "many",
    "report": "sweep --out {out}",
    "replay": "run --game 0:{items}",
    "replay, JSON": "run --game 0:{items} --json",
    "replay, page": "run --game longest --chances --html {out}.html",
    "events": "run --out {out}.parquet",
    "tower": "towers.json",
    "tower, picture": "towers.json --png {out}.png",
    "settings": "",
}
FUNCTIONS: dict[str, Callable[[Size, str], object]] = {
    "Scenario": lambda size, _: [
        ps.Scenario("table.toml", red_radius_mm=45 + step / 200).settings
        for step in range(size.items)
    ],
    "simulate": lambda size, _: ps.simulate(_table(), games=size.games),
    "seat_shares": lambda size, _: [
        ps.seat_shares(_table(friction=0.3 + step / 500), games=size.each)
        for step in range(size.values)
    ],
    "compare": lambda size, _: ps.compare(
        _table(), vary={"hands.casual.eye_mm": f"2:6:{size.values}"}, games=size.each
    ),
    "check": lambda size, out: ps.check(players=2, rules="rulebook", games=size.each, out=out),
    "study": lambda size, out: ps.study("study.toml", rules="french", games=size.each, out=out),
    "balance": lambda size, out: ps.balance(players=2, among="rules", games=size.each, out=out),
    "tournament": lambda size, out: ps.tournament(
        players=2, policies="greedy,cautious", games=size.each, out=out
    ),
    "tune": lambda size, out: ps.tune(
        players=2, search_games=200 * size.each, games=size.each, out=out
    ),
    "train": lambda size, out: ps.train(players=2, start="learned", games=size.each, out=out),
    "sensitivity": lambda size, out: ps.sensitivity(
        "study.toml", rules="french", points=size.values, games=size.each, out=out
    ),
    "calibrate": lambda size, out: ps.calibrate("log.csv", draws=200, games=size.each, out=out),
    "load": lambda *_: ps.load("sweep"),
    "events": lambda size, _: ps.events("run", games=10 * size.items),
    "replay": lambda size, _: [ps.replay("run", game=game) for game in range(size.items)],
    "open_results": lambda *_: ps.open_results("run"),
    "Results.to_dict": lambda *_: ps.open_results("sweep").to_dict(),
    "Results.tables": lambda *_: ps.open_results("sweep").tables,
    "Results.figures": lambda *_: ps.open_results("sweep").figures,
    "Results.write_report": lambda _, out: ps.open_results(
        shutil.copytree("run", out)
    ).write_report(),
}
CASES = [*(f"paletti {name}" for name in COMMANDS), *FUNCTIONS]
# The compiled loops in which games are played, by the modules that call them.
ENGINE = {"batch": "_play_games", "lookahead.turns": "play_out", "learned.desks": "practise"}


def _table(**settings: object) -> "ps.Scenario":
    return ps.Scenario("table.toml", **settings)


def write_inputs(size: Size) -> None:
    """Write all that the cases read into the working folder."""
    from validation.played import pulled_towers

    files = {"table.toml": TABLE + size.rules, "study.toml": STUDY, "wary.py": PLUGIN}
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    games = ps.simulate(_table(), games=size.games, out="run", progress=False)
    logged = ["players", "minutes", "turns", "top_floor", "ending"]
    games[logged].head(size.items).round(1).to_csv("log.csv", index=False)
    key, values = SWEEP.format(values=size.values).split("=")
    ps.compare(_table(), vary={key: values}, games=size.each, out="sweep", progress=False)
    for copy in range(size.values):
        shutil.copytree("run" if copy % 5 else "sweep", f"many/{copy}")
    towers = list(islice(pulled_towers(seed=5), size.items))
    Path("towers.json").write_text(json.dumps(towers), encoding="utf-8")


def run_case(case: str, size: Size, out: str) -> None:
    if case in FUNCTIONS:
        FUNCTIONS[case](size, out)
        return
    name = case.removeprefix("paletti ")
    options = COMMANDS[name].format(out=out, **size._asdict())
    sys.argv[1:] = [name.partition(",")[0], *shlex.split(options)]
    try:
        program()
    except SystemExit as ending:
        if ending.code:
            raise


def time_the_engine() -> list[float]:
    """Load the engine, and give a list that gains the CPU time of each call of it."""
    seconds: list[float] = []

    def timed(loop: Callable[..., object]) -> Callable[..., object]:
        def call(*arguments: object) -> object:
            start = time.thread_time()
            result = loop(*arguments)
            seconds.append(time.thread_time() - start)
            return result

        # The runner asks the loop whether it is compiled.
        vars(call).update({name: getattr(loop, name) for name in ("signatures", "py_func")})
        return call

    load_engine(progress=False)
    for name, loop in ENGINE.items():
        module = import_module(f"paletti_sim.engine.{name}")
        setattr(module, loop, timed(getattr(module, loop)))
    return seconds


def main(folder: str, case: str | None = None, out: str = "") -> None:
    size = SIZES[Path(folder).name]
    os.chdir(folder)
    if case is None:
        write_inputs(size)
        return
    engine, start = time_the_engine(), time.process_time()
    run_case(case, size, out)
    spent = [time.process_time() - start - sum(engine), sum(engine)]
    Path(f"{out}.seconds").write_text(json.dumps(spent), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
