"""What a check is asked to judge: one rulebook or several, and perhaps a baseline."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from paletti_sim.library.arguments import NOT_FOR, FileWithPlugin, Options
from paletti_sim.library.request import Request, Source, request_of
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.text import printable
from paletti_sim.studies.check_plan import RULEBOOK
from paletti_sim.studies.rulebooks import MAX_RULEBOOKS, Rulebooks, read_rulebooks


def read_check(
    source: Source | Sequence[Source], against: Source, options: Options
) -> tuple[Request, Rulebooks]:
    """Options override every rulebook. Of a baseline they override all but the rules."""
    sources = list(source) if isinstance(source, list | tuple) else [source]
    if not 0 < len(sources) <= MAX_RULEBOOKS:
        raise BadInputError(f"A check takes 1 to {MAX_RULEBOOKS} rulebooks, not {len(sources)}.")
    requests = [request_of(each, options, NOT_FOR["check"]) for each in sources]  # type: ignore[arg-type]
    first, words, baseline = requests[0], requests[0].words, None
    if requests[1:]:
        files = [each.words[0] for each in requests if each.file]
        words = (*files, *first.words[bool(first.file) :])
    if against is not None:
        if first.plugin and isinstance(against, Path):
            against = FileWithPlugin(against, first.plugin)
        baseline = request_of(against, options, NOT_FOR["check"])
        words += ("--against", baseline.words[0]) if baseline.file else ()
    named = dict(zip(_labels(requests), (each.layers() for each in requests), strict=True))
    rulebooks = read_rulebooks(named, baseline.layers() if baseline else None)
    if against is not None:
        unchanged = request_of(against, options | Options(set=None, rules=None))
        rulebooks = rulebooks.with_baseline_rules(unchanged.layers())
        label = printable(baseline.file.stem) if baseline and baseline.file else "Your baseline"
        rulebooks = replace(rulebooks, baseline_label=label)
    return replace(first, words=words), rulebooks


def _labels(requests: Sequence[Request]) -> list[str]:
    """Name each by its file, with as many of its folders as it takes to tell them apart."""
    paths = [each.file and each.file.absolute() for each in requests]
    labels = []
    for number, path in enumerate(paths, 1):
        if path is None:
            labels.append(f"Rulebook {number}" if paths[1:] else RULEBOOK)
            continue
        others = [each for each in paths[: number - 1] + paths[number:] if each]
        apart = (
            name
            for depth in range(1, len(path.parts) + 1)
            if (name := _ending(path, depth)) not in {_ending(each, depth) for each in others}
        )
        labels.append(printable(next(apart, path.name)))
    if twice := [label for label in labels if labels.count(label) > 1]:
        raise BadInputError(f"The rulebook '{twice[0]}' is named twice.")
    return labels


def _ending(path: Path, depth: int) -> str:
    return "/".join(path.with_suffix("").parts[-depth:])
