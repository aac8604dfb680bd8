"""`Results`: the answers of one folder, as JSON, as tables, as a report and in a notebook."""

from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, final

from paletti_sim.library import arguments
from paletti_sim.questions.finding import Document
from paletti_sim.report.content import Report
from paletti_sim.report.plain_json import as_json
from paletti_sim.report.sheets import table_frame
from paletti_sim.report.text import first_screen_text
from paletti_sim.runner.run import Run
from paletti_sim.scenario.weights import look_in
from paletti_sim.scorecard.card import ranked
from paletti_sim.store.kept_weights import WEIGHTS_FOLDER
from paletti_sim.store.stored_games import StoredGames
from paletti_sim.studies.agenda import spoken_name
from paletti_sim.studies.answers import Answers
from paletti_sim.studies.documents import command_document, report_document

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


@final
class Results:
    """What a study or a search found. `open_results` and the playing functions return one."""

    def __init__(self, answers: Answers, *, has_report: bool = False) -> None:
        self._answers, self._stored, self._has_report = answers, answers.run.stored, has_report
        self._report_folder: Path | None = None  # if not the results folder

    def __getstate__(self) -> dict[str, Any]:
        """Pickle which games were answered. The answers hold functions, and follow from those."""
        return {name: value for name, value in vars(self).items() if name != "_answers"}

    @cached_property
    def _answers(self) -> Answers:
        look_in(self.folder / WEIGHTS_FOLDER)
        return Answers(Run(self._stored))

    @property
    def _report(self) -> Path | None:
        return (self._report_folder or self.folder) / "report.html" if self._has_report else None

    @property
    def folder(self) -> Path:
        """The results folder."""
        return self._stored.path

    @property
    def tables(self) -> "dict[str, pd.DataFrame]":
        """Every table of the report, under the name of its CSV file."""
        return {table.slug: table_frame(table) for table in self._answers.findings.all_tables}

    @property
    def figures(self) -> "dict[str, Figure]":
        """Every chart of the report, under the name of its file."""
        from paletti_sim.report.figures import figure_of

        charts = (chart for answer in self._answers.findings.answers for chart in answer.charts)
        return {chart.slug: figure_of(chart) for chart in charts}

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints, for the command that makes such a folder."""
        return self._located(command_document(self._answers))

    def write_report(self) -> Path:
        """Write the report into the folder, and return the path of its page."""
        return write_report_of(self)

    def __repr__(self) -> str:
        return first_screen_text(self._answers.findings, self.folder)

    def _repr_html_(self) -> str:
        from paletti_sim.report.pages import first_screen_html

        return first_screen_html(self._answers.findings, self._report or self.folder)

    def _located(self, document: Document) -> Document:
        located: Document = as_json(document | {"report": self._report and str(self._report)})
        return located


def open_results(folder: str | PathLike[str]) -> Results:
    """Open any results folder, finished or not. Nothing is played or written."""
    path = arguments.path("folder", folder, "the path of a results folder")
    stored, page = StoredGames.open(path, as_last_asked=True), path / "report.html"
    return Results(Answers(Run(stored)), has_report=page.is_file())


# The commands also show these, which are not public.
def write_report_of(results: Results, folder: Path | None = None) -> Path:
    # Imported late: matplotlib takes longer to load than a small run takes to play.
    from paletti_sim.report.replay.example import typical_example
    from paletti_sim.report.write import write_report

    stored = stored_games_of(results)
    subjects = {name for each in results._answers if each.result for name in each.result.subjects}
    if cards := ranked([card for _, card in results._answers.scorecards if card.is_whole]):
        subjects = subjects or {cell.table.scenario for cell in cards[0].cells}
    example = typical_example(stored, lambda name: spoken_name(stored, name, [name]), subjects)
    page = write_report(stored, findings_of(results), example, folder)
    results._has_report, results._report_folder = True, folder
    return page


def findings_of(results: Results) -> Report:
    return results._answers.findings


def stored_games_of(results: Results) -> StoredGames:
    return results._stored


def report_of(results: Results) -> Path | None:
    return results._report


def report_document_of(results: Results) -> Document:
    return results._located(report_document(results._answers))
