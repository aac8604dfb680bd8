"""Results, laid out for a terminal."""

import io
from enum import IntEnum

import click
from rich.console import Console
from rich.text import Text

from paletti_sim.cli.options import FULL
from paletti_sim.cli.output import TEXT_WIDTH, open_console, print_json
from paletti_sim.cli.tables import lay_out
from paletti_sim.library.request import shell_path
from paletti_sim.library.results import Results, findings_of, report_of, stored_games_of
from paletti_sim.report.content import Answer, DataTable, Report, Shortfall
from paletti_sim.report.wording import quoted
from paletti_sim.scenario.text import command_line, printable
from paletti_sim.scorecard.advice import Confidence

_STYLES = {Confidence.FIRM: "green", Confidence.DEPENDS: "red", Confidence.OPEN: "yellow"}
# What the answers may take, beside the heading and the closing facts.
_ANSWER_LINES = 24


class _Detail(IntEnum):
    """How much of each answer is printed. Each step adds to those before it."""

    LEADS = 0
    FACTS = 1
    LEADING_TABLES = 2
    EVERYTHING = 3


def show(results: Results, *, as_json: bool) -> None:
    """Print the JSON document, or else the first screen, or with --full everything."""
    if as_json:
        print_json(results.to_dict())
        return
    console, findings, page = open_console(), findings_of(results), report_of(results)
    if findings.shortfall:
        _print_shortfall(console, findings.shortfall)
    _paragraph(console, findings.title, "bold")
    _paragraph(console, findings.scope, "dim")
    is_full = click.get_current_context().meta.get(FULL)
    _print_answers(console, findings, _Detail.EVERYTHING if is_full else _fitting(findings))
    console.print()
    if findings.short_labels:
        _paragraph(console, findings.short_labels)
    _paragraph(console, findings.notice + " Add --full for more." * (not is_full), "italic")
    how_to_report = command_line(["paletti", "report", shell_path(results.folder)])
    print_fact("Seed", str(stored_games_of(results).manifest.seed))
    print_fact("Folder", str(results.folder))
    print_fact("Report", str(page or f"not written; for figures, run: {how_to_report}"))


def print_fact(label: str, fact: str) -> None:
    # Never wrapped, so that a path can be copied.
    open_console().print(Text.assemble((f"{label:<8}", "bold"), printable(fact)), soft_wrap=True)


def _paragraph(console: Console, text: str, style: str = "") -> None:
    console.print(printable(text), style=style, width=min(console.width, TEXT_WIDTH))


def _print_shortfall(console: Console, shortfall: Shortfall) -> None:
    _paragraph(console, f"{shortfall.headline} {shortfall.extent}", "bold yellow")
    for fault in shortfall.faults:
        console.print(printable(f"  {fault}"), soft_wrap=True)
    console.print(printable(f"{shortfall.advice} {shortfall.command}"), soft_wrap=True)
    console.print()


def _fitting(findings: Report) -> _Detail:
    """Choose the most detail that the first screen has room for."""
    if findings.is_survey:
        return _Detail.FACTS
    if len(findings.cards) == 1:
        return _Detail.LEADING_TABLES  # A check is its scorecard, however many goals that has.
    trial = Console(width=TEXT_WIDTH, file=io.StringIO(), markup=False, emoji=False)
    for detail in (_Detail.LEADING_TABLES, _Detail.FACTS):
        with trial.capture() as captured:
            _print_answers(trial, findings, detail)
        if captured.get().count("\n") <= _ANSWER_LINES:
            return detail
    return _Detail.LEADS


def _print_answers(console: Console, findings: Report, detail: _Detail) -> None:
    is_full = detail is _Detail.EVERYTHING
    if findings.highlights:
        console.print()
        _paragraph(console, " ".join(findings.highlights))
    for answer in findings.answers if is_full else [answer for _, answer in findings.cards]:
        console.print()
        # However short the rest must be, the first answer is told whole.
        _print_answer(console, findings, answer, max(detail, _Detail(answer is findings.opening)))
        for table in answer.tables:
            has_room = table.leads and detail is _Detail.LEADING_TABLES
            if is_full or has_room or table in findings.unfolded(answer):
                _print_table(console, table)
    # What is left untried may end in a command, so it is never wrapped.
    if findings.opening and (trust := findings.opening.advice.trust).is_next_step:
        console.print()
        console.print(printable(trust.reason), style="yellow", soft_wrap=True)
    for table in findings.setup.tables if is_full else ():
        _print_table(console, table)


def _print_answer(console: Console, findings: Report, answer: Answer, detail: _Detail) -> None:
    trust, is_full = answer.advice.trust, detail is _Detail.EVERYTHING
    is_card = findings.is_survey and not is_full
    _paragraph(console, answer.question, "cyan")
    _indented(console, Text(printable(answer.lead), "bold"))
    if detail is _Detail.LEADS:
        return
    rules = [] if is_card else [f"  {quoted(rule)}" for rule in answer.advice.subject]
    more = answer.reason if is_full or answer is findings.opening else ""
    for text in filter(None, (*rules, answer.figure if is_card else answer.support, more)):
        _indented(console, Text(printable(text)))
    if not trust.is_next_step:
        sure = str(trust) if is_card else f"{trust} {answer.scope}"
        _indented(console, Text(printable(sure), _STYLES[trust.confidence]))
    for text in answer.notes if is_full else ():
        _indented(console, Text(printable(text)))


def _indented(console: Console, text: Text) -> None:
    for line in text.wrap(console, min(console.width, TEXT_WIDTH) - 2):
        line.rstrip()
        console.print(Text.assemble("  ", line))


def _print_table(console: Console, table: DataTable) -> None:
    console.print()
    _paragraph(console, table.title, "underline")
    for number, part in enumerate(lay_out(table, console.width)):
        if number:
            console.print()
        console.print(part)
    if table.leads and table.note:
        _paragraph(console, table.note, "dim")
