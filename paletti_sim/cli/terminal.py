"""Results, laid out for a terminal."""

import shlex

from rich.console import Console
from rich.text import Text

from paletti_sim.cli.output import TEXT_WIDTH, open_console, print_json
from paletti_sim.cli.tables import lay_out
from paletti_sim.library.request import shell_path
from paletti_sim.library.results import Results, findings_of, report_of, stored_games_of
from paletti_sim.report.content import Answer, Shortfall, Table, Tag, Tone
from paletti_sim.scenario.text import printable

_TONES: dict[Tone, str] = {"calm": "green", "alert": "red", "open": "yellow"}


def show(results: Results, *, as_json: bool, with_tables: bool = False) -> None:
    """Print the JSON document, or else the first screen and perhaps its tables."""
    if as_json:
        print_json(results.to_dict())
        return
    console, findings, page = open_console(), findings_of(results), report_of(results)
    if findings.shortfall:
        _print_shortfall(console, findings.shortfall)
    _paragraph(console, findings.title, "bold")
    _paragraph(console, findings.scope, "dim")
    for answer in findings.answers:
        console.print()
        _print_verdict(console, answer)
        for table in answer.tables:
            if table.leads or (with_tables and not table.detail):
                _print_table(console, table)
    console.print()
    _paragraph(console, findings.notice, "italic")
    console.print()
    how_to_report = shlex.join(["paletti", "report", shell_path(results.folder)])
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


def _tag(tag: Tag) -> tuple[str, str]:
    return f"[{tag.word}]", f"bold {_TONES.get(tag.tone, 'cyan')}"


def _print_verdict(console: Console, answer: Answer) -> None:
    console.print(Text.assemble((printable(answer.question), "bold"), "  ", _tag(answer.tag)))
    _paragraph(console, answer.headline)
    if robustness := answer.robustness:
        line = Text.assemble(
            "Robustness ", _tag(robustness.tag), " ", printable(robustness.sentence)
        )
        console.print(line, style="dim", width=min(console.width, TEXT_WIDTH))


def _print_table(console: Console, table: Table) -> None:
    console.print()
    _paragraph(console, table.title, "underline")
    for number, part in enumerate(lay_out(table, console.width)):
        if number:
            console.print()
        console.print(part)
