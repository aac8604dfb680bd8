"""Plays the project's own studies, and copies their Markdown reports into reports/.

Run it with: make findings. The games stay in results/findings/, so a stopped run goes on where it
was, and a finished one only writes its reports again.
"""

import argparse
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
RESULTS = Path("results", "findings")

TABLE = re.compile(r"^### (.*)\n\n(?:\|.*\n)+\n.*\[CSV\](\(.*\))$", re.MULTILINE)
TYPICAL_GAME = re.compile(
    r"^## What does a game look like\?\n.*?(?=^## )", re.MULTILINE | re.DOTALL
)
# This file is megabytes long.
EVERY_ESTIMATE = re.compile(r"^\[.*\]\(tables/estimates\.csv\)\n+", re.MULTILINE)

_SHORT_GAME = "--goal minutes<=15 --ignore same_game"
# Each report's folder, and the command that makes it.
# The rulebooks were found on seed 1, so they are judged on another.
STUDIES = {
    "balance": "study",
    "edition": "check reports/rulebooks/edition.toml --seed 2",
    "express": f"check reports/rulebooks/express.toml --seed 2 {_SHORT_GAME}",
}


def publish(results: Path, report: Path) -> None:
    """Replaces a report as a whole, with only the figures and tables that its page links to.

    Each figure is to stand once, so a table is left to its CSV file. The typical game goes too.
    """
    page = (results / "report.md").read_text(encoding="utf-8")
    page = TYPICAL_GAME.sub("", TABLE.sub(r"[\1 (CSV)]\2", page))
    page = EVERY_ESTIMATE.sub("", page)
    draft = results / ".publishing"
    shutil.rmtree(draft, ignore_errors=True)
    for folder in ("figures", "tables"):
        (draft / folder).mkdir(parents=True)
        for path in (results / folder).iterdir():
            if f"({folder}/{path.name})" in page:
                shutil.copyfile(path, draft / folder / path.name)
    (draft / "report.md").write_text(page, encoding="utf-8", newline="\n")
    shutil.rmtree(report, ignore_errors=True)
    shutil.move(draft, report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=STUDIES, help="repeatable")
    for name in parser.parse_args().only or STUDIES:
        start = time.monotonic()
        words = [*STUDIES[name].split(), "--out", str(RESULTS / name)]
        print(f"paletti {' '.join(words)}", flush=True)
        if status := subprocess.call([sys.executable, "-m", "paletti_sim", *words], cwd=ROOT):
            sys.exit(status)
        publish(ROOT / RESULTS / name, ROOT / "reports" / name)
        print(f"Wrote reports/{name} after {time.monotonic() - start:.0f} s.\n", flush=True)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:  # The command has already said what is saved.
        sys.exit(130)
