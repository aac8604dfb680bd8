import re
from pathlib import Path

from paletti_sim.engine.outcome import CHANCE_COLUMNS, COLUMNS
from paletti_sim.store.columns import SCENARIO_COLUMN
from paletti_sim.store.manifest import Manifest
from paletti_sim.store.parquet import pandas_dtype
from paletti_sim.store.parts import PartFile
from tests.made_up import made_up_manifest, table

PAGE = Path(__file__).parents[2] / "docs" / "results.md"


def column_table():
    lines = ["| Column | Type | Null | Meaning |", "| --- | --- | --- | --- |"]
    for column in (SCENARIO_COLUMN, *COLUMNS, *CHANCE_COLUMNS):
        meaning = column.meaning
        if column.words:
            meaning += ": " + ", ".join(f"`{word}`" for word in column.words.words())
        null = "yes" if column.nullable else "no"
        lines.append(f"| `{column.name}` | {pandas_dtype(column)} | {null} | {meaning} |")
    return "\n".join(lines)


def test_the_column_table_is_current():
    table = column_table()
    assert table in PAGE.read_text().strip().split("\n\n"), f"{PAGE.name} should have:\n{table}"


def test_every_manifest_field_is_documented():
    (fields,) = (part for part in PAGE.read_text().split("\n\n") if part.startswith("| Field |"))
    first_column = " ".join(row.split("|")[1] for row in fields.splitlines())
    assert set(re.findall(r"`(\w+)`", first_column)) == {*Manifest.model_fields, "checksums"}


def test_the_documented_pattern_finds_every_part_and_nothing_hidden(tmp_path):
    """As in DuckDB and Polars, a star in `Path.glob` matches a leading dot."""
    (pattern,) = re.findall(r"`DIR/(games/\S+\.parquet)`", PAGE.read_text())
    name = PartFile("a", 0, 5).file_name(made_up_manifest({"a": table()}, 5))
    parts = {f"{first:x}{name[1:]}" for first in range(16)}
    (tmp_path / "games").mkdir()
    for each in (*parts, f"._{name}"):
        (tmp_path / "games" / each).touch()
    assert {path.name for path in tmp_path.glob(pattern)} == parts
