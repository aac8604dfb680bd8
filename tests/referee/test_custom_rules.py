"""Random sets of custom rules, put before the referee and played with and without weights."""

import math
from collections import Counter
from random import Random

import pytest

from paletti_sim.engine.batch import play_games
from paletti_sim.scenario.policies import TRICKS, Trick
from tests.engine.playing import NEEDS_MANY_GAMES
from tests.referee.checks import FoulError
from tests.referee.custom import COMPARISONS, SCORING, parse
from tests.referee.games import documents
from tests.referee.referee import review
from tests.referee.tables import scenario_of

ANYWHERE = [*SCORING, "take-marker", "lose-marker", "skip-turn", "lose", "win"]
EFFECTS = {
    "build": [*ANYWHERE, "forbid", "extra-turn"],
    "abort": ANYWHERE,
    "proposal": [*ANYWHERE, "forbid"],
    "objection": [*ANYWHERE, "forbid"],
    "floor": [*ANYWHERE, "extra-turn"],
    "idle-turn": ANYWHERE,
}
# What each fact is compared with, or None if it is true or false.
FACTS = {
    "players": (3, 3),
    "seat": (2, 2),
    "turn": (2, 20),
    "top_floor": (2, 3),
    "score": (-1, 5),
    "holder_score": (1, 5),
    "pillars_left": (1, 4),
    "pillars_on_top": (1, 6),
    "builds": (2, 3),
    "aborts": (2, 2),
    "idle_turns": (1, 2),
    **dict.fromkeys(["holds_marker", "is_previous_holder", "has_handicap"]),
}
OF_A_PILLAR = {
    "points": (2, 2),
    "from_floor": (1, 1),
    **dict.fromkeys(["is_own_pillar", "same_floor_as_last"]),
}
FACTS_ON = dict.fromkeys(EFFECTS, FACTS) | {
    "build": FACTS | OF_A_PILLAR,
    "abort": FACTS | OF_A_PILLAR | {"is_objecting": None},
}
ENDINGS = [
    {},
    {"win_rule": "last-builder"},
    {"win_rule": "most-points"},
    {"first_holder_topples": "runner-up"},
    {"first_holder_topples": "wins"},
]
POLICIES = ["tactician", "learned", "quarrelsome", "quarrelsome", "trickster", "random"]
PRIVILEGES = ["bonus", "wins_ties", "wins_toppling", "unchallenged"]
AIDS = [
    {"pillar_bonus": 2},
    *({"second_try": True, key: True} for key in ("weak_hand", "no_lifting")),
]


def condition(random, fact, span):
    if span is None:
        return random.choice([fact, f"not {fact}"])
    return f"{fact} {random.choice([*COMPARISONS])} {random.randint(*span)}"


def rule(random):
    when = random.choice([*EFFECTS, "build", "abort"])
    # Rules that end the game are made rare, so that the others get their turn.
    weights = [{"win": 0.5, "lose": 0.5, "forbid": 3}.get(then, 1) for then in EFFECTS[when]]
    (then,) = random.choices(EFFECTS[when], weights)
    count = 2 if then in ("win", "lose") else random.choice([0, 1, 1, 1, 2])
    facts = random.sample([*FACTS_ON[when].items()], count)
    return {
        "when": when,
        "only_if": [condition(random, *fact) for fact in facts],
        "then": then,
        "active": random.random() < 0.95,
    } | ({"amount": random.choice([-20, -3, -1, 1, 2, 3, 20])} if then in SCORING else {})


def table(seed):
    random = Random(seed)
    players = 2 + seed % 3
    seats = [
        f"{random.choice(POLICIES)}:{random.choice(['steady', 'casual', 'jittery'])}:{handicap}"
        for handicap in ["aid", *random.choices(["aid", "none", "none"], k=players - 1)]
    ]
    privilege = random.choice(PRIVILEGES)
    names = random.sample("abcdefghijklmnop", random.choice([2, 5, 8, 8, 16]))
    # Drawn apart, so that half the tables have none of these.
    later = Random(-seed).choice([{}] * len(AIDS) + AIDS)
    return {
        "players": players,
        "seats": seats,
        "rotate": True,
        "rules": ["standard", "french", "rulebook"][seed // 3 % 3],
        "marker_from": random.choice(["blue", "green"]),
        "marker_ties": random.choice(["holder", "builder"]),
        "seat_bonus": random.choice([[], [1, 0, 2]]),
        "handicaps": {"aid": {privilege: 2 if privilege == "bonus" else True} | later},
        "custom_rules": {name: rule(random) for name in names},
        **ENDINGS[seed % 5],
    }


def judged(settings, seed):
    for game in documents(scenario_of(settings), seed, 0, 1):
        try:
            review(game)
        except FoulError as foul:
            foul.add_note(f"Seed {seed}, rotation {game['result']['rotation']} of {settings}")
            raise
        yield game


def test_games_under_any_custom_rules_keep_them():
    seen = Counter()
    for seed in range(36):
        for game in judged(table(seed), seed):
            seen[game["result"]["ending"]] += 1
            for name in {event["rule"] for event in game["events"] if event["kind"] == "rule"}:
                fired = game["custom_rules"][name]
                seen.update([f"when {fired['when']}", f"then {fired['then']}"])
                seen.update(parse(each)[0] for each in fired["only_if"])
                seen[f"forbid {fired['when']}"] += fired["then"] == "forbid"
    wanted = {"collapse", "blocked", "rule", "forbid build", "forbid proposal", "forbid objection"}
    wanted |= {f"when {when}" for when in EFFECTS} | {f"then {then}" for then in EFFECTS["build"]}
    assert not (wanted | set(FACTS_ON["abort"])) - set(+seen)


@pytest.mark.parametrize("trick", TRICKS, ids=lambda trick: trick.word)
def test_a_trick_keeps_any_custom_rules(trick):
    for seed in range(30 if trick is Trick.CHASE_RULE else 6):
        settings = table(seed)
        settings["seats"][0] = "sly:steady:aid"
        assert list(judged(settings | {"policies": {"sly": {"trick": trick.word}}}, seed))


def test_second_tries_keep_any_custom_rules():
    seen = Counter()
    for seed in range(100, 118):
        settings = table(seed) | {"policies": {"sly": {"trick": "chase-rule"}}}
        settings["seats"][:2] = [
            "quarrelsome:jittery:aid",
            f"{['sly', 'learned'][seed % 2]}:jittery:aid",
        ]
        for game in judged(settings | {"handicaps": {"aid": {"second_try": True}}}, seed):
            seen.update(each["kind"] for each in game["events"] if each.get("second_try"))
    assert set(seen) == {"move", "abort", "collapse"}


def test_a_loser_is_out_though_toppling_is_excused():
    settings = {
        "players": 2,
        "seats": ["tactician:jittery:aid", "tactician:jittery"],
        "rotate": True,
        "marker_from": "blue",
        "first_holder_topples": "wins",
        "handicaps": {"aid": {"wins_toppling": True}},
        "custom_rules": {"a": {"when": "abort", "then": "lose"}},
    }
    results = [game["result"] for seed in range(60) for game in judged(settings, seed)]
    ruled = [each for each in results if each["ending"] == "rule"]
    assert {each["rotation"] for each in ruled if each["culprit"] == each["holder"]} == {0, 1}
    assert all(each["winner"] != each["culprit"] for each in ruled)


def test_a_player_who_looks_ahead_keeps_custom_rules():
    rules = {
        "a": {"when": "build", "only_if": ["same_floor_as_last", "points > 1"], "then": "forbid"},
        "b": {"when": "build", "only_if": ["points == 1"], "then": "lasting-points", "amount": 1},
        "c": {"when": "floor", "then": "extra-turn"},
        "d": {"when": "proposal", "only_if": ["holds_marker"], "then": "skip-turn"},
    }
    settings = {"players": 2, "seats": "lookahead,tactician", "policies.lookahead.playouts": 4}
    (game,) = judged(settings | {"custom_rules": rules}, 0)
    assert game["result"]["rules_fired"]


@NEEDS_MANY_GAMES
@pytest.mark.parametrize("seed", range(10))
def test_weighted_games_are_the_plain_ones_and_share_the_wins_alike(seed):
    scenario = scenario_of(table(seed) | {"rotate": False})
    rows = play_games(scenario, seed, 0, 4000, weighted=True)
    plain = play_games(scenario, seed, 0, 300)
    assert rows[list(plain.dtype.names)][:300].tolist() == plain.tolist()
    # The empirical Bernstein bound, for gaps from -1 to 1. Unlike a z-test it holds for a seat that
    # hardly ever wins. An unbiased seat exceeds it with a chance of at most 1 in 1,000.
    log = math.log(4 / 0.001)
    for seat in range(1, scenario.players + 1):
        gaps = rows[f"chance_{seat}"] - (rows["winner"] == seat)
        bound = math.sqrt(2 * gaps.var(ddof=1) * log / len(rows)) + 14 * log / (3 * (len(rows) - 1))
        assert abs(gaps.mean()) <= bound
