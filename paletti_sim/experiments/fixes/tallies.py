"""What the ledger keeps of a candidate's fresh games: its tallies, paired with the baseline's."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from paletti_sim.experiments.fixes.trials import SIDE_EFFECTS
from paletti_sim.scenario.model import Scenario
from paletti_sim.stats.metrics import Metric, metrics_for
from paletti_sim.stats.moments import Moments, PairedMoments, unit_counts
from paletti_sim.store.parquet import Rows

Document = dict[str, Any]


def tallied_metrics(scenario: Scenario, margin_percent: float) -> dict[str, Metric]:
    metrics = metrics_for(scenario, margin_percent)
    seats = (f"seat_{seat}_wins" for seat in range(1, scenario.players + 1))
    return {key: metrics[key] for key in (*seats, *SIDE_EFFECTS)}


def tally(baseline: Rows, candidate: Rows, metrics: Mapping[str, Metric]) -> Document:
    document = {}
    sides = (unit_counts(rows, metrics.values()) for rows in (baseline, candidate))
    for key, before, after in zip(metrics, *sides, strict=True):
        pair = PairedMoments()
        pair.add(before, after)
        document[key] = {
            "baseline": _written(pair.baseline),
            "candidate": _written(pair.variant),
            "products": pair.products.tolist(),
            "changed": pair.changed,
        }
    return document


def added_up(documents: Iterable[Document], keys: Iterable[str]) -> dict[str, PairedMoments]:
    pairs = {key: PairedMoments() for key in keys}
    for document in documents:
        for key, pair in pairs.items():
            _add(pair.baseline, document[key]["baseline"])
            _add(pair.variant, document[key]["candidate"])
            pair.products += document[key]["products"]
            pair.changed += document[key]["changed"]
    return pairs


def _written(moments: Moments) -> Document:
    return {name: np.asarray(value).tolist() for name, value in vars(moments).items()}


def _add(moments: Moments, written: Document) -> None:
    moments.units += written["units"]
    moments.sums += written["sums"]
    moments.products += written["products"]
    moments.largest = np.maximum(moments.largest, written["largest"])
