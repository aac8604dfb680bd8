"""Keeps what a release stores and prints, for later versions to be tested against.

Run it once a release, with a checkout of that release: python -m tests.released.freeze CHECKOUT
Each archive holds `folder/`, the files that its command reads, and `expected.json`. All games and
logs in them are simulated. An archive is never made again: a new release gets its own.
"""

import argparse
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

import pandas as pd

FILES = {
    "study.toml": 'players = 2\nseats = "tactician:expert,tactician:child"\n'
    '[[question]]\ntitle = "Who wins?"\nkind = "seats"\n'
    '[[question]]\ntitle = "How do games go?"\nkind = "course"\n',
    "strong.toml": "players = 2\nweighted = true\n"
    '[[question]]\ntitle = "Does play matter?"\nkind = "ladder"\n'
    '[[question]]\ntitle = "Any tips?"\nkind = "tips"\n'
    '[[question]]\ntitle = "Are matches fair?"\nkind = "match"\n',
    "retried.toml": 'players = 2\n[[question]]\ntitle = "Who wins?"\nkind = "seats"\n'
    '[[question]]\ntitle = "Does it hold?"\nkind = "sensitivity"\nlearned = true\n',
    "house.toml": 'players = 3\nseats = "tactician:child:kid,tactician,greedy"\nrotate = true\n'
    'marker_ties = "builder"\nseat_bonus = [0, 0, 1]\npillars = [1, 1, 2]\nfloors = 4\n'
    "[handicaps.kid]\nbonus = 2\nwins_ties = true\nwins_toppling = true\nunchallenged = true\n",
    "log.csv": "Simulated games\nplayers,minutes,turns,top_floor,ending,hands\n"
    "4,31,45,4,collapse,\n4,22,,3,,\n2,,38,3,blocked,\n3,12,17,2,collapse,child\n",
    "deep.toml": 'players = 2\n[custom_rules.dig-deep]\nwhen = "build"\n'
    'only_if = ["from_floor == 0", "top_floor >= 2"]\nthen = "points"\namount = 1\n',
    "copy.toml": 'marker_ties = "builder"\n[with_players.3]\nseat_bonus = [0, 0, 1]\n'
    "[with_players.3.handicaps.child]\nbonus = 2\n[measured]\nthin_diameter_mm = [10.1, 9.9]\n"
    "pillar_height_mm = [64.4, 65, 65.6, 65.2, 64.6]\nall_pillars_g = 150\npull_s = [8, 12, 10]\n",
    "loser.toml": 'players = 2\nseats = "tactician:child:kid,tactician"\nrotate = true\n'
    'first_holder_topples = "wins"\n[handicaps.kid]\nwins_toppling = true\n'
    '[custom_rules.no-yellow]\nwhen = "build"\nonly_if = ["top_floor >= 2", "builds >= 2"]\n'
    'then = "lose"\n',
    "pillars.toml": 'players = 2\n[[question]]\ntitle = "Who wins?"\nkind = "seats"\n'
    '[[question]]\ntitle = "Two pillars?"\nkind = "compare"\nvary = { upper_supports = [3, 2] }\n',
    "every.toml": "players = 2\n"
    + "".join(
        f'[[question]]\ntitle = "A question of {kind}?"\nkind = "{kind}"\n{keys}\n'
        for kind, keys in {
            "check": "",
            "seats": "separate_draft = true",
            "compare": 'learned = true\nvary = { marker_ties = ["holder", "builder"] }',
            "fix": 'vary = { marker_from = ["green", "blue"] }',
            "course": "",
            "skill": "",
            "ladder": "",
            "tips": "",
            "match": 'starter = ["rotates", "culprit"]',
            "sensitivity": "points = 30",
        }.items()
    ),
}
# Runs the commands, and stops as Ctrl-C would once the ledger has a given number of entries.
STOPPING = """
import sys
from paletti_sim.cli import main
from paletti_sim.store.ledger import OwnLedger
write, entries = OwnLedger.write, int(sys.argv.pop(1))
def write_and_stop(ledger, *arguments):
    write(ledger, *arguments)
    if len(ledger.names()) == entries:
        raise KeyboardInterrupt
OwnLedger.write = write_and_stop
main()
"""
TUNE = "tune --seats random --players 2 --search-games 6k --name bold"


class Case(NamedTuple):
    command: str
    games: int | str
    more_games: int | str
    stop_at_entry: int = 0
    has_early_nets: bool = False  # which could hold floors back, so that no games can be added
    has_early_losers: bool = False  # who could win after losing by a rule: likewise

    @property
    def is_earlier_search(self):
        """Whether it searched for rules, by a method that is gone: likewise."""
        return self.command.startswith("balance")

    @property
    def predates_worlds(self):
        """Whether its command now plays in worlds, so that no games can be added."""
        in_worlds = ("sensitivity", "check", "study every.toml")
        return self.command == "study" or self.command.startswith(in_worlds)


CASES = {
    "9ad5123": {
        "run": Case("run --players 3 --seats greedy:child,tactician,tactician --rotate", 60, 70),
        "compare": Case("compare --each --vary players=2,4 --vary think_s=60", 60, 70),
        "fix": Case("compare --seats tuned --vary support_rule=when-laid,always", 3500, 3600),
        "tournament": Case(
            "tournament --players 2 --policies random,tactician --lookahead 2 --lookahead-games 3",
            12,
            15,
        ),
        "tune": Case(TUNE, 150, 160),
        "tune-stopped": Case(TUNE, 150, 160, stop_at_entry=2),
        "sensitivity": Case("sensitivity study.toml --points 30", 1000, 1050),
        "calibrate": Case("calibrate log.csv --draws 200", 50, 60),
        "study": Case("study", 20, 24),
    },
    "d5a3752": {
        "weighted": Case("run --players 3 --weighted", 200, 230),
        "learned": Case(
            "run --seats learned,learned,tactician:child,learned --rotate",
            40,
            50,
            has_early_nets=True,
        ),
        "house-rules": Case("compare house.toml --vary win_rule=marker,most-points", 60, 70),
        "train": Case(
            "train --players 2 --from learned --name mine", 256, 256, has_early_nets=True
        ),
        "balance": Case(
            "balance --players 2 --among first_holder_topples", 300, 300, has_early_nets=True
        ),
        "retried": Case("sensitivity retried.toml --points 30", 1000, 1050, has_early_nets=True),
        "strong": Case("study strong.toml", 240, 300, has_early_nets=True),
    },
    "4a88391": {
        "check-practised": Case("check deep.toml", 200, 240),
        "check-copy": Case("check copy.toml --players 3", 200, 240),
        "clauses": Case("compare copy.toml --vary players=2,3 --vary floors=5,4", 60, 70),
        "loser": Case("run loser.toml", 100, 120, has_early_losers=True),
        "auto": Case("run --players 2 --seats tactician:child,tactician --rotate", "auto", "auto"),
        "all-tables": Case(
            "balance --all-tables --among first_holder_topples,marker_ties", 200, 200
        ),
        "balance": Case("balance --players 2 --among first_holder_topples,marker_ties", 300, 300),
        "sensitivity": Case("sensitivity pillars.toml --points 30", 1000, 1050),
        "every-kind": Case("study every.toml", 300, 330),
        "tournament": Case("tournament --players 2 --policies random,tactician,learned", 20, 24),
        "tune": Case(TUNE, 150, 160),
        "train": Case("train --players 2 --from learned --name mine", 256, 256),
        "calibrate": Case("calibrate log.csv --draws 200", 50, 60),
    },
}


def rows_digest(folder, columns, filters=None):
    games = pd.read_parquet(folder / "games", columns=columns, filters=filters)
    text = games.sort_values(["scenario", "game", "rotation"]).to_csv(
        index=False, lineterminator="\n"
    )
    return hashlib.sha256(text.encode()).hexdigest()


def freeze(case, checkout, home):
    def paletti(line, program=("-m", "paletti_sim")):
        return subprocess.run(
            [sys.executable, *program, *shlex.split(line), "--json"],
            cwd=home,
            env=os.environ | {"PYTHONPATH": str(checkout)},
            stdout=subprocess.PIPE,
        ).stdout

    folder, line = home / "folder", f"{case.command} --out folder --games"
    for name, text in FILES.items():
        if name in line:
            (home / name).write_text(text)
    paletti(f"{line} {case.games}", ("-c", STOPPING, str(case.stop_at_entry)))
    reports = shutil.ignore_patterns("report.*", "summary.*", "figures", "tables", ".lock")
    kept = shutil.copytree(folder, home / "kept", ignore=reports)
    columns = list(pd.read_parquet(folder / "games"))
    expected = {
        "columns": columns,
        "stored_rows": rows_digest(folder, columns),
        "report": json.loads(paletti("report folder")),
        "replay": json.loads(paletti("replay folder --game 2")),
    }
    for name, games in (("finished", case.games), ("topped_up", case.more_games)):
        expected[name] = json.loads(paletti(f"{line} {games}"))
        expected[f"{name}_rows"] = rows_digest(folder, columns)
    (home / "expected.json").write_text(json.dumps(expected))
    shutil.rmtree(folder)
    kept.rename(folder)


def without_owner(member):
    member.uid, member.gid, member.uname, member.gname, member.mtime = 0, 0, "", "", 0
    return member


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    checkout = parser.parse_args().checkout.resolve()
    commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], cwd=checkout)
    release = Path(__file__).parent / commit.decode().strip()
    release.mkdir(exist_ok=True)
    for name, case in CASES[release.name].items():
        if not (path := release / f"{name}.tar.xz").exists():
            with tempfile.TemporaryDirectory() as home:
                freeze(case, checkout, Path(home))
                with tarfile.open(path, "x:xz") as archive:
                    archive.add(home, ".", filter=without_owner)


if __name__ == "__main__":
    main()
