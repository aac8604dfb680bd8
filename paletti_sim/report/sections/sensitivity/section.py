"""The answer to a question of sensitivity, and the line that it adds to each other answer."""

from collections import Counter
from collections.abc import Sequence

from paletti_sim.experiments.sensitivity.analysis import Analysis, Tried
from paletti_sim.experiments.sensitivity.design import GAMES_FOR_A_POINT
from paletti_sim.methods.robustness import FEWEST_POINTS, Fate
from paletti_sim.report.content import UNDECIDED, Answer, Context, Robustness, Tag
from paletti_sim.report.sections.sensitivity.charts import claim_charts
from paletti_sim.report.sections.sensitivity.claims import ARM_NAMES, claim_text, usual_range
from paletti_sim.report.sections.sensitivity.method import method_paragraphs
from paletti_sim.report.sections.sensitivity.tables import claim_tables
from paletti_sim.report.wording import capital, counted, counted_fates, listed


def sensitivity_section(analysis: Analysis, _context: Context) -> Answer:
    # A ladder is itself a trial of the seats, and has no claims.
    asked = enumerate(analysis.spec.questions.items())
    places = [(number, place) for number, (place, each) in asked if each.kind != "ladder"]
    return Answer(
        tag=_tag(analysis.judged),
        headline=_headline(analysis),
        paragraphs=method_paragraphs(analysis),
        charts=claim_charts(analysis),
        tables=claim_tables(analysis),
        robustness_of_others={place: _robustness(analysis, number) for number, place in places},
    )


def _tag(tried: Sequence[Tried]) -> Tag:
    found = {each.outcome for each in tried}
    if Fate.FLIPS in found:
        return Tag("Flips" if len(found) == 1 else "Some flip", "alert")
    if Fate.HOLDS in found:
        return Tag("Holds", "calm") if len(found) == 1 else Tag("Some hold", "open")
    return UNDECIDED


def _robustness(analysis: Analysis, question: int) -> Robustness:
    own = [each for each in analysis.tried if each.claim.question == question]
    if not analysis.is_finished:
        return Robustness(UNDECIDED, "The points have not all been played.")
    if analysis.design and not own:
        return Robustness(UNDECIDED, "There is no verdict to try.")
    if analysis.design is None or analysis.points < FEWEST_POINTS:
        return Robustness(UNDECIDED, "Too few points.")
    if not own[0].claim.ways:
        return Robustness(Tag("Range at other assumptions", "neutral"), _ranges(own))
    text, tag = _fates(own), _tag(own)
    if untested := analysis.design.untested[question]:
        text += f" Not tried: {counted(untested, 'more case')}."
        tag = Tag("Some hold", "open") if all(each.outcome is Fate.HOLDS for each in own) else tag
    return Robustness(tag, text)


def _ranges(own: Sequence[Tried]) -> str:
    ranges = (
        f"{claim_text(each.claim)} {usual_range(each.claim.figures[0], spread)}"
        for each in own
        if (spread := each.attempts["assumptions"].spread(0)) and spread.usual
    )
    return capital("; ".join(ranges) or "any spread is lost in sampling error") + "."


def _fates(own: Sequence[Tried]) -> str:
    """Names a claim that holds and one that flips, and counts them all if there are more."""
    holding, flipping, _ = ([t for t in own if t.outcome is outcome] for outcome in Fate)
    every = {1: "its one claim", 2: "both claims"}.get(len(own), f"all {len(own)} claims")
    if len(holding) == len(own):
        arms = [name for arm, name in ARM_NAMES.items() if all(arm in t.attempts for t in own)]
        # A lone claim is named, since it may be only the direction of an undecided verdict.
        if len(own) == 1:
            return f"{capital(claim_text(own[0].claim))}: this survives {listed(arms)}."
        return f"{capital(every)} survive {listed(arms)}."
    if not holding and not flipping:
        is_short = any(len(a.points) < FEWEST_POINTS for t in own for a in t.attempts.values())
        if is_short:
            return f"Too few points were kept under {ARM_NAMES['hand_model']} to settle {every}."
        return f"These games leave {every} open."
    parts = [f"Holds: {claim_text(each.claim)}." for each in holding[:1]]
    if flipping:
        # A reversed direction is bigger news than a figure that crosses its margin.
        first = min(flipping, key=lambda each: each.claim.kind != "direction")
        parts.append(_flip(first))
    if len(flipping) == len(own) > 1:
        parts.append(f"{capital(every)} flip.")
    elif len(own) > len(parts):
        parts.append(f"Of {len(own)} claims, {_counts(own)}.")
    return " ".join(parts)


def _flip(tried: Tried) -> str:
    """Word a flip, with its extent if the claim is false at most of the points."""
    for arm in tried.flips:
        against, points = tried.attempts[arm].against, len(tried.attempts[arm].points)
        if 2 * against > points:
            extent = f"at {against} of {points} points"
            return f"Flips with {ARM_NAMES[arm]}, {extent}: {claim_text(tried.claim)}."
    return f"Flips with {ARM_NAMES[next(iter(tried.flips))]}: {claim_text(tried.claim)}."


def _counts(tried: Sequence[Tried]) -> str:
    return counted_fates(each.outcome for each in tried)


def _headline(analysis: Analysis) -> str:
    judged = analysis.judged
    if not analysis.is_finished:
        return "Undecided until all the points have been played."
    if not analysis.spec.points:
        return (
            f"There are too few points. It takes {FEWEST_POINTS} sets of other assumptions to "
            f"judge a verdict, which needs --games {FEWEST_POINTS * GAMES_FOR_A_POINT} or more."
        )
    if not analysis.tried:
        return "The study decided nothing at its own assumptions, so there is no claim to try."
    if analysis.points < FEWEST_POINTS:
        asked, drawn = analysis.spec.points, analysis.screens["assumptions"].drawn
        cause = (
            f"only {asked} {'was' if asked == 1 else 'were'} asked for"
            if asked < FEWEST_POINTS
            else f"only {analysis.points} of the {drawn:,} drawn could be kept"
        )
        return f"There are too few points: {cause}, and it takes {FEWEST_POINTS}."
    tried = f"at {analysis.points} plausible sets of assumptions"
    if not judged:
        return f"The study gives no verdict to try, but its figures were measured {tried}."
    text = f"Of {counted(len(judged), 'claim')} tried {tried}, {_counts(judged)}."
    by_arm = Counter(arm for each in judged for arm in each.flips)
    causes = [f"{by_arm[arm]} with {name}" for arm, name in ARM_NAMES.items() if by_arm[arm]]
    overlap = ", some in more than one way" if any(len(t.flips) > 1 for t in judged) else ""
    return f"{text} Flips were confirmed for {listed(causes)}{overlap}." if causes else text
