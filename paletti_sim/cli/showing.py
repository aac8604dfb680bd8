"""What a command leaves behind once its games are stored: a summary, and perhaps a report."""

from collections.abc import Callable, Mapping
from pathlib import Path

from paletti_sim.cli.output import print_json
from paletti_sim.cli.terminal import print_findings
from paletti_sim.experiments.content import Answer, Findings
from paletti_sim.experiments.findings import find
from paletti_sim.experiments.sensitivity.summary import sensitivity_summary
from paletti_sim.store.results import Results

Summarise = Callable[[Results], Mapping[str, object]]


def show_summary(results: Results, as_json: Summarise | None, *, with_report: bool) -> None:
    """The verdicts with their tables, or else the JSON document that `as_json` makes."""
    if as_json is None:
        findings = find(results)
        page = _write_report(results, findings) if with_report else None
        print_findings(results, findings, page, with_tables=True)
    else:
        page = _write_report(results, find(results)) if with_report else None
        print_json({**as_json(results), **_whereabouts(results, page)})


def show_report(results: Results, *, as_json: bool) -> None:
    """Writes the report, and prints its first screen."""
    findings = find(results)
    page = _write_report(results, findings)
    if not as_json:
        print_findings(results, findings, page, with_tables=False)
        return
    print_json(
        {
            "partial": findings.shortfall is not None and findings.shortfall.is_partial,
            "faults": [
                {"file": fault.file, "kind": fault.kind, "sentence": str(fault)}
                for fault in results.faults
            ],
            "title": findings.title,
            "games": results.games,
            "games_asked_for": results.manifest.games,
            "notice": findings.notice,
            "answers": list(map(_answer, findings.answers)),
            **sensitivity_summary(results),
            **_whereabouts(results, page),
        }
    )


def _answer(answer: Answer) -> dict[str, object]:
    told: dict[str, object] = {
        "question": answer.question,
        "verdict": answer.tag.word,
        "sentence": answer.headline,
    }
    if robustness := answer.robustness:
        told["robustness"] = {"verdict": robustness.tag.word, "sentence": robustness.sentence}
    return told


def _write_report(results: Results, findings: Findings) -> Path:
    # Imported late: matplotlib takes longer to load than a small run takes to play.
    from paletti_sim.replays.example import typical_example
    from paletti_sim.report.write import write_report

    return write_report(results, findings, typical_example(results))


def _whereabouts(results: Results, page: Path | None) -> dict[str, object]:
    return {
        "seed": results.manifest.seed,
        "folder": str(results.path),
        "report": None if page is None else str(page),
    }
