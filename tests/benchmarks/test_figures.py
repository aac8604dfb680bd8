"""How figures are taken and shown. Nothing here is timed."""

from itertools import count

import pytest

from benchmarks.measuring import Figure, interleaved
from benchmarks.showing import markdown_table, terminal_table, with_figures

BEGIN, END = "<!-- figures: begin -->", "<!-- figures: end -->"


def test_trials_take_turns_and_none_is_always_first():
    clock = count().__next__
    assert interleaved({"a": clock, "b": clock}, 3) == {"a": [0, 3, 4], "b": [1, 2, 5]}


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        ({"at_least": 2}, "≥ 2: met"),
        ({"at_least": 3}, "≥ 3: MISSED"),
        ({"at_most": 2}, "≤ 2: met"),
        ({"at_most": 1.5}, "≤ 1.5: MISSED"),
    ],
)
def test_a_target_is_judged_by_the_median(target, verdict):
    figures = [Figure("Ratio", [9, 1, 2], "x", **target)]
    assert list(terminal_table(figures).columns[-1].cells) == [verdict]
    assert markdown_table({"Title": figures}).endswith("| Ratio | 2.00 | x | 1.00-9.00 |")


def test_only_the_text_between_the_markers_is_replaced():
    page = f"Above\n{BEGIN}\nold\n{END}\nBelow\n"
    assert with_figures(page, "new") == page.replace("old", "new")


@pytest.mark.parametrize("page", ["", BEGIN, END, END + BEGIN])
def test_a_page_without_both_markers_in_order_is_refused(page):
    with pytest.raises(ValueError, match="figures: begin"):
        with_figures(page, "new")
