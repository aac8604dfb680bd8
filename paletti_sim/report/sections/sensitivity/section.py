"""The answer to a question of sensitivity, and the trials that it adds to each other answer."""

from collections import Counter
from collections.abc import Sequence

from paletti_sim.experiments.sensitivity.analysis import Analysis, Survival, Tried
from paletti_sim.experiments.sensitivity.design import GAMES_FOR_A_POINT
from paletti_sim.methods.robustness import FEWEST_POINTS, Fate
from paletti_sim.report.advice import (
    PLAY_MORE,
    SURVIVES,
    TOO_FEW,
    Advice,
    Trust,
    open_until,
)
from paletti_sim.report.content import UNDECIDED, Answer, Context, Robustness
from paletti_sim.report.plain_words import name_of
from paletti_sim.report.sections.sensitivity.claims import claim_text, usual_range
from paletti_sim.report.sections.sensitivity.method import method_paragraphs
from paletti_sim.report.sections.sensitivity.tables import claim_tables
from paletti_sim.report.wording import capital, counted, counted_fates
from paletti_sim.scorecard.advice import Confidence

_CAUSES = {
    "learned": "skill",
    "policy": "style of play",
    "assumptions": "our assumptions",
    "hand_model": "how hands slip",
}
_MOST_NAMED = 4
_ELSEWHERE = "at other assumptions"


def sensitivity_section(analysis: Analysis, _context: Context) -> Answer:
    places = enumerate(analysis.spec.questions)
    return Answer(
        verdict=str(analysis.survival()),
        advice=_advice(analysis),
        headline=_headline(analysis),
        paragraphs=method_paragraphs(analysis),
        tables=claim_tables(analysis),
        robustness_of_others={at: _robustness(analysis, number) for number, at in places},
    )


def _advice(analysis: Analysis) -> Advice:
    if not analysis.has_enough_points:
        games = f"give --games {FEWEST_POINTS * GAMES_FOR_A_POINT} or more"
        step = f"try {FEWEST_POINTS} sets or more" if analysis.spec.points else games
        return Advice(TOO_FEW, open_until(step, _ELSEWHERE))
    fates = Counter(each.outcome for each in analysis.judged)
    if causes := Counter(_cause(each) for each in analysis.judged if each.flips):
        trust = Trust(Confidence.DEPENDS, f"It depends most on {causes.most_common()[0][0]}.")
        figure = f"{fates[Fate.FLIPS]} of {fates.total()}", "findings can reverse"
        return Advice("Playtest before you print", trust, *figure)
    figure = f"{fates[Fate.HOLDS]} of {fates.total()}", "findings hold at other assumptions"
    if analysis.survival() is Survival.HOLDS:
        return Advice("These findings do not hang on our guesses", SURVIVES, *figure)
    return Advice(TOO_FEW, PLAY_MORE, *figure)


def _robustness(analysis: Analysis, question: int) -> Robustness:
    own = [each for each in analysis.tried if each.claim.question == question]
    if analysis.is_finished and analysis.design and not own:
        return Robustness(UNDECIDED, "There is no verdict to try at other assumptions.")
    if not (analysis.is_finished and analysis.has_enough_points):
        return Robustness(UNDECIDED, "Too few sets of assumptions were tried.")
    if not own[0].claim.ways:
        return Robustness("Range at other assumptions", _ranges(own))
    fates = counted_fates(each.outcome for each in own)
    text = f"Of {counted(len(own), 'claim')} tried at other assumptions, {fates}."
    if untested := analysis.design and analysis.design.untested[question]:
        text += f" Not tried: {counted(untested, 'more case')}."
    return Robustness(str(analysis.survival(question)), text)


def _cause(tried: Tried) -> str:
    cause = tried.cause or "assumptions"
    return _CAUSES.get(cause) or name_of(cause).removesuffix(" (casual hands)")


def _ranges(own: Sequence[Tried]) -> str:
    ranges = (f"{claim_text(t.claim)} {usual_range(t.attempts['assumptions'])}" for t in own)
    return f"{capital(_ELSEWHERE)}: {'; '.join(ranges)}."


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
