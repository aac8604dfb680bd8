"""Questions across worlds, and what sensitivity makes of them, on made-up games."""

import numpy as np
import pytest

from paletti_sim.judge.status import Status
from paletti_sim.questions.dividers import Divider, dividers_of
from paletti_sim.questions.guesses import failure_at, measurement_of, subject_of
from paletti_sim.report.templating import say
from paletti_sim.runner.run import Run
from paletti_sim.runner.screening import draw_worlds
from paletti_sim.scenario.model import Scenario
from paletti_sim.studies.answers import Answers
from paletti_sim.studies.documents import report_document
from tests.experiments.folders import stored, templates
from tests.made_up import made_up_rows
from tests.studying import load_study

WORLDS, EACH = 64, 600
NUMBERS = np.arange(WORLDS)
SEATS = 'kind = "seats"'
COMPARE = 'kind = "compare"\nvary = { upper_supports = [3, 2] }'
SENSITIVITY = '\n[[question]]\ntitle = "Sure?"\nkind = "sensitivity"'


def games(first_seat=0.5, longer=0.0, each=EACH, seed=0):
    """Two players' games. The first seat's chance and the extra minutes may be by world."""
    rows = made_up_rows(WORLDS * each, 2, no_winner=0)
    world = rows["game"] % WORLDS
    rows["world"] = world + 1
    chance = np.broadcast_to(first_seat, WORLDS)[world]
    rows["winner"] = 1 + (np.random.default_rng([seed, 7]).random(len(rows)) >= chance)
    rows["minutes"] += np.broadcast_to(longer, WORLDS)[world]
    return rows


def asked(folder, question, *rows):
    """Give a question's finding, its JSON with that of sensitivity, and the estimates."""
    path = folder / "study.toml"
    path.write_text(f'players = 2\n[[question]]\ntitle = "Well?"\n{question}{SENSITIVITY}')
    answers = Answers(Run(stored(folder / "out", load_study(path, {}), rows=rows)))
    return next(iter(answers)).result, report_document(answers), answers.run.estimates


@pytest.mark.parametrize(("share", "seat"), [(0.65, 1), (0.35, 2)])
def test_a_lead_in_every_world_holds(tmp_path, share, seat):
    seats, document, _ = asked(tmp_path, SEATS, games(share))
    assert (seats.verdict, seats.answer[0].facts["share"].metric.number) == ("Unfair", seat)
    assert not seats.unsettled
    verdict, direction = document["claims"]
    assert (verdict["outcome"], direction["outcome"]) == ("holds", "holds")
    assert direction["range"] == pytest.approx([0.65, 0.65], abs=0.02)
    assert document["answers"][0]["robustness"]["verdict"] == "Holds"


@pytest.mark.parametrize("each", [1, 2, 6])
@pytest.mark.parametrize("seed", range(3))
def test_the_noise_of_few_games_does_not_pass_for_a_spread_of_the_worlds(tmp_path, each, seed):
    seats, document, estimates = asked(tmp_path, SEATS, games(each=each, seed=seed))
    assert [claim for claim in document["claims"] if claim["kind"] == "verdict"] == []
    assert (seats.verdict, bool(seats.unsettled)) == ("Undecided", True)
    split = estimates.split("players=2")
    assert split.gap.value == pytest.approx(abs(split.shares[0].value - 0.5))
    assert not split.favourites


@pytest.mark.parametrize("seed", range(3))
def test_nor_does_it_make_a_variant_matter(tmp_path, seed):
    change, _, _ = asked(tmp_path, COMPARE, games(each=2, seed=seed), games(each=2, seed=seed + 9))
    assert change.verdict == "Undecided"


def test_few_games_still_show_a_lead_that_is_plain_on_average(tmp_path):
    seats, _, _ = asked(tmp_path, SEATS, games(0.9, each=8))
    assert seats.verdict == "Unfair"


def test_seats_that_change_places_are_unfair_though_their_average_is_fair(tmp_path):
    seats, _, estimates = asked(tmp_path, SEATS, games(np.where(NUMBERS % 4, 0.35, 0.95)))
    split = estimates.split("players=2")
    assert (split.shares[0].value, split.gap.value) == pytest.approx((0.5, 0.225), abs=0.01)
    assert split.gap.usual_range == pytest.approx((0.15, 0.45), abs=0.04)
    assert (seats.verdict, templates(seats.answer)) == ("Unfair", ["seats.changing"])
    facts = seats.answer[0].facts
    assert (facts["one"].metric.number, facts["other"].metric.number) == (2, 1)
    assert (facts["most"], facts["fewer"]) == pytest.approx((48, 16), abs=1)


@pytest.mark.parametrize(("inside", "outside", "met_in"), [(0.65, 0.5, 2 / 3), (0.5, 0.65, 1 / 3)])
def test_divided_worlds_want_no_games_and_name_what_divides_them(tmp_path, inside, outside, met_in):
    rows = games(np.where(NUMBERS % 3 == 1, inside, outside))
    seats, document, estimates = asked(tmp_path, SEATS, rows)
    gap = estimates.split("players=2").gap
    assert (gap.status, gap.met_in) == (Status.BORDERLINE, pytest.approx(met_in, abs=0.03))
    assert (templates(seats.answer), seats.unsettled) == (["seats.divided"], [])
    claim = document["claims"][0]
    assert (claim["outcome"], claim["holds_in"]) == ("flips", pytest.approx(2 / 3, abs=0.03))
    driver = claim["drivers"][0]
    assert (driver["key"], driver["choice"]) == ("careful", "greedy")
    assert np.sign(driver["effect"]) == np.sign(inside - outside)


def test_few_games_claim_nothing_and_want_more(tmp_path):
    seats, document, _ = asked(tmp_path, SEATS, games(0.55, each=4))
    assert (templates(seats.answer), bool(seats.unsettled)) == (["seats.open_in_worlds"], True)
    assert [each for each in document["claims"] if each["kind"] == "verdict"] == []


@pytest.mark.parametrize(
    ("longer", "verdict", "told", "outcomes"),
    [
        (0.2, "Hardly matters", ["compare.same"], ["holds"]),
        (-3, "Matters", ["compare.missed", "compare.effect.minutes"], ["holds", "holds"]),
        (3 * (NUMBERS % 2), "Undecided", ["compare.divided", "compare.felt.minutes"], ["flips"]),
    ],
)
def test_a_variant_matters_in_the_worlds_where_it_is_noticed(
    tmp_path, longer, verdict, told, outcomes
):
    found, document, _ = asked(tmp_path, COMPARE, games(each=200), games(longer=longer, each=200))
    assert (found.verdict, templates(found.answer), found.unsettled) == (verdict, told, [])
    assert [each["outcome"] for each in document["claims"]] == outcomes


def test_a_change_of_gap_is_that_of_each_world(tmp_path):
    question = COMPARE.replace("compare", "fix")
    fix, document, _ = asked(tmp_path, question, games(np.where(NUMBERS % 2, 0.3, 0.7)), games())
    assert (fix.verdict, templates(fix.answer)) == ("Fix confirmed", ["fix.changing"])
    assert document["ranking"][0]["gap_change"]["difference"] == pytest.approx(-0.19, abs=0.02)


def test_a_match_is_played_in_one_world(tmp_path):
    """The starter rotates, so a seat that always wins ties every match of two games."""
    _, document, _ = asked(tmp_path, 'kind = "match"', games(NUMBERS % 2, each=4))
    (matches,) = document["matches"]
    assert (matches["matches"], matches["ties"]["share"]) == (2 * WORLDS, 1)


def test_an_effect_that_the_draws_disagree_on_divides_nothing():
    worlds, slips = draw_worlds([Scenario()], ()), np.linspace(-1, 1, 16)[:, None]
    is_greedy, rest = NUMBERS % 3 == 1, np.random.default_rng(0).normal(0, 0.01, WORLDS)
    assert dividers_of(worlds, rest + is_greedy * (0.2 + slips)) == []
    assert dividers_of(worlds, rest + is_greedy * (5 + slips))[0][:2] == ("careful", "greedy")


def test_every_guess_has_its_own_words_for_each_end():
    keys = [*draw_worlds([Scenario()], ()).ranges, "effort.hand_model"]
    ends = [failure_at(Divider(key, "", effect)) for key in keys for effect in (1, -1)]
    assert [each.template.rpartition(".")[2] for each in ends] == ["low", "high"] * len(keys)
    assert not [each for each in ends if ".other." in each.template]
    told = [*ends, *map(subject_of, keys)]
    assert len(set(map(say, told))) == len(told)
    assert all(say(measurement_of(key)) for key in [*keys, "careful", "strong", "pieces.new"])


def reviewed(folder, rows, *, is_first=False):
    """Give what sensitivity finds of the seats, as a study's last question or as its first."""
    seats = f'\n[[question]]\ntitle = "Well?"\n{SEATS}'
    path = folder / "study.toml"
    path.write_text("players = 2" + (SENSITIVITY + seats if is_first else seats + SENSITIVITY))
    answers = Answers(Run(stored(folder / "out", load_study(path, {}), rows=[rows])))
    return next(each.result for each in answers if each.kind.reads_others)


@pytest.mark.parametrize(
    ("key", "fails"),
    [
        ("careful", "dividers.script.greedy.there"),
        ("effort.hand_model", "dividers.hand_model.high"),
    ],
)
def test_the_guess_that_could_overturn_most_leads_and_is_to_be_measured(tmp_path, key, fails):
    worlds = draw_worlds([Scenario()], ())
    is_constant = [worlds.world(n + 1).settings["effort.hand_model"] == "constant" for n in NUMBERS]
    is_fair = NUMBERS % 3 == 1 if key == "careful" else is_constant
    found = reviewed(tmp_path, games(np.where(is_fair, 0.5, 0.65)))
    lead, reach = found.answer
    assert lead.facts["subject"].template == subject_of(key).template
    assert found.advice.template == measurement_of(key).template
    assert [point.figure.estimate for point in found.views[0].points] == [reach.facts["count"]]
    assert found.of_others[0][1][0].facts["measure"].template == found.advice.template
    assert found.listings[0].rows[0][3].template == fails


def test_no_guess_is_blamed_where_every_finding_holds(tmp_path):
    found = reviewed(tmp_path, games(0.65))
    assert templates(found.answer) == ["sensitivity.guess.none", "sensitivity.study.all.holds"]
    assert (found.views, found.advice.template) == ([], "sensitivity.advice.holds")


def test_as_the_first_question_it_leads_with_the_findings(tmp_path):
    found = reviewed(tmp_path, games(0.65), is_first=True)
    assert templates(found.answer) == ["sensitivity.study.all.holds"]
    assert templates(found.details) == ["sensitivity.holding.all"]
