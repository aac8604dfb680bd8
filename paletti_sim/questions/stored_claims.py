"""The figures of the claims that versions 0.1 to 0.3 kept in a ledger, before there were worlds."""

from typing import Any

from pydantic import BaseModel, ValidationError

from paletti_sim.design.plan import Question, stored_study
from paletti_sim.estimate.intervals import Estimate, normal_reach
from paletti_sim.questions.finding import Document, Statement, estimate_fields
from paletti_sim.store.identity import digest
from paletti_sim.store.stored_games import StoredGames


class _Figure(BaseModel, defer_build=True):
    terms: list[tuple[str, str, float]]  # a scenario, a metric and a weight
    margin: float


# The name of the entry is a digest of the questions as those versions stored them.
_NEWER_KEYS: Any = {"groups": {"__all__": {"variants": {"__all__": {"is_named"}}}}}


class _Side(BaseModel, defer_build=True):
    figure: int
    threshold: float
    sign: int


class _Claim(BaseModel, defer_build=True):
    """It is true if all the sides of any one way are. `own` has each figure's value and error."""

    question: int
    kind: str
    figures: list[_Figure]
    ways: list[list[_Side]]
    own: list[tuple[float, float] | None]

    def room(self, side: _Side) -> float:
        reading, margin = self.own[side.figure], self.figures[side.figure].margin
        return side.sign * (reading[0] - side.threshold) / margin if reading else 0.0


def stored_claims(question: Question, stored: StoredGames) -> list[Document]:
    """List them as JSON. None was tried in worlds, so none has an outcome by today's rule."""
    manifest, agenda = stored.manifest, stored_study(stored.manifest)
    others = [each for each in (agenda.questions if agenda else ()) if each.kind != question.kind]
    asked = [each.model_dump(mode="json", exclude=_NEWER_KEYS) for each in others]
    ceilings = {n: most for n, most in manifest.ceilings.items() if n not in manifest.follow_ups}
    key = [1, manifest.games, manifest.margin_percent, asked, question.details.get("set")]
    entry = stored.ledger.read(f"claims-{digest(key + [ceilings] * bool(ceilings))}/design") or {}
    try:
        claims = map(_Claim.model_validate, entry.get("claims", ()))
        return [_fields(each, others[each.question].title) for each in claims if each.ways]
    except (ValidationError, IndexError):
        return []


def _fields(claim: _Claim, title: str) -> Document:
    """Give the figure that it turns on: the weakest side of its strongest way."""
    lead = max((min(way, key=claim.room) for way in claim.ways), key=claim.room).figure
    (scenario, metric, _), *_ = claim.figures[lead].terms
    estimate = None
    if reading := claim.own[lead]:
        value, reach = reading[0], normal_reach(1) * reading[1]
        estimate = Estimate(value, value - reach, value + reach)
    return {
        "question": title,
        "claim": Statement("sensitivity.stored", metric=metric, scenario=scenario),
        "kind": claim.kind,
        "outcome": "undecided",
        "figure": metric,
        **estimate_fields(estimate, "value"),
        "holds_in": None,
        "range": None,
        "drivers": [],
    }
