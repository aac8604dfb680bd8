import pytest
from rich.console import Console

from paletti_sim.cli.tables import lay_out
from paletti_sim.report.content import DataTable
from paletti_sim.report.numbers import Amount

AMOUNTS = [Amount(10.0 * n, 10.0 * n - 1, 10.0 * n + 1) for n in range(1, 9)]
TABLE = DataTable(
    "wide",
    "A wide table",
    ("Variant", *(f"A long heading, number {n}" for n in range(8))),
    (("[bold]mine", *AMOUNTS),),
)


@pytest.mark.parametrize("width", [50, 80, 120, 400])
def test_a_wide_table_is_split_and_no_number_is_broken(width):
    console, parts = Console(width=width), lay_out(TABLE, width)
    with console.capture() as captured:
        console.print(*parts)
    text = captured.get()
    assert (len(parts) == 1) == (width == 400)
    assert text.count("[bold]mine") == len(parts)
    for amount in AMOUNTS:
        assert amount.text in text
        assert text.count(f"({amount.interval})") == 1


def test_a_table_of_words_wraps_instead_of_splitting():
    cells = [f"the figure in column number {n} is {n}0%" for n in range(1, 5)]
    console, table = Console(width=80), DataTable("words", "", tuple("abcd"), (tuple(cells),))
    (whole,) = lay_out(table, 80)
    with console.capture() as captured:
        console.print(whole)
    words = [word for line in captured.get().splitlines()[2:] for word in line.split()]
    assert sorted(words) == sorted(" ".join(cells).split())
