"""Keeping text as text: users choose names, and each format has characters that would act."""

import re
import textwrap
import unicodedata
from pathlib import Path

from paletti_sim.report.content import Report

_MARKDOWN_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}
_MARKDOWN_ACTIVE = re.compile(
    r"""
    [\\`*\[\]|\#~$@{}]
    | (?<![^\W_])_ | _(?![^\W_])    # an underscore inside a word does nothing
    | :(?=\S) | (?<=www)\.          # bare links and emoji codes
    | ^[-+=](?!\d)                  # lists and rules
    """,
    re.VERBOSE,
)
_NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?=\s|$)")


def printable(text: str) -> str:
    """Make text one line, without the control characters that XML forbids."""
    unprintable = ("Cc", "Cs", "Cn", "Zl", "Zp")
    return "".join(" " if unicodedata.category(c) in unprintable else c for c in text)


def markdown_text(text: str) -> str:
    escaped = _MARKDOWN_ACTIVE.sub(r"\\\g<0>", printable(text).strip())
    escaped = _LIST_NUMBER.sub(r"\1\\\2", escaped)
    return "".join(_MARKDOWN_ENTITIES.get(c, c) for c in escaped)


def spreadsheet_text(text: str) -> str:
    """A leading apostrophe stops a spreadsheet from running the cell as a formula."""
    line = printable(text)
    is_formula = line.lstrip().startswith(("=", "+", "-", "@")) and not _NEGATIVE.fullmatch(line)
    return f"'{line}" if is_formula else line


def wrap(text: str, characters: int) -> list[str]:
    return textwrap.wrap(printable(text), characters, break_on_hyphens=False) or [""]


def first_screen_text(findings: Report, folder: Path) -> str:
    """Give the first screen as plain paragraphs, for a Python prompt."""
    paragraphs = [f"{findings.title} ({findings.scope})"]
    if lack := findings.shortfall:
        paragraphs.append(f"{lack.headline} {lack.extent} {lack.advice} {lack.command}")
    paragraphs += findings.highlights
    for answer in findings.answers:
        trust = answer.advice.trust if findings.says_how_sure(answer) else ""
        paragraphs.append(f"{answer.question} {answer.lead} {answer.support} {trust}".strip())
    paragraphs += filter(None, (findings.short_labels, findings.notice))
    wrapped = (textwrap.fill(printable(each), 100) for each in paragraphs)
    return "\n\n".join([*wrapped, printable(f"Folder: {folder}")])
