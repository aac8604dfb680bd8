"""The JSON document of each command, put together from the fields of its questions' results."""

from collections.abc import Iterable

from paletti_sim.design.plan import group_of_names
from paletti_sim.estimate.intervals import CONFIDENCE
from paletti_sim.questions.finding import Document, merged
from paletti_sim.questions.scenario_fields import scenario_fields
from paletti_sim.report.content import Answer
from paletti_sim.report.naming import Names
from paletti_sim.report.notice import folder_notice
from paletti_sim.report.presenter import present_fields, worded
from paletti_sim.report.rule_firings import rule_fields
from paletti_sim.report.templating import Sentences
from paletti_sim.scorecard.fields import scorecard_fields
from paletti_sim.store.ledger import find_output_file
from paletti_sim.studies.answers import Answered, Answers


def command_document(answers: Answers) -> Document:
    """Make the document of the command that made the folder."""
    command = answers.run.manifest.command.removeprefix("paletti ").partition(" ")[0]
    if command in ("study", "sensitivity"):
        return report_document(answers)
    own = {"run": _run, "compare": _compare, "check": _check}.get(command, _fields)
    return merged([own(answers), _scorecards(answers), _provenance(answers)])


def report_document(answers: Answers) -> Document:
    """Make the document of `paletti report`: the first screen, and what a study's kinds add."""
    findings, stored = answers.findings, answers.run.stored
    screen = {
        "partial": _is_partial(answers),
        "faults": [
            {"file": fault.file, "kind": fault.kind, "sentence": str(fault)}
            for fault in stored.faults
        ],
        "title": findings.title,
        "games": stored.games,
        "games_asked_for": None if stored.manifest.ceilings else stored.manifest.games,
        "notice": findings.notice,
        "answers": list(map(_answer, findings.answers)),
        "decisions": list(map(_decision, findings.answers)),
    }
    asked = (a for a in answers if a.kind.takes and not a.kind.has_own_worlds)
    return merged([screen, _fields(asked), _scorecards(answers), _provenance(answers)])


def _fields(answers: Iterable[Answered]) -> Document:
    return merged(present_fields(each.result, each.context) for each in answers if each.result)


def _scorecards(answers: Answers) -> Document:
    return {
        "scorecards": [
            {"question": asked.title, "rulebook": card.label, **scorecard_fields(card)}
            for asked, card in answers.scorecards
        ]
    }


def _check(answers: Answers) -> Document:
    return _fields(answers) | {"decisions": [_decision(a) for _, a in answers.findings.cards]}


def _run(answers: Answers) -> Document:
    return _scenarios(answers)[0]


def _compare(answers: Answers) -> Document:
    own = merged([_fields(answers), {"comparisons": [], "ranking": []}])
    return own | {
        "baseline": next(iter(answers.run.stored.scenarios)),
        "variants": [
            {k: v for k, v in each.items() if k != "differences"} for each in own["comparisons"]
        ],
        "differences": [row for each in own["comparisons"] for row in each["differences"]],
        "scenarios": _scenarios(answers),
    }


def _scenarios(answers: Answers) -> list[Document]:
    scenarios, estimates = answers.run.stored.scenarios, answers.run.estimates
    say = Sentences(Names([group_of_names(scenarios)], scenarios))
    return [worded(scenario_fields(name, estimates), say) for name in scenarios]


def _provenance(answers: Answers) -> Document:
    stored, manifest = answers.run.stored, answers.run.manifest
    files = (each.kind.file for each in answers if each.kind.file)
    paths = {file.key: find_output_file(stored.ledger, file.entry, file.name) for file in files}
    return {
        "partial": _is_partial(answers),
        **{key: path and str(path) for key, path in paths.items()},
        **(
            {"custom_rules": rules}
            if (rules := rule_fields(answers.run.estimates.estimator))
            else {}
        ),
        "seed": manifest.seed,
        "model_version": manifest.model_version,
        "margin_percent": manifest.margin_percent,
        "player_margin_percent": manifest.player_margin_percent or manifest.margin_percent,
        "confidence": CONFIDENCE,
        "weighted": manifest.is_weighted,
        "notice": folder_notice(manifest),
        "folder": str(stored.path),
    }


def _is_partial(answers: Answers) -> bool:
    return answers.shortfall is not None and answers.shortfall.is_partial


def _answer(answer: Answer) -> dict[str, object]:
    told: dict[str, object] = {
        "question": answer.question,
        "verdict": answer.verdict,
        "sentence": answer.headline,
    }
    if robustness := answer.robustness:
        told["robustness"] = {"verdict": robustness.verdict, "sentence": robustness.sentence}
    return told


def _decision(answer: Answer) -> Document:
    advice = answer.advice
    return {
        "question": answer.question,
        "advice": advice.text,
        "confidence": str(advice.trust.confidence),
        "sentence": f"{advice.why} {advice.trust}".strip(),
    }
