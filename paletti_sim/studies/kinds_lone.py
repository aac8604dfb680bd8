"""Part of the table of kinds."""

from dataclasses import replace
from typing import Any

from paletti_sim.questions.finding import Finding
from paletti_sim.questions.habits import ask_restricted, ask_tricks
from paletti_sim.questions.lookahead import ask_lookahead
from paletti_sim.questions.match import ask_match
from paletti_sim.questions.skill import ask_skill
from paletti_sim.questions.tips import ask_tips
from paletti_sim.questions.tournament import ask_tournament
from paletti_sim.report.content import Answer, Context
from paletti_sim.report.presenter import present
from paletti_sim.studies.kind import Ask, Kind, asked


def _of_lone_players(ask: Ask, **traits: Any) -> Kind[Any, Any]:
    """No sentence of theirs names a line-up, so the page need not spell out dozens of them."""

    def section(finding: Finding, context: Context) -> Answer:
        return replace(present(finding, context), spelt_out=())

    return replace(asked(ask, **traits), section=section)


KINDS: dict[str, Kind[Any, Any]] = {
    "skill": _of_lone_players(ask_skill, stops_unjudged=True),
    "tips": _of_lone_players(ask_tips),
    "match": asked(ask_match),
    "tournament": _of_lone_players(ask_tournament, in_studies=False),
    "hands": _of_lone_players(ask_skill, in_studies=False),
    "restricted": _of_lone_players(ask_restricted, in_studies=False),
    "tricks": _of_lone_players(ask_tricks, in_studies=False),
    "lookahead": _of_lone_players(ask_lookahead, in_studies=False),
}
