"""The answer to a question of sensitivity, and the trials that it adds to each other answer."""

from collections import Counter
from collections.abc import Sequence

from paletti_sim.experiments.sensitivity.analysis import Analysis, Tried
from paletti_sim.experiments.sensitivity.design import GAMES_FOR_A_POINT
from paletti_sim.methods.robustness import FEWEST_POINTS, Fate
from paletti_sim.report.advice import (
    SURVIVES,
    TOO_FEW,
    UNFINISHED,
    Advice,
    Trust,
    depends,
    open_for,
    open_until,
)
from paletti_sim.report.content import UNDECIDED, Answer, Context, Robustness
from paletti_sim.report.sections.sensitivity.charts import claim_charts
from paletti_sim.report.sections.sensitivity.claims import claim_text, usual_range
from paletti_sim.report.sections.sensitivity.method import method_paragraphs
from paletti_sim.report.sections.sensitivity.tables import claim_tables
from paletti_sim.report.wording import capital, counted, counted_fates
from paletti_sim.scenario.plain_words import name_of
from paletti_sim.scorecard.advice import Confidence

_CAUSES = {
    "learned": "skill",
    "policy": "style of play",
    "assumptions": "our assumptions",
    "hand_model": "how hands slip",
}
_MOST_NAMED = 4
_ELSEWHERE = "at other assumptions"


def sensitivity_section(analysis: Analysis, context: Context) -> Answer:
    places = enumerate(analysis.spec.questions)
    return Answer(
        verdict=_verdict(analysis.judged),
        advice=_advice(analysis, context),
        headline=_headline(analysis),
        paragraphs=method_paragraphs(analysis),
        charts=claim_charts(analysis),
        tables=claim_tables(analysis),
        robustness_of_others={at: _robustness(analysis, number, context) for number, at in places},
    )


def _verdict(tried: Sequence[Tried]) -> str:
    found = {each.outcome for each in tried}
    if Fate.FLIPS in found:
        return "Flips" if len(found) == 1 else "Some flip"
    if Fate.HOLDS in found:
        return "Holds" if len(found) == 1 else "Some hold"
    return UNDECIDED


def _advice(analysis: Analysis, context: Context) -> Advice:
    if lack := _lack(analysis, context):
        return Advice(TOO_FEW, lack) if analysis.is_finished else UNFINISHED
    fates = Counter(each.outcome for each in analysis.judged)
    if not fates[Fate.FLIPS]:
        figure = f"{fates[Fate.HOLDS]} of {fates.total()}", "findings hold at other assumptions"
        if fates.keys() == {Fate.HOLDS}:
            return Advice("Trust these findings", SURVIVES, *figure)
        return Advice(TOO_FEW, open_for(context.count), *figure)
    (cause, _), *_ = Counter(map(_cause, filter(lambda t: t.flips, analysis.judged))).most_common()
    trust = Trust(Confidence.DEPENDS, f" most on {cause}")
    figure = f"{fates[Fate.FLIPS]} of {fates.total()}", "findings can reverse"
    return Advice("Playtest before you print", trust, *figure)


def _lack(analysis: Analysis, context: Context) -> Trust | None:
    """Say what is missing, if no claim could be judged at all."""
    if not analysis.is_finished:
        return UNFINISHED.trust
    if not analysis.spec.points:
        more = FEWEST_POINTS * GAMES_FOR_A_POINT - context.count
        return open_until(f"simulate about {more:,} more games", _ELSEWHERE)
    if analysis.tried and analysis.points < FEWEST_POINTS:
        return open_until(f"try {FEWEST_POINTS} sets or more", _ELSEWHERE)
    return None


def _robustness(analysis: Analysis, question: int, context: Context) -> Robustness:
    own = [each for each in analysis.tried if each.claim.question == question]
    if analysis.is_finished and analysis.design and not own:
        return Robustness(UNDECIDED, "There is no verdict to try at other assumptions.")
    if lack := _lack(analysis, context):
        return Robustness(UNDECIDED, "Too few sets of assumptions were tried.", lack)
    if not own[0].claim.ways:
        return Robustness("Range at other assumptions", _ranges(own))
    verdict, fates = _verdict(own), counted_fates(each.outcome for each in own)
    text = f"Of {counted(len(own), 'claim')} tried at other assumptions, {fates}."
    if untested := analysis.design and analysis.design.untested[question]:
        text += f" Not tried: {counted(untested, 'more case')}."
        verdict = "Some hold" if verdict == "Holds" else verdict
    return Robustness(verdict, text, _trust(own, context))


def _cause(tried: Tried) -> str:
    cause = tried.cause or "assumptions"
    return _CAUSES.get(cause) or name_of(cause).removesuffix(" (casual hands)")


def _trust(own: Sequence[Tried], context: Context) -> Trust:
    for each in filter(lambda each: each.flips, own):
        return depends(_cause(each), f"it can be that {claim_text(each.claim, is_true=False)}")
    is_held = all(each.outcome is Fate.HOLDS for each in own)
    return SURVIVES if is_held else open_for(context.count, where=_ELSEWHERE)


def _ranges(own: Sequence[Tried]) -> str:
    ranges = (
        f"{claim_text(each.claim)} {usual_range(each.claim.figures[0], spread)}"
        for each in own
        if (spread := each.attempts["assumptions"].spread(0)) and spread.usual
    )
    return f"{capital(_ELSEWHERE)}: {'; '.join(ranges) or 'any spread is lost in sampling error'}."


def _headline(analysis: Analysis) -> str:
    judged, needed = analysis.judged, f"It takes {FEWEST_POINTS} sets of other assumptions"
    if not analysis.is_finished:
        return "Undecided until all the sets of assumptions have been played."
    if not analysis.spec.points:
        games = FEWEST_POINTS * GAMES_FOR_A_POINT
        return f"{needed} to judge a verdict, which needs --games {games} or more."
    if not analysis.tried:
        return "The study decided nothing at its own assumptions, so there is no claim to try."
    if analysis.points < FEWEST_POINTS:
        asked, drawn = analysis.spec.points, analysis.screens["assumptions"].drawn
        return f"{needed}: {asked} were asked for, {drawn:,} drawn and {analysis.points} kept."
    tried = f"at {analysis.points} plausible sets of assumptions"
    if not judged:
        return f"The study gives no verdict to try, but its figures were measured {tried}."
    fates = counted_fates(each.outcome for each in judged)
    text = f"Of {counted(len(judged), 'claim')} tried {tried}, {fates}."
    turned = [
        f"that {claim_text(each.claim)} turns on {_cause(each)}" for each in judged if each.flips
    ]
    more = f", and {len(turned) - _MOST_NAMED} more" * (len(turned) > _MOST_NAMED)
    return text + f" These can reverse: {'; '.join(turned[:_MOST_NAMED])}{more}." * bool(turned)
