"""Each custom rule of a run: its sentence, and in how many games it fired."""

from paletti_sim.estimate.estimator import Estimator
from paletti_sim.questions.finding import Document, Statement
from paletti_sim.report.content import DataTable
from paletti_sim.report.custom_sentences import rule_sentence
from paletti_sim.report.numbers import Amount
from paletti_sim.report.templating import say
from paletti_sim.report.wording import quoted
from paletti_sim.searches.check.cards import asked_scenarios

_MOST_TOLD = 4


def rule_fields(estimator: Estimator) -> list[Document]:
    """Add up each version of a rule over the scenarios in which it is active."""
    found: dict[object, Document] = {}
    asked = asked_scenarios(estimator.stored.manifest)
    for table, scenario in estimator.stored.scenarios.items():
        for name, fired in estimator.firings(table).items() if table in asked else ():
            rule = scenario.custom_rules[name]
            blank = {"rule": name, "sentence": rule_sentence(rule), "games": 0, "fired": 0}
            own = found.setdefault((name, rule), blank)
            own["games"] += estimator.games(table)
            own["fired"] += fired
    return list(found.values())


def rule_tables(estimator: Estimator) -> list[DataTable]:
    rows = tuple(
        (r["rule"], r["sentence"], r["games"], Amount(100 * r["fired"] / r["games"], plain=True))
        for r in rule_fields(estimator)
    )
    columns = ("Rule", "In the rulebook", "Games", "Fired in (%)")
    return [DataTable("custom-rules", "Custom rules", columns, rows)] * bool(rows)


def rules_notice(estimator: Estimator) -> str:
    """State the first few custom rules, and all that never fired."""
    rules = [(f"{quoted(r['rule'])}: {r['sentence']}", r["fired"]) for r in rule_fields(estimator)]
    fired = [*dict.fromkeys(text for text, games in rules if games)]
    never = [*dict.fromkeys(text for text, games in rules if not games)]
    told = {"fired": fired[:_MOST_TOLD], "more": fired[_MOST_TOLD:], "never": never}
    return say(
        *(
            Statement(f"notice.custom_rules.{which}", rules=" ".join(own))
            for which, own in told.items()
            if own
        )
    )
