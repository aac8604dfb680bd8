"""The caveat on every result: what is guessed, what was measured, and what was fitted to a log."""

from collections.abc import Collection, Iterable, Iterator

from paletti_sim.questions.finding import Statement
from paletti_sim.questions.guesses import subject_of
from paletti_sim.report.plain_words import name_of
from paletti_sim.report.templating import say
from paletti_sim.report.wording import counted, listed, quoted
from paletti_sim.scenario.catalogue import decides_nothing, differences
from paletti_sim.scenario.fitted import fitted_keys
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.pieces import PIECE_SET, Pieces
from paletti_sim.store.manifest import Manifest

_MOST_NAMED = 4
EARLY_NETS = say(Statement("notice.early_nets"))
EARLY_LOSERS = say(Statement("notice.early_losers"))
EARLY_POINTS = say(Statement("notice.early_points"))


def folder_notice(manifest: Manifest) -> str:
    """Word the caveat of a whole folder, with what it lacks for being an older release's."""
    sentences = [EARLY_LOSERS] * manifest.has_early_losers + [EARLY_NETS] * manifest.has_early_nets
    sentences += [EARLY_POINTS] * manifest.has_early_points
    sentences.append(notice(manifest.scenarios.values()))
    if missing := manifest.missing_columns:
        sentences.append(say(Statement("notice.missing_columns", columns=listed(missing))))
    return " ".join(sentences)


def notice(scenarios: Collection[Scenario], *, is_one_game: bool = False) -> str:
    said = [Statement("notice.simulated")]
    if measured := [*dict.fromkeys(name_of(k) for s in scenarios for k in s.measured_ranges)]:
        what = counted(len(measured), "setting") if measured[_MOST_NAMED:] else listed(measured)
        said.append(Statement("notice.measured", what=what))
    fits, own = list(_fits(scenarios)), _own_pieces(scenarios)
    log = "with_log" if fits else "without_log"
    is_measured = any(key.startswith("pieces.") for s in scenarios for key in s.measured_ranges)
    pieces = "own" if own else "measured" if is_measured else "guessed"
    rest = Statement(f"notice.{log}.{pieces}", settings=counted(len(own), "setting"))
    worlds = max((each.world_count for each in scenarios if each.worlds), default=0)
    if not (measured or fits or own):
        case = "replay" if is_one_game else "worlds" if worlds else "one"
        return say(Statement(f"notice.plain.{case}", count=worlds))
    last = Statement("notice.worlds" if worlds else "notice.one_world", count=worlds)
    return say(*said, *fits, rest, last)


def _fits(scenarios: Collection[Scenario]) -> Iterator[Statement]:
    """A log is credited only with values that it gave, and that the games use."""
    fits = [
        (fit, own) for each in scenarios if (fit := each.calibration) and (own := _fitted(each))
    ]
    if not fits:
        return
    keys = [*dict.fromkeys(key for _, own in fits for key in own)]
    for log in dict.fromkeys((fit.games, fit.simulated) for fit, _ in fits):
        what = _named(key for fit, own in fits if (fit.games, fit.simulated) == log for key in own)
        games, is_simulated = log
        if is_simulated:
            yield Statement("notice.fitted_to_simulated", games=counted(games, "game"), what=what)
        else:
            yield Statement("notice.fitted", games=counted(games, "real game"), what=what)
    if loose := {key: None for fit, own in fits for key in own if key in fit.uninformed}:
        is_all = len(loose) == len(keys)
        yield Statement("notice.all_loose" if is_all else "notice.loose", what=_named(loose))
    if not all(fit.reproduced for fit, _ in fits):
        yield Statement("notice.not_reproduced")
    others = [s for s in scenarios if {k for k in keys if _is_in_play(k, s)} - set(_fitted(s))]
    if not all(any(_is_unfitted_twin(other, each) for each in scenarios) for other in others):
        yield Statement("notice.other_values")
    elif others:
        yield Statement("notice.for_comparison")
    seated = dict.fromkeys(seat.hands for each in scenarios for seat in each.seats)
    if unfitted := [quoted(name) for name in seated if name not in map(_hands_of, keys)]:
        yield Statement("notice.unfitted_hands", names=listed(unfitted))


def _own_pieces(scenarios: Iterable[Scenario]) -> set[str]:
    """Find the settings of the pieces that the user gave without measuring them."""
    usual = Pieces().model_dump()
    return {
        key
        for each in scenarios
        for key, value in each.pieces.model_dump().items()
        if value != usual[key] and key not in PIECE_SET
        if f"pieces.{key}" not in each.measured_ranges
    }


def _is_unfitted_twin(scenario: Scenario, fitted: Scenario) -> bool:
    """The same table with none of the fit, such as `calibrate` stores beside each fitted one."""
    if scenario.calibration or not fitted.calibration or scenario.seats != fitted.seats:
        return False
    return differences(scenario, fitted).keys() <= fitted.calibration.intervals.keys()


def _named(keys: Iterable[str]) -> str:
    """The pace comes first, since at the end it would seem to belong to the guess before it."""
    keys = sorted(keys, key=lambda key: not key.startswith("timing."))
    names = (
        "the pace of play" if key.startswith("timing.") else say.phrase(subject_of(key))
        for key in keys
    )
    return listed(list(dict.fromkeys(names)))


def _fitted(scenario: Scenario) -> list[str]:
    return [key for key in fitted_keys(scenario) if _is_in_play(key, scenario)]


def _is_in_play(key: str, scenario: Scenario) -> bool:
    is_seated = _hands_of(key) in (None, *(seat.hands for seat in scenario.seats))
    return is_seated and not decides_nothing(key, scenario.effort.hand_model)


def _hands_of(key: str) -> str | None:
    return key.removeprefix("hands.").rpartition(".")[0] if key.startswith("hands.") else None
