from pathlib import Path

from paletti_sim.estimate.metrics import catalogue, every_metric
from paletti_sim.scenario.model import Scenario, Seat

PAGE = Path(__file__).parents[2] / "docs" / "statistics.md"


def metric_table():
    lines = ["| Key | Metric | Over | Margin |", "| --- | --- | --- | --- |"]
    table = Scenario(players=3, seats=(Seat(),) * 3, rotate=True)
    for metric in (catalogue(3) | every_metric(table, 10)).values():
        key, label = metric.key, metric.label
        if metric.family:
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
