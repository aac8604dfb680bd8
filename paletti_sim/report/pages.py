"""The pages of a report and of a replay, filled in from their templates."""

import re
from base64 import b64encode
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from paletti_sim.report.content import DataTable, Report
from paletti_sim.report.notice import notice
from paletti_sim.report.numbers import Amount
from paletti_sim.report.replay.chances import CHANCES_NOTE
from paletti_sim.report.replay.example import LeftOut, Screening
from paletti_sim.report.replay.story import RISK_NOTE
from paletti_sim.report.text import markdown_text

if TYPE_CHECKING:  # A replay's page has no use for matplotlib, which is slow to load.
    from paletti_sim.report.figures import Drawing

# By this line an earlier page of a replay is known, and may be written over.
_SIGNATURE = Markup('<meta name="generator" content="paletti replay">')
_SIGNED_WITHIN_BYTES = 200
_COMMAND = re.compile(
    r"'(paletti [^']+)'|(paletti [a-z]+(?: \S+\.toml)*"
    r"(?: --[a-z-]+(?: \S+=\S*[^\s.]| \d\w*|(?<=--seats) \S*[^\s.])?)*)",
)


def html_page(
    findings: Report, drawings: Mapping[str, "Drawing"], example: Screening | LeftOut
) -> str:
    """Render one file that needs nothing else: the style and the figures are inside it."""
    template = _html_environment().get_template("report.html")
    return template.render(findings=findings, drawings=drawings, example=example)


def first_screen_html(findings: Report, place: Path) -> str:
    """Render the first screen for a notebook, in the notebook's own fonts and colours."""
    return _html_environment().get_template("notebook.html").render(findings=findings, place=place)


def replay_page(screening: Screening) -> str:
    template = _html_environment().get_template("replay.html")
    caveat = notice(screening.story.tables, is_one_game=True)
    return template.render(screening=screening, signature=_SIGNATURE, notice=caveat)


def is_replay_page(path: Path) -> bool:
    with path.open("rb") as file:
        return _SIGNATURE.encode() in file.read(_SIGNED_WITHIN_BYTES)


def _html_environment() -> Environment:
    environment = _environment(autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    environment.filters |= {"data_uri": _data_uri, "prose": _prose}
    return environment


def markdown_page(findings: Report, example: Screening | LeftOut) -> str:
    environment = _environment(autoescape=False, finalize=_markdown)
    # An indented block is code whatever it holds, so the command needs no escaping.
    command = "\n".join(f"    {line}" for line in findings.setup.command.splitlines())
    page = environment.get_template("report.md").render(findings=findings, example=example)
    return f"{page}\n{command}\n"


def _environment(*, autoescape: bool, finalize: Callable[..., str] | None = None) -> Environment:
    environment = Environment(
        loader=PackageLoader("paletti_sim.report"),
        autoescape=autoescape,
        finalize=finalize,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals |= {"risk_note": RISK_NOTE, "chances_note": CHANCES_NOTE}
    environment.tests["left_out"] = lambda example: isinstance(example, LeftOut)
    environment.tests["amount"] = lambda cell: isinstance(cell, Amount)
    environment.filters["numeric_columns"] = _numeric_columns
    environment.filters["grouped"] = lambda cell: f"{cell:,}" if isinstance(cell, int) else cell
    return environment


def _markdown(value: object) -> str:
    return markdown_text(str(value))


def _numeric_columns(table: DataTable) -> list[bool]:
    return [
        any(not isinstance(row[index], str) for row in table.rows)
        for index in range(len(table.columns))
    ]


def _prose(text: str) -> Markup:
    """Set commands in their own type, so that a reader sees where they end."""
    parts = enumerate(_COMMAND.split(text))
    code = Markup("<code>{}</code>")
    return Markup().join(code.format(part) if at % 3 else part for at, part in parts if part)


def _data_uri(svg: str) -> str:
    return "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
