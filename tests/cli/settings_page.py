"""Writes docs/settings.md from the declarations: `python -m tests.cli.settings_page`."""

from dataclasses import fields
from pathlib import Path

from paletti_sim.cli.settings_chapters import SettingEntry, chapters

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"
COMMAND = "python -m tests.cli.settings_page"

HEAD = f"""\
# Settings

<!-- Generated from the declarations in paletti_sim/scenario/ by `{COMMAND}`. -->

Every key of a [scenario file](commands.md#scenario-files), `--set` and `--vary`. `paletti settings`
prints the same list. Under `rules`, `pieces`, `effort` and `timing` the last word of a key is
enough, as in `--set upper_supports=2`.

A value outside *Accepts* is refused. For an assumption, *Plausible* is where the real value may
lie, and *Origin* says whether the default is measured, derived from published figures or guessed.
"""


def entry_table(entries):
    names = [field.name for field in fields(SettingEntry)]
    columns = [name for name in names if any(getattr(entry, name) for entry in entries)]
    rows = [[name.capitalize() for name in columns], ["---"] * len(columns)]
    rows += [[f"`{e.key}`", *(getattr(e, name) for name in columns[1:])] for e in entries]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def settings_page():
    blocks = []
    for chapter in chapters():
        blocks += [f"## {chapter.title}", chapter.introduction]
        if chapter.names:
            blocks.append("\n".join(f"- `{name}`: {summary}" for name, summary in chapter.names))
        blocks.append(entry_table(chapter.entries))
    return HEAD + "\n" + "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    PAGE.write_text(settings_page(), encoding="utf-8")
