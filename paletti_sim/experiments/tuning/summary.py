"""A tuning as one JSON document. Shares and their changes are fractions from 0 to 1."""

from dataclasses import asdict

from paletti_sim.experiments.evidence import Evidence
from paletti_sim.experiments.tuning.recheck import Recheck
from paletti_sim.experiments.tuning.record import Record
from paletti_sim.scenario.policies import WEIGHTS


def tuning_summary(record: Record) -> dict[str, object]:
    checks = Recheck(record, Evidence(record.results)).checks if record.can_recheck else []
    return {
        "confirmed": record.winner is not None,
        "weights": {name: getattr(record.policy, name) for name in WEIGHTS},
        "rounds": [
            {
                "round": each.number,
                "confirmed": each.is_confirmed,
                "adopted": each.is_adopted,
                **asdict(each.duel),
            }
            for each in record.rounds
        ],
        "against_start": record.against_start and asdict(record.against_start),
        "moved": [
            {
                "weight": name,
                "start": record.moved[name][0],
                "winner": record.moved[name][1],
                "worth": found.of_decided.change and asdict(found.of_decided.change),
            }
            for name, found in record.worths.items()
        ],
        "recheck": [
            {
                "topic": check.topic,
                "case": check.case,
                "start": str(check.verdicts[0]),
                "tuned": str(check.verdicts[1]),
                "outcome": str(check.outcome),
            }
            for check in checks
        ],
    }
