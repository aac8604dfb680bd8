from pathlib import Path

from paletti_sim.stats.metrics import metrics_for
from tests.made_up import table

PAGE = Path(__file__).parents[2] / "docs" / "statistics.md"


def metric_table():
    lines = ["| Key | Metric | Over | Margin |", "| --- | --- | --- | --- |"]
    for metric in metrics_for(table(3, rotate=True), 10).values():
        key, label = metric.key, metric.label
        if metric.by_seat:
            if "_1_" not in key:
                continue
            key, label, margin = key.replace("1", "N"), label.replace("1", "N"), "as for a seat"
        elif metric.is_share:
            margin = f"{100 * metric.margin:g} points"
        else:
            margin = f"{metric.margin:g}"
        lines.append(f"| `{key}` | {label} | {metric.denominator} | {margin} |")
    return "\n".join(lines)


def test_the_metric_table_is_current():
    table = metric_table()
    assert table in PAGE.read_text().strip().split("\n\n"), f"{PAGE.name} should have:\n{table}"
