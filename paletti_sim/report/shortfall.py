"""What a report says first when its folder is unfinished, outdated or in need of repair."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from paletti_sim.design.plan import Group
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.precision import widest_points
from paletti_sim.questions.finding import Statement
from paletti_sim.report.advice import PLAY_AGAIN
from paletti_sim.report.content import Answer, Shortfall
from paletti_sim.report.notice import EARLY_NETS
from paletti_sim.report.templating import say
from paletti_sim.report.wording import counted
from paletti_sim.store.ledger import LEDGER_FOLDER
from paletti_sim.store.manifest import MANIFEST_FILE
from paletti_sim.store.parts import GAMES_FOLDER

_MOST_FAULTS = 10


def shortfall(
    estimates: Estimates, compared: Sequence[Group] = (), *, has_stages_left: bool = False
) -> Shortfall | None:
    """Say what the folder lacks. A run stopped between two stages may lack no stored game."""
    stored = estimates.stored
    lacks = list(_lacks(estimates, compared))
    if has_stages_left and not lacks:
        lacks = [Statement("shortfall.partial.stages")]
    if not lacks and not stored.faults:
        return None
    # That an unfinished run lacks games goes without naming their files.
    unplayed = {f for f in stored.faults if f.kind == "missing" and f.file.startswith(GAMES_FOLDER)}
    faults = [str(fault) for fault in stored.faults if fault not in unplayed]
    if len(faults) > _MOST_FAULTS:
        rest = len(faults) - (_MOST_FAULTS - 1)
        faults[-rest:] = [say(Statement("shortfall.more_faults", count=rest))]
    files = {fault.file for fault in stored.faults}
    in_ledger = any(file.startswith(f"{LEDGER_FOLDER}/") for file in files)
    where = "manifest" if MANIFEST_FILE in files else "ledger" if in_ledger else "games"
    state = "partial" if lacks else "damaged"
    return Shortfall(
        headline=say(Statement(f"shortfall.{state}.headline")),
        extent=say(*lacks) or say(Statement(f"shortfall.damaged.{where}")),
        faults=tuple(faults),
        advice=say(Statement(f"shortfall.{state}.advice")),
        stored=stored,
        is_partial=bool(lacks),
    )


def _lacks(estimates: Estimates, compared: Sequence[Group]) -> Iterator[Statement]:
    """Say which games are missing, or how far they fall short of the precision asked for."""
    stored, manifest = estimates.stored, estimates.stored.manifest
    if stored.is_partial:
        used = sum(map(estimates.estimator.games, stored.scenarios))
        yield Statement("shortfall.partial.games", used=used, asked=manifest.total_games)
        if len(stored.scenarios) > 1:
            yield Statement("shortfall.partial.paired")
        if left_out := len(manifest.scenarios) - len(stored.scenarios):
            yield Statement("shortfall.partial.left_out", scenarios=counted(left_out, "scenario"))
    elif asked := manifest.precision_points:
        if (widest := widest_points(estimates, compared) or 0) <= asked:
            return
        yield Statement("shortfall.partial.imprecise", widest=f"{widest:.3g}", asked=f"{asked:g}")


def unfinished_section() -> Answer:
    """Stand in for a question that has no result yet."""
    text = say(Statement("page.unfinished.answer"))
    return Answer("Unfinished", text, opening=text)


def without_advice(answer: Answer) -> Answer:
    """Keep only the figures of an answer that rests on players who broke the rules."""
    told = Answer(answer.verdict, EARLY_NETS, PLAY_AGAIN, opening=EARLY_NETS)
    return replace(told, charts=answer.charts, tables=answer.tables, has_card=answer.has_card)
