"""The game that a report shows."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from paletti_sim.questions.finding import Statement
from paletti_sim.replays.finding import find_game, own_rules
from paletti_sim.replays.stored import DifferentGameError, Document, check_model
from paletti_sim.report.replay.story import Story, reason_for, tell_story
from paletti_sim.report.templating import say
from paletti_sim.store.stored_games import StoredGames


@dataclass(frozen=True)
class Screening:
    """A story, with all that is needed to draw it."""

    story: Story
    scenes: Document


@dataclass(frozen=True)
class LeftOut:
    note: str


def screening(story: Story) -> Screening:
    # Imported late, so that words alone, or a refusal, never wait for the statics to load.
    from paletti_sim.report.replay.scenes import scenes

    return Screening(story, scenes(story))


def typical_example(
    stored: StoredGames, called: Callable[[str], str], subjects: Collection[str] = ()
) -> Screening | LeftOut:
    """A typical game of one of `subjects`, or else of the plainest table, fitted if any is.

    One that needs a plugin is never shown, even if that is loaded, so that a report is the same
    whichever command writes it.
    """
    playable = [name for name, scenario in stored.scenarios.items() if not scenario.functions]
    if not playable:
        return LeftOut(say(Statement("replay.note.plugin")))
    names = [min(playable, key=lambda name: (name not in subjects, _oddness(stored, name)))]
    try:
        check_model(stored)
        found = find_game(stored, names, "typical", None)
        labels = {name: called(name) for name in names}
        return screening(
            tell_story(stored, names, found.game, found.rotation, reason_for(found), labels=labels)
        )
    except DifferentGameError as error:
        return LeftOut(say(Statement("replay.note.left_out", reason=error.args[0])))


def _oddness(stored: StoredGames, name: str) -> tuple[int, ...]:
    scenario = stored.scenario(name)
    return (
        scenario.playouts > 0,
        scenario.calibration is None,
        name in stored.manifest.apart,
        len({seat.policy for seat in scenario.seats}) > 1,
        not own_rules(scenario, next(iter(stored.scenarios.values()))),
        -scenario.players,
    )
