"""Ways to corrupt a game's log, each with the check that must catch it.

A forgery names a run of events within one turn, and is given the game, the tower before them and
the events to change. It calls `need` first for whatever else it depends on.
"""

from dataclasses import replace
from itertools import product

from shapely import affinity

from tests.referee.checks import Check
from tests.referee.room import has_any_room, has_open_room
from tests.referee.searching import forgery, need, one_of
from tests.referee.statics import depth, floor_margins, stack_margins
from tests.referee.tables import FAT_PILLARS
from tests.referee.tower import BLUE, GREEN, RED

QUARREL = {"seats": "quarrelsome"}
THREE = {"players": 3, "neutral": "each-turn", **QUARREL}
HIGH = {"seats": "tactician:steady"}


def insert_after(game, event, **fields):
    added = {key: event[key] for key in ("turn", "time", "seat")} | fields
    game["events"].insert(game["events"].index(event) + 1, added)


def owner(tower, event):
    return tower.pillars[event["pillar"]].owner


def choose(event, pillars):
    event["pillar"] = one_of(pillars).id


def reshape(event, tower, transform):
    outline = tower.after(event).floors[event["level"]].outline
    event["outline"] = list(transform(outline).exterior.coords)[:-1]


@forgery(Check.PIECES)
def a_pillar_worth_too_much(game):
    game["pillars"][0]["points"] += 1


@forgery(Check.PIECES)
def a_pillar_heavier_than_its_like(game):
    game["pillars"][0]["mass"] += 1


@forgery(Check.OWNERS, players=2)
def two_colours_each_where_one_is_the_rule(game):
    game["rules"]["two_player"] = "one-colour"


@forgery(Check.LAYOUT)
def a_pillar_set_up_on_the_rim(game):
    game["pillars"][0].update(x=game["base_radius"], y=0)


@forgery(Check.LAYOUT)
def two_pillars_set_up_in_one_place(game):
    widest = max(game["pillars"], key=lambda pillar: pillar["radius"])
    one_of(each for each in game["pillars"] if each != widest).update(x=widest["x"], y=widest["y"])


@forgery(Check.CLOCK, "move")
def time_runs_backwards(game, tower, move):
    move["time"] = game["events"][0]["time"] - 1


@forgery(Check.TURN_ORDER, "propose")
def a_proposal_out_of_turn(game, tower, propose):
    propose["seat"] = propose["seat"] % 4 + 1


@forgery(Check.GRAMMAR, "propose floor")
def a_floor_without_a_proposal(game, tower, propose, floor):
    game["events"].remove(propose)


@forgery(Check.GRAMMAR, "propose floor")
def a_floor_laid_by_another(game, tower, propose, floor):
    floor["seat"] = floor["seat"] % 4 + 1


@forgery(Check.FLOOR_DUTY, "propose floor")
def a_floor_held_back(game, tower, propose, floor):
    game["events"].remove(floor)


@forgery(Check.FLOOR_DUTY, "propose floor")
def a_floor_held_back_as_if_none_were_left(game, tower, propose, floor):
    game["events"].remove(floor)
    propose["no_floor"] = "none-left"


@forgery(Check.FLOOR_DUTY, "propose floor")
def a_floor_held_back_as_if_it_had_no_position(game, tower, propose, floor):
    need(tower.top == 1 and len(tower.on_level(1)) > 8)
    floor["turn"] += 1
    propose["no_floor"] = "no-position"


@forgery(Check.FLOOR_DUTY, "propose floor")
def an_excuse_for_a_floor_that_was_laid(game, tower, propose, floor):
    propose["no_floor"] = "hopeless"


@forgery(Check.ON_PURPOSE, "abort")
def a_pass_told_as_a_slip(game, tower, abort):
    need(abort["true_risk"] == 0)
    abort["on_purpose"] = False


@forgery(Check.GRAMMAR, "move")
def a_proposal_after_a_build(game, tower, move):
    insert_after(game, move, kind="propose")


@forgery(Check.GRAMMAR, "object abort floor", failed_challenge="forfeit-and-floor", **QUARREL)
def a_floor_after_a_failed_challenge(game, tower, *events):
    game["rules"]["failed_challenge"] = "forfeit"


@forgery(Check.GRAMMAR, "interrupt move propose", **THREE)
def a_turn_stolen_that_should_be_skipped(game, tower, *events):
    game["rules"]["neutral_interrupt"] = "skip-turn"


@forgery(Check.OWN_PILLAR, "move")
def building_with_the_pillar_of_another(game, tower, move):
    choose(move, tower.owned_by(move["seat"] % 4 + 1))


@forgery(Check.BELOW_TOP, "move")
def taking_from_the_top_floor(game, tower, move):
    choose(move, [each for each in tower.owned_by(owner(tower, move)) if each.level == tower.top])


@forgery(Check.BELOW_TOP, "move", **QUARREL)
def taking_a_pillar_that_has_left(game, tower, move):
    move["pillar"] = one_of(
        each["id"] for each in game["pillars"] if each["id"] not in tower.pillars
    )


@forgery(Check.LOCK, "move")
def moving_a_locked_pillar(game, tower, move):
    choose(move, [each for each in tower.owned_by(owner(tower, move)) if each.id in tower.locked])


@forgery(Check.LOCK, "move", abort_lock="until-next-floor")
def a_lock_lifted_that_should_last(game, tower, move):
    earlier = game["events"][: game["events"].index(move)]
    need(any(each["kind"] == "abort" and each["pillar"] == move["pillar"] for each in earlier))
    game["rules"]["abort_lock"] = "for-good"


@forgery(Check.SUPPORT_RULE, "move", support_rule="always")
def taking_one_of_the_last_three_supports(game, tower, move):
    own = [each for each in tower.owned_by(owner(tower, move)) if each.level < tower.top]
    choose(move, [p for p in own if p.id not in tower.locked and tower.is_needed_as_support(p)])


@forgery(Check.ROOM, "abort", pieces=FAT_PILLARS, **QUARREL)
def trying_a_pillar_without_room(game, tower, abort):
    takeable = filter(tower.is_takeable, tower.owned_by(owner(tower, abort)))
    choose(abort, [each for each in takeable if not has_any_room(tower, each)])


@forgery(Check.ON_TOP, "move")
def building_below_the_top(game, tower, move):
    move["level"] -= 1


@forgery(Check.ON_TOP, "propose floor")
def skipping_a_floor(game, tower, propose, floor):
    floor["level"] += 1


@forgery(Check.OUTLINE, "move")
def a_pillar_just_over_the_edge(game, tower, move):
    reach = tower.pillars[move["pillar"]].radius - 0.1
    move["x"], move["y"] = tower.floors[tower.top].outline.buffer(-reach).exterior.coords[0]


@forgery(Check.CLEARANCE, "move")
def a_pillar_just_into_another(game, tower, move):
    radius, other = tower.pillars[move["pillar"]].radius, one_of(tower.on_level(tower.top))
    moved = replace(other, x=other.x + other.radius + radius - 0.1)
    need(depth(moved.centre, tower.floors[tower.top].outline) > radius)
    move.update(x=moved.x, y=moved.y)


@forgery(Check.STACKING, "move", **HIGH)
def a_stack_where_none_is_allowed(game, tower, move):
    need(move["on"] is not None)
    game["rules"]["red_stacking"] = False


@forgery(Check.STACKING, "move")
def a_stack_below_red(game, tower, move):
    need(tower.top < RED)
    under = one_of(tower.on_level(tower.top))
    move.update(on=under.id, x=under.x, y=under.y)


@forgery(Check.STACKING, "move", **HIGH)
def two_pillars_on_one(game, tower, move):
    move["on"] = one_of(each.on for each in tower.on_level(RED) if each.on is not None)


@forgery(Check.FLOOR_SHAPE, "propose floor")
def a_floor_larger_than_the_last(game, tower, propose, floor):
    reshape(floor, tower, lambda outline: affinity.scale(outline, 1.5, 1.5))


@forgery(Check.SUPPORTS, "propose floor", upper_supports=2)
def a_floor_on_two_pillars(game, tower, propose, floor):
    need(len(tower.after(floor).supports(floor["level"])) == 2)
    game["rules"]["upper_supports"] = 3


@forgery(Check.OVERHANG, "floor")
def blue_beyond_the_base(game, tower, floor):
    reshape(floor, tower, lambda outline: affinity.translate(outline, game["base_radius"] / 2))


@forgery(Check.OVERHANG, "propose floor", floor_overhang=False)
def a_higher_floor_beyond_the_base(game, tower, propose, floor):
    reshape(floor, tower, lambda outline: affinity.translate(outline, 2 * game["base_radius"]))


@forgery(Check.OBJECTION, "object", **QUARREL)
def an_objection_where_none_is_allowed(game, tower, objection):
    game["rules"]["challenges"] = False


@forgery(Check.OBJECTION, "propose object", **QUARREL)
def objecting_to_oneself(game, tower, propose, objection):
    objection["seat"] = propose["seat"]


@forgery(Check.OBJECTION, "propose")
def objecting_to_an_honest_proposal(game, tower, propose):
    need(not any(map(tower.is_takeable, tower.owned_by(propose["seat"]))))
    insert_after(game, propose, kind="object", seat=propose["seat"] % 4 + 1)


@forgery(Check.OBJECTION, "object move", **QUARREL)
def objecting_with_ones_own_pillar(game, tower, objection, move):
    choose(move, tower.owned_by(objection["seat"]))


@forgery(Check.FORFEIT, "object abort move", **QUARREL)
def a_forfeit_of_the_proposers_own(game, tower, objection, abort, move):
    choose(move, tower.owned_by(move["seat"]))


@forgery(Check.REMOVAL, "remove", **QUARREL)
def a_knocked_out_pillar_stays(game, tower, remove):
    game["events"].remove(remove)


@forgery(Check.DUTY_SKIPPED, players=3, neutral="never")
def no_duty_on_an_empty_floor(game):
    game["rules"]["neutral"] = "per-floor"


@forgery(Check.DUTY_SKIPPED, "move", **THREE)
def no_duty_on_an_open_floor(game, tower, move):
    before = game["events"][game["events"].index(move) - 1]
    need(before["turn"] < move["turn"] and len(tower.on_level(tower.top)) >= 2)
    need(owner(tower, move) is None and has_open_room(tower, tower.pillars[move["pillar"]]))
    game["events"].remove(move)


@forgery(Check.DUTY_INVENTED, players=3)
def a_duty_where_there_is_none(game):
    game["rules"]["neutral"] = "never"


@forgery(Check.DUTY_INVENTED, "move", players=3)
def a_second_neutral_on_one_floor(game, tower, move):
    need(game["events"][game["events"].index(move) - 1]["turn"] < move["turn"])
    need(any(each.level == tower.top for each in tower.owned_by(None)))
    choose(move, filter(tower.is_takeable, tower.owned_by(None)))


@forgery(Check.LAST_NEUTRAL, "move", players=3)
def moving_the_last_neutral_on_a_level(game, tower, move):
    need(owner(tower, move) is None)
    choose(move, filter(tower.is_last_on_its_level, tower.owned_by(None)))


@forgery(Check.INTERRUPT, "interrupt", **THREE)
def an_interrupt_where_none_is_allowed(game, tower, interrupt):
    game["rules"]["neutral_interrupt"] = "off"


@forgery(Check.INTERRUPT, "abort interrupt", **THREE)
def interrupting_oneself(game, tower, abort, interrupt):
    interrupt["seat"] = abort["seat"]


@forgery(Check.INTERRUPT, "interrupt move", **THREE)
def interrupting_with_ones_own_pillar(game, tower, interrupt, move):
    choose(move, tower.owned_by(interrupt["seat"]))


@forgery(Check.STANDS_IN_HAND, "move")
def pulling_a_pillar_that_holds_the_tower_up(game, tower, move):
    takeable = filter(tower.is_takeable, tower.owned_by(owner(tower, move)))
    choose(move, [p for p in takeable if min(floor_margins(tower.without(p)).values()) < -1])


@forgery(Check.FLOOR_STANDS, "move")
def a_pillar_tips_a_floor_further_down(game, tower, move):
    need(tower.top > BLUE and min(floor_margins(tower).values()) < 5)
    radius = tower.pillars[move["pillar"]].radius
    for x, y in tower.floors[tower.top].outline.buffer(-radius - 1).exterior.coords:
        built = tower.after(move | {"x": x, "y": y})
        pillar, margins = built.pillars[move["pillar"]], floor_margins(built)
        clear = all(pillar.gap_to(other) > 0 for other in tower.on_level(tower.top))
        if clear and min(margins.values()) < -0.1 and margins[tower.top] > 0:
            move.update(x=x, y=y)
            return
    need(False)


@forgery(Check.FLOOR_STANDS, "propose floor")
def a_floor_off_balance(game, tower, propose, floor):
    for x, y in product((-50, 0, 50), repeat=2):
        outline = [(corner_x + x, corner_y + y) for corner_x, corner_y in floor["outline"]]
        laid = tower.after(floor | {"outline": outline})
        if len(laid.supports(laid.top)) >= 3 and floor_margins(laid)[laid.top] < -0.1:
            floor["outline"] = outline
            return
    need(False)


@forgery(Check.STACK_STANDS, "move", **HIGH)
def a_stack_off_balance(game, tower, move):
    need(move["on"] is not None and not stack_margins(tower))
    under = tower.pillars[move["on"]]
    move.update(x=under.x + under.radius + 0.1, y=under.y)


@forgery(Check.MARKER_MISSED, "marker")
def the_marker_left_untaken(game, tower, marker):
    game["events"].remove(marker)


@forgery(Check.MARKER_UNEARNED, "move")
def the_marker_taken_on_blue(game, tower, move):
    insert_after(game, move, kind="marker")


@forgery(Check.MARKER_UNEARNED, "move")
def the_marker_taken_on_a_tie(game, tower, move):
    earlier = game["events"][: game["events"].index(move)]
    holder = one_of(each["seat"] for each in reversed(earlier) if each["kind"] == "marker")
    built, seat = tower.after(move), move["seat"]
    need(owner(tower, move) == seat != holder and built.score(seat) == built.score(holder))
    insert_after(game, move, kind="marker")


@forgery(Check.MARKER_UNEARNED, "remove", **QUARREL)
def the_marker_taken_for_a_knock_out(game, tower, remove):
    need(tower.top >= GREEN)
    insert_after(game, remove, kind="marker")


@forgery(Check.ENDS_EARLY, **HIGH)
def blocked_a_turn_too_soon(game):
    need(game["result"]["ending"] == "blocked")
    game["events"].pop()


@forgery(Check.ENDS_LATE, **HIGH)
def blocked_a_turn_too_late(game):
    need(game["result"]["ending"] == "blocked")
    last = game["events"][-1]
    insert_after(game, last, kind="propose", turn=last["turn"] + 1, seat=last["seat"] % 4 + 1)


@forgery(Check.ENDS_LATE, "collapse")
def play_after_a_collapse(game, tower, collapse):
    insert_after(game, collapse, kind="propose")


@forgery(Check.WINNER)
def the_culprit_wins(game):
    row = game["result"]
    need(row["holder"] and row["holder"] == row["culprit"])
    row["winner"] = row["holder"]


@forgery(Check.WINNER, seats="random:child", first_holder_topples="wins", marker_from="red")
def a_winner_without_a_marker(game):
    need(game["result"]["holder"] is None)
    game["result"]["winner"] = 1


@forgery(Check.ROW, "collapse")
def a_turn_that_only_topples_is_not_idle(game, tower, collapse):
    need(game["events"][-2]["turn"] < collapse["turn"])
    game["result"]["idle_turns"] -= 1


@forgery(Check.ROW, "move abort", **THREE)
def a_turn_that_moves_only_a_neutral_is_idle(game, tower, move, abort):
    need(owner(tower, move) is None)
    game["result"]["idle_turns"] += 1


@forgery(Check.ROW, "move collapse", **THREE)
def the_last_to_move_a_neutral_built_last(game, tower, move, collapse):
    need(owner(tower, move) is None and game["result"]["last_builder"] != move["seat"])
    game["result"]["last_builder"] = move["seat"]


@forgery(Check.ROW, "collapse")
def the_culprit_built_last(game, tower, collapse):
    need(game["result"]["last_builder"] != collapse["seat"])
    game["result"]["last_builder"] = collapse["seat"]


@forgery(Check.ROW, players=3)
def a_chance_for_an_empty_seat(game):
    game["result"] |= {f"chance_{seat}": 0.2 for seat in (1, 2, 3, 4)}


@forgery(Check.ROW)
def chances_of_more_than_one_win(game):
    game["result"] |= {f"chance_{seat}": 0.3 for seat in (1, 2, 3, 4)}


@forgery(Check.ROW)
def a_column_that_nobody_checks(game):
    game["result"]["luck"] = 1


def custom(when, then, *only_if, **more):
    return {"custom_rules": {"rule": {"when": when, "only_if": only_if, "then": then, **more}}}


def rewrite(game, **fields):
    """The game was played by one rule, and is judged by another."""
    game["custom_rules"]["rule"].update(fields)
    for event in game["events"]:
        if event["kind"] == "rule":
            event.update({key: fields[key] for key in ("then", "amount") if key in fields})


@forgery(Check.RULE_MISSED, "rule", **custom("build", "points", amount=1))
def a_rule_overlooked(game, tower, rule):
    game["events"].remove(rule)


@forgery(Check.RULE_INVENTED, "rule", **custom("build", "points", amount=1))
def a_rule_whose_condition_fails(game, tower, rule):
    rewrite(game, only_if=["builds > 1"])


@forgery(Check.RULE_INVENTED, "rule", **custom("build", "points", amount=1))
def a_rule_that_is_switched_off(game, tower, rule):
    rewrite(game, active=False)


@forgery(Check.RULE_EFFECT, "rule", **custom("build", "points", amount=1))
def a_rule_that_gives_too_much(game, tower, rule):
    rule["amount"] += 1


@forgery(Check.RULE_EFFECT, "rule", **custom("build", "forbid", "points > 1"))
def a_forbidden_pillar_left_off_the_list(game, tower, rule):
    rule["barred"].pop()


@forgery(Check.FORBIDDEN, "rule move", **custom("build", "forbid", "points > 1"))
def building_with_a_forbidden_pillar(game, tower, rule, move):
    move["pillar"] = rule["barred"][0]


@forgery(
    Check.FORBIDDEN,
    "rule propose object move",
    **custom("build", "forbid", "points > 1"),
    **QUARREL,
)
def objecting_with_a_forbidden_pillar(game, tower, rule, propose, objection, move):
    move["pillar"] = rule["barred"][0]


@forgery(Check.FORBIDDEN, "rule", **custom("proposal", "forbid", "turn == 1"))
def a_forbidden_proposal(game, tower, rule):
    insert_after(game, rule, kind="propose")


@forgery(Check.FORBIDDEN, "propose rule", **custom("objection", "forbid"), **QUARREL)
def a_forbidden_objection(game, tower, propose, rule):
    insert_after(game, rule, kind="object")


@forgery(Check.GRAMMAR, "rule move", **custom("proposal", "forbid", "turn == 1"))
def a_pass_by_a_player_who_may_not_propose(game, tower, rule, move):
    game["events"].remove(move)


@forgery(Check.TURN_ORDER, "rule", **custom("build", "extra-turn", "turn == 1"))
def an_extra_turn_for_a_player_who_should_miss_one(game, tower, rule):
    rewrite(game, then="skip-turn")


@forgery(Check.MARKER_MISSED, "floor rule marker", **custom("floor", "take-marker"))
def the_marker_withheld_against_a_rule(game, tower, floor, rule, marker):
    game["events"].remove(marker)


@forgery(Check.MARKER_UNEARNED, **custom("build", "lasting-points", "seat == 1", amount=20))
def the_marker_taken_with_points_that_were_a_penalty(game):
    need(sum(each["kind"] == "marker" for each in game["events"]) > 1)
    need(game["result"]["first_holder"] != 1)
    rewrite(game, amount=-20)


@forgery(Check.ENDS_LATE, "rule", **custom("build", "points", "turn == 1", amount=1))
def play_after_a_win_by_rule(game, tower, rule):
    rewrite(game, then="win")


@forgery(Check.WINNER, "rule", **custom("floor", "win"))
def a_win_by_a_rule_that_loses(game, tower, rule):
    rewrite(game, then="lose")


def helped(seat="quarrelsome:jittery", **handicap):
    return {"seats": f"{seat}:help", "handicaps": {"help": handicap}}


TWO_TRIES = helped(second_try=True)


@forgery(Check.SECOND_TRY, "abort move", **TWO_TRIES)
def a_second_try_without_the_handicap(game, tower, abort, move):
    need(move.get("second_try"))
    game["handicaps"][move["seat"] - 1]["second_try"] = False


@forgery(Check.SECOND_TRY, "abort move", **TWO_TRIES)
def a_second_try_that_is_not_marked(game, tower, abort, move):
    need(move.pop("second_try", False))


@forgery(Check.SECOND_TRY, "move", **TWO_TRIES)
def a_first_try_marked_as_a_second(game, tower, move):
    need("second_try" not in move)
    move["second_try"] = True


@forgery(Check.SECOND_TRY, "abort abort", **TWO_TRIES)
def a_third_try(game, tower, first, second):
    need(second.get("second_try"))
    insert_after(game, second, **second)


@forgery(Check.LOCK, "abort move", **TWO_TRIES)
def a_second_try_with_the_same_pillar(game, tower, abort, move):
    need(move.get("second_try"))
    move["pillar"] = abort["pillar"]


@forgery(Check.GRAMMAR, "abort move", **TWO_TRIES)
def a_proposal_in_place_of_a_second_try(game, tower, abort, move):
    need(move.pop("second_try", False))
    move["kind"] = "propose"


@forgery(
    Check.FORBIDDEN,
    "abort rule move",
    **TWO_TRIES,
    **custom("build", "forbid", "aborts > 0", "points > 1"),
)
def a_second_try_with_a_forbidden_pillar(game, tower, abort, rule, move):
    move["pillar"] = rule["barred"][0]


@forgery(Check.MARKER_MISSED, "marker")
def a_pillar_bonus_left_uncounted(game, tower, marker):
    first = one_of(each for each in game["events"] if each["kind"] == "marker")
    move, after, *_ = [*game["events"][game["events"].index(first) + 1 :], first, first]
    need(marker is first and move["kind"] == "move" and after["kind"] != "marker")
    game["handicaps"][move["seat"] - 1]["pillar_bonus"] = 5


@forgery(Check.SLIP, "move", hand_model="constant", **helped("tactician:", steadied=True))
def a_held_tower_that_is_no_safer(game, tower, move):
    move["true_risk"] /= game["effort"]["steadied"]


@forgery(Check.SLIP, hand_model="constant", **helped("tactician:", weak_hand=True))
def a_weak_hand_that_slips_too_seldom(game):
    game["effort"]["weak_hand"] *= 1.1
