"""Writing a report: the pages, the figures and the tables."""

import re
from collections.abc import Collection
from pathlib import Path

from paletti_sim.report.content import Report
from paletti_sim.report.figures import FRONT_INCHES, WIDE_INCHES, draw
from paletti_sim.report.pages import html_page, markdown_page
from paletti_sim.report.replay.example import LeftOut, Screening
from paletti_sim.report.sheets import table_csv
from paletti_sim.report.summary_page import summary_files
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.store.disk import is_out_of_room
from paletti_sim.store.ledger import LEDGER_FOLDER
from paletti_sim.store.manifest import MANIFEST_FILE
from paletti_sim.store.parts import GAMES_FOLDER
from paletti_sim.store.stored_games import StoredGames

_LAST_HEADING = "### The command that rebuilds this report"
# Links as report.md writes them. A bracket in a user's words is escaped there.
_OWN_LINK = re.compile(r"(?:(?<!\\)\]\((figures/\d+-[\w-]+\.svg)|CSV\)?\]\((tables/[\w-]+\.csv))\)")


def write_report(
    stored: StoredGames,
    findings: Report,
    example: Screening | LeftOut,
    folder: Path | None = None,
) -> Path:
    """Write into `folder`, or else beside the games, and return the path of the HTML page."""
    folder = stored.path if folder is None else folder
    files = report_files(findings, example)
    if folder.resolve() != stored.path.resolve():
        _check_free(folder, files)
    _remove_outdated(folder, files)
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        except OSError as error:
            if is_out_of_room(error):
                path.unlink(missing_ok=True)  # Half a table could pass for a whole one.
            raise OSError(error.errno, error.strerror, str(path)) from error
    return folder / "report.html"


def _check_free(folder: Path, names: Collection[str]) -> None:
    """Refuse a place where a report would replace anything but an earlier one."""
    places = (folder.resolve(), *folder.resolve().parents[:1])
    if (places[0] / MANIFEST_FILE).exists() or (
        folder.resolve().name in (GAMES_FOLDER, LEDGER_FOLDER)
        and (places[-1] / MANIFEST_FILE).exists()
    ):
        raise BadInputError(f"{folder} holds a run's results. Choose another folder with --out.")
    page = folder / "report.md"
    is_ours = page.is_file() and _LAST_HEADING.encode() in page.read_bytes()
    taken = [name for name in names if (folder / name).exists() and not is_ours]
    if taken or folder.is_file():
        raise BadInputError(
            f"{folder / ''.join(taken[:1])} exists. Choose another folder with --out."
        )


def _remove_outdated(folder: Path, current: Collection[str]) -> None:
    """The figures and tables that the last report here linked to, and that this one lacks."""
    page = folder / "report.md"
    if not page.is_file():
        return
    for figure, table in _OWN_LINK.findall(page.read_text(encoding="utf-8", errors="replace")):
        name = figure or table
        if name not in current and (folder / name).is_file():
            (folder / name).unlink(missing_ok=True)


def report_files(findings: Report, example: Screening | LeftOut) -> dict[str, str | bytes]:
    """Every file of a report, by its path within the folder."""
    charts, front = [c for answer in findings.answers for c in answer.charts], findings.front
    drawings = {c.slug: draw(c, FRONT_INCHES if c is front else WIDE_INCHES) for c in charts}
    return {
        **{f"figures/{slug}.svg": drawing.titled for slug, drawing in drawings.items()},
        **{f"tables/{t.slug}.csv": table_csv(t) for t in findings.all_tables},
        **summary_files(findings),
        "report.md": markdown_page(findings, example),
        "report.html": html_page(findings, drawings, example),
    }
