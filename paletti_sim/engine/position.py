"""What the rules allow in a position."""

from paletti_sim.engine.game import Game
from paletti_sim.engine.machine.compiling import compiled
from paletti_sim.engine.machine.sets import EMPTY, count
from paletti_sim.engine.statics.shape import Pose, reach_from_origin
from paletti_sim.scenario.rules import USUAL_SUPPORTS, Neutral, SupportRule
from paletti_sim.scenario.spots import PLAY_MM


@compiled
def supports_needed(game: Game, floor: int) -> int:
    return game.rules.upper_supports if floor >= game.kit.floors - 1 else USUAL_SUPPORTS


@compiled
def takeable(game: Game) -> int:
    """Pillars below the top floor that are not locked, and that the support rule can spare."""
    tower = game.tower
    below_top = EMPTY
    for level in range(tower.top):
        pillars = tower.standing[level]
        if game.rules.support_rule == SupportRule.ALWAYS:
            counting = pillars & tower.storeys[level].counting
            if count(counting) <= supports_needed(game, level + 1):
                pillars &= ~counting
        below_top |= pillars
    return below_top & ~game.locked


@compiled
def may_stack(game: Game) -> bool:
    return game.rules.red_stacking and game.tower.top == game.kit.floors


@compiled
def may_be_challenged(game: Game, seat: int) -> bool:
    return game.rules.challenges and not game.players[seat].handicap.unchallenged


@compiled
def movable(game: Game, among: int) -> int:
    """Those of some pillars that are takeable, with room for them on top."""
    pillars = among & takeable(game)
    # Nothing else reaches as high as a pillar on the tallest stack would.
    if may_stack(game) and game.tower.standing[game.tower.top] != EMPTY:
        return pillars
    return pillars & game.spots.fitting


@compiled
def buildable(game: Game, seat: int) -> int:
    """The pillars that the turn's player may build with, and so be objected to with."""
    return movable(game, game.players[seat].pillars & ~game.custom.barred)


@compiled
def could_lay(game: Game) -> bool:
    """Whether a floor is left, with enough pillars on top to lay it on."""
    top = game.tower.top
    return top < game.kit.floors and count(game.tower.standing[top]) >= supports_needed(
        game, top + 1
    )


@compiled
def available_neutrals(game: Game) -> int:
    neutrals = game.neutrals
    if game.rules.neutral != Neutral.ALL_FIRST:
        for level in range(game.tower.top):
            on_level = game.neutrals & game.tower.standing[level]
            if count(on_level) == 1:
                neutrals &= ~on_level
    return movable(game, neutrals)


@compiled
def overhang_is_allowed(game: Game, pose: Pose) -> bool:
    """Whether the next floor, in this pose, keeps to the rule on reaching beyond the base."""
    if game.rules.floor_overhang:
        return True
    reach = reach_from_origin(game.tower.shapes[game.tower.top], pose)
    return reach + PLAY_MM / 2 <= game.kit.base_radius


@compiled
def mover(game: Game) -> int:
    """Give the seat whose turn it is."""
    return (game.turn - 1 + game.custom.shift) % game.seat_count


@compiled
def seat_after(game: Game, seat: int, steps: int) -> int:
    later = seat + steps
    return later - game.seat_count if later >= game.seat_count else later
