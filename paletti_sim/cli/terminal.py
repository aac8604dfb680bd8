"""Results, laid out for a terminal."""

import io
from collections.abc import Sequence

import click
from rich.console import Console
from rich.text import Text

from paletti_sim.cli.options import FULL
from paletti_sim.cli.output import TEXT_WIDTH, open_console, print_json
from paletti_sim.cli.tables import lay_out
from paletti_sim.library.request import shell_path
from paletti_sim.library.results import Results, findings_of, report_of, stored_games_of
from paletti_sim.report.content import Answer, DataTable, Report, Shortfall
from paletti_sim.scenario.text import command_line, printable
from paletti_sim.scorecard.advice import Confidence

_STYLES = {Confidence.FIRM: "green", Confidence.DEPENDS: "red", Confidence.OPEN: "yellow"}
# What the answers may take, beside the heading and the closing facts.
_ANSWER_LINES = 24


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
    (_print_everything if is_full else _print_briefly)(console, findings)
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


def _print_briefly(console: Console, findings: Report) -> None:
    """Print the cards, and as much of the headlines and leading tables as there is room for."""
    trial = Console(width=TEXT_WIDTH, file=io.StringIO(), markup=False, emoji=False)
    for depth in (2, 1, 0):
        with trial.capture() as captured:
            _print_answers(trial, findings, depth)
        # A check is its scorecard, however many goals that has.
        is_check = bool(findings.lead) and len(findings.cards) == 1
        if is_check or captured.get().count("\n") <= _ANSWER_LINES:
            break
    _print_answers(console, findings, depth)


def _print_answers(console: Console, findings: Report, depth: int) -> None:
    if findings.lead and all(answer.headline != findings.lead for _, answer in findings.cards):
        console.print()
        _paragraph(console, findings.lead, "bold")
    for number, (_, answer) in enumerate(findings.cards):
        if answer.opening:
            _print_answer(
                console, answer, tables=[t for t in answer.tables if t.leads and depth > 1]
            )
            continue
        if depth or not number:
            console.print()
        _print_card(console, answer, *(_headings(answer) if depth else [answer.topic]))
        if depth:
            _indented(console, Text(printable(answer.headline)))
        for table in (table for table in answer.tables if table.leads and depth > 1):
            _print_table(console, table)
    _print_trust(console, findings)


def _print_answer(
    console: Console, answer: Answer, *more: str, tables: Sequence[DataTable]
) -> None:
    console.print()
    _paragraph(console, answer.question, "cyan")
    advice = printable(f"{answer.advice.text}."), "bold"
    _indented(console, Text.assemble(printable(answer.headline), " ", advice))
    for text in filter(None, more):
        _indented(console, Text(printable(text)))
    for table in tables:
        _print_table(console, table)


def _print_trust(console: Console, findings: Report) -> None:
    """Say once how far the answers can be trusted. It may end in a command, so is never wrapped."""
    for _, answer in [card for card in findings.cards if card[1].opening][:1]:
        console.print()
        console.print(printable(answer.advice.trust.reason), style="yellow", soft_wrap=True)


def _print_everything(console: Console, findings: Report) -> None:
    for answer in findings.answers:
        if answer.opening:
            _print_answer(console, answer, answer.reason, *answer.notes, tables=answer.tables)
            continue
        console.print()
        _print_card(console, answer, *_headings(answer))
        for text in filter(None, (answer.headline, answer.reason, *answer.notes)):
            _indented(console, Text(printable(text)))
        for table in answer.tables:
            _print_table(console, table)
    _print_trust(console, findings)
    for table in findings.setup.tables:
        _print_table(console, table)


def _headings(answer: Answer) -> list[str]:
    """Give the question, and then the rule that the advice is about, if there is one."""
    return [answer.question, *answer.advice.subject]


def _print_card(console: Console, answer: Answer, *headings: str) -> None:
    advice = answer.advice
    heading = " ".join(each + ":" * (not each.endswith(("?", "."))) for each in headings)
    card = Text.assemble(
        (printable(heading), "cyan"),
        "\n" if len(headings) > 1 else " ",
        (printable(f"{advice.text}."), "bold"),
    )
    console.print(card, width=min(console.width, TEXT_WIDTH))
    trust = printable(str(advice.trust)), _STYLES[advice.trust.confidence]
    _indented(console, Text.assemble(printable(advice.figure), " " * bool(advice.figure), trust))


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
