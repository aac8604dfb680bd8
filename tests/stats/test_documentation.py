from pathlib import Path

from paletti_sim.estimate.metrics import catalogue

PAGE = Path(__file__).parents[2] / "docs" / "statistics.md"


def metric_table():
    lines = ["| Key | Metric | Over | Margin |", "| --- | --- | --- | --- |"]
    for metric in catalogue(3).values():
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
