"""Is the game as good with two or three players as with four, and would other rules do better?"""

import math
from collections.abc import Iterator, Sequence

from paletti_sim.design.plan import Question, VariantNamed
from paletti_sim.judge.estimates import Estimates
from paletti_sim.judge.goals import OURS, Statistic
from paletti_sim.judge.status import Status
from paletti_sim.judge.worlds import HOLDS_IN, average_of
from paletti_sim.questions.compare_views import side_by_side
from paletti_sim.questions.dividers import Failing, dividers_of
from paletti_sim.questions.finding import (
    Claim,
    Document,
    Finding,
    Grid,
    Plot,
    Point,
    Quantity,
    Statement,
)
from paletti_sim.scenario.worlds import without_idle_factors
from paletti_sim.scorecard.advice import Confidence, Recommendation
from paletti_sim.scorecard.card import Scorecard, ranked
from paletti_sim.scorecard.counts import CountBeside, GoalBeside, Measured, count_beside
from paletti_sim.scorecard.finding import advice_by_name, claims_of, pictures_of, together
from paletti_sim.scorecard.parts import GoalPart
from paletti_sim.scorecard.statements import trust_of

USUAL_PLAYERS = 4
_MOST_NAMED = 2


def ask_count(question: Question, estimates: Estimates, cards: Sequence[Scorecard]) -> Finding:
    alone = {card.sides[0].players: card for card in cards if not card.is_change}
    usual, own = alone.pop(USUAL_PLAYERS, None), next(iter(alone.values()), None)
    others = ranked([card for card in cards if card.is_change])
    doubtful = next((card for card in (own, usual) if card and card.doubt), None)
    beside = count_beside(own, usual, estimates) if own and usual and own.worlds else None
    groups = [group for group in question.groups if group.variants[1:]]
    title = Statement("count.alternatives_chart")
    views: list[Plot | Grid] = [side_by_side(group, estimates, title) for group in groups]
    views += pictures_of(others)
    pairs = [(group.names[0], name) for group in groups for name in group.names[1:]]
    if doubtful or not (own and own.worlds and beside and beside.pairs):
        unknown = Statement("count.too_few")
        return Finding(
            verdict="Undecided",
            answer=[unknown],
            advice=_on_alternatives(others),
            trust=trust_of(doubtful) if doubtful else (Confidence.OPEN, unknown),
            figure=Statement("count.no_figure"),
            views=views,
            pairs=pairs,
        )
    game = Statement(f"count.game.{own.sides[0].players}")
    right_in, count = float(beside.rightness.mean()), own.worlds.count
    is_firm = right_in >= HOLDS_IN
    # Rounded towards the word, so that the count never seems to contradict it.
    right = max(round(right_in * count), math.ceil(HOLDS_IN * count)) if is_firm else None
    confidence = Confidence.FIRM if is_firm else Confidence.DEPENDS
    worlds = right or int(right_in * count)
    trust = Statement(f"count.trust.{confidence}", worlds=worlds, count=count)
    names = list({cell.table.scenario for card in (own, usual) if card for cell in card.cells})
    guessed = without_idle_factors(own.worlds, map(estimates.stored.scenario, names))
    failing = [] if is_firm else [Failing(dividers_of(guessed, beside.rightness))]
    lead = next(iter(beside.better if beside.is_as_good else beside.worse), beside.goals[0])
    claim = Statement(f"count.claim.{'as_good' if beside.is_as_good else 'worse'}", game=game)
    table, support = own.cells[0].table.scenario, beside.rightness - 0.5
    return Finding(
        verdict="As good" if beside.is_as_good else "Not as good",
        answer=_answer(beside, game),
        advice=_on_alternatives(others),
        trust=(confidence, trust),
        figure=_figure(lead),
        details=[
            *(_figure(goal) for goal in beside.goals if goal.sign and goal is not lead),
            *(Statement("count.sentences", said=[each]) for each in failing),
        ],
        method=[*map(_paragraph, others), *together(others), Statement("count.method")],
        views=[_goals_chart(beside, game), *views],
        claims=[
            Claim(claim, "verdict", table, "Gain in score", beside.gains, support, names),
            *claims_of(others, "variant"),
        ],
        pairs=pairs,
        fields={"counts": [_fields(beside, own) | {"confidence": str(confidence)}]},
    )


def _fields(beside: CountBeside, own: Scorecard) -> Document:
    def names(goals: Sequence[GoalBeside]) -> list[str]:
        return [goal.telling.own.cell.goal.name for goal in goals]

    return {
        "players": own.sides[0].players,
        "as_good": beside.is_as_good,
        "right_in": float(beside.rightness.mean()),
        "worse": names(beside.worse),
        "better": names(beside.better),
    }


def _answer(beside: CountBeside, game: Statement) -> list[Statement]:
    def named(goals: Sequence[GoalBeside], way: str) -> list[Statement]:
        cells = (goal.telling.own.cell for goal in goals[:_MOST_NAMED])
        return [
            Statement(f"count.{way}.{c.goal.name if c.goal.name in OURS else 'own'}", goal=c.goal)
            for c in cells
        ]

    facts = {"game": game, "worse": named(beside.worse, "worse")}
    facts["better"] = named(beside.better, "better")
    if not beside.is_as_good:
        cases = ["no", *["in_its_favour"] * bool(beside.better)]
    elif beside.worse:
        cases = ["on_balance", "against_it"]
    else:
        cases = ["yes_better" if beside.better else "yes"]
    return [Statement(f"count.{case}", **facts) for case in cases]


def _measure(lead: GoalPart) -> str:
    if lead.goal.name not in OURS:
        return "own"
    if lead.goal.name == "seats":
        return "luckiest" if lead.scale > 0 else "unluckiest"
    return lead.metric.key if lead.goal.name in ("length", "flow") else lead.goal.name


def _level(side: Measured, lead: GoalPart) -> Quantity | str:
    part, draws = side.like(lead)
    if lead.goal.name == "seats":  # The larger share may be the smaller advantage.
        return f"{side.cell.table.players * draws.clip(0).mean():.2f}"
    return Quantity(average_of(draws.clip(0)), "share" if part.metric.is_share else "number")


def _figure(goal: GoalBeside) -> Statement:
    pair, lead = goal.telling, goal.telling.lead
    table, sides = pair.own.cell.table, (pair.own, pair.usual)
    own, usual = (_level(side, lead) for side in sides)
    return Statement(
        f"count.figure.{_measure(lead)}",
        among=Statement(f"count.among.{table.company}.{table.play}"),
        fair=f"{1 / table.players:.0%}",
        own=own,
        usual=usual,
        metric=lead.metric,
    )


def _goals_chart(beside: CountBeside, game: Statement) -> Plot:
    """Show each goal at the table where the counts differ most, unless both always meet it."""
    cells = (side.cell for pair in beside.pairs for side in (pair.own, pair.usual))
    at_fault = {cell.goal.name for cell in cells if cell.own.status is not Status.MET}
    shown = [g for g in beside.goals if g.sign or g.telling.own.cell.goal.name in at_fault]
    telling = -1 if beside.is_as_good else 1
    shown = sorted(shown or beside.goals, key=lambda goal: goal.sign != telling)
    notes = [Statement("count.groups")]
    notes += [Statement("count.caption")] * (len(shown) < len(beside.goals))
    if any(goal.telling.lead.goal.reading is Statistic.GAP for goal in shown):
        notes.insert(0, Statement("count.fair"))
    return Plot(
        "goals",
        "rows",
        Statement("count.chart", game=game),
        Statement("count.chart", game=game),
        [point for goal in shown for point in _points(goal)],
        band=Statement("count.band"),
        caption=Statement("count.sentences", said=notes),
        from_zero=True,
    )


def _points(goal: GoalBeside) -> Iterator[Point]:
    pair, lead = goal.telling, goal.telling.lead
    what = Statement(f"count.panel.{_measure(lead)}", metric=lead.metric)
    way = {1: "worse", 0: "same", -1: "better"}[goal.sign]
    for side in (pair.own, pair.usual):
        table, (part, draws) = side.cell.table, side.like(lead)
        level = float(draws.clip(0).mean())
        # A share of the wins means something else with another number of players.
        times = table.players if part.goal.reading in (Statistic.GAP, Statistic.LONE) else 1
        if part.goal.reading is Statistic.GAP:
            low, high = part.centre - part.limit, part.centre + part.limit
        elif part.goal.is_floor:
            low, high = -part.limit, max(-part.limit, float(draws.max()))
        else:
            low, high = 0, part.limit
        is_share = part.metric.is_share and times == 1
        among = Statement(f"count.among.{table.company}.{table.play}")
        yield Point(
            Statement("count.players", players=table.players),
            Quantity(
                level if is_share else round(times * level, 1 + (times > 1)),
                "share" if is_share else "number",
            ),
            panel=what,
            band=(times * low, times * high),
            unit=Statement(f"count.way.{way}", among=among, players=pair.own.cell.table.players),
        )


def _on_alternatives(cards: Sequence[Scorecard]) -> Statement:
    """Give each the advice that a check would. Those with the same plain advice share it."""
    if not cards:
        return Statement("count.no_alternatives")
    plain = {Recommendation.OPTIONAL: "optional", Recommendation.LEAVE_OUT: "leave_out"}
    shared: dict[str, list[VariantNamed]] = {}
    is_kept = all(card.verdict and not card.is_worth_printing for card in cards)
    said = [Statement("count.keep")] * is_kept
    for card in cards:
        if case := plain.get(card.advice) if card.advice else "open":
            shared.setdefault(case, []).append(VariantNamed(card.label))
        else:
            said.append(advice_by_name(card))
    said += (Statement(f"count.others.{case}", names=names) for case, names in shared.items())
    return Statement("count.sentences", said=said)


def _paragraph(card: Scorecard) -> Statement:
    return Statement("count.sentences", said=[advice_by_name(card), trust_of(card)[1]])
