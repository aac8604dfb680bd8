"""The caveat on every result: what is assumed, and what was fitted to how many logged games."""

from collections.abc import Collection, Iterable

from paletti_sim.report.plain_words import name_of
from paletti_sim.report.wording import counted, listed, quoted
from paletti_sim.scenario.calibration import Calibration
from paletti_sim.scenario.catalogue import decides_nothing, differences
from paletti_sim.scenario.fitted import fitted_keys
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.pieces import PIECE_SET, Pieces
from paletti_sim.store.manifest import Manifest

_MOST_NAMED = 4
_SIMULATED = "These games are simulated."
_CAVEAT = "With other guesses an answer could change, however many games stand behind it."
_CAVEAT_IN_WORLDS = "The worlds try other guesses, but only those that we find plausible."
EARLY_NETS = (
    "The learned players here are version 0.2's, which could hold floors back, against the rules."
)
EARLY_LOSERS = "These games are version 0.3's, in which a player who lost by a rule could win."


def notice(scenarios: Iterable[Scenario]) -> str:
    """Word the caveat. A log is credited only with values that it gave, and that games use."""
    played = [(scenario, _fitted_in_play(scenario)) for scenario in scenarios]
    # For each log, its keys and whether it hardly narrowed each.
    keys_by_log: dict[str, dict[str, bool]] = {}
    for scenario, keys in played:
        if keys and (fit := scenario.calibration):
            keys_by_log.setdefault(_log(fit), {}).update({k: k in fit.uninformed for k in keys})
    pieces = _pieces([scenario for scenario, _ in played])
    measured = [*dict.fromkeys(name_of(k) for each, _ in played for k in each.measured_ranges)]
    what = counted(len(measured), "setting") if measured[_MOST_NAMED:] else listed(measured)
    opening = _SIMULATED + f" Measured on your copy: {what}." * bool(measured)
    last = _CAVEAT_IN_WORLDS if all(scenario.worlds for scenario, _ in played) else _CAVEAT
    if not keys_by_log:
        hands = "How steady people's hands are is our guess"
        return f"{opening} {hands}, and {pieces}. {last}"

    fitted = [key for keys in keys_by_log.values() for key in keys]
    sentences = [_credit(log, keys) for log, keys in keys_by_log.items()]
    if any(keys and each.calibration and not each.calibration.reproduced for each, keys in played):
        sentences.append("Warning: the model could not reproduce that log, so distrust the fit.")
    others = [s for s, keys in played if any(_is_in_play(k, s) and k not in keys for k in fitted)]
    if not all(any(_is_unfitted_twin(other, each) for each, _ in played) for other in others):
        sentences.append("Some scenarios here use other values than the fitted ones.")
    elif others:
        sentences.append("Games without the fit are played for comparison.")
    seated = dict.fromkeys(seat.hands for scenario, _ in played for seat in scenario.seats)
    if assumed := [quoted(name) for name in seated if name not in map(_hands_of, fitted)]:
        sentences.append(f"The {listed(assumed)} hands are not fitted.")
    rest = f"Nothing else in these games is fitted, and {pieces}."
    return " ".join([opening, *sentences, rest, last])


def caveat(scenarios: Collection[Scenario]) -> str:
    """Give the notice in a few words."""
    is_fitted = any(_fitted_in_play(scenario) for scenario in scenarios)
    return (
        f"Simulated games, with {'partly fitted' if is_fitted else 'assumed'} hands"
        + " and a measured copy" * any(each.measured for each in scenarios)
    )


def _pieces(scenarios: Collection[Scenario]) -> str:
    usual = Pieces().model_dump()
    given = {
        key
        for s in scenarios
        for key, value in s.pieces.model_dump().items()
        if value != usual[key] and key not in PIECE_SET
        if f"pieces.{key}" not in s.measured_ranges
    }
    if not given:
        is_measured = any(k.startswith("pieces.") for s in scenarios for k in s.measured_ranges)
        return "all else of the pieces is guessed" if is_measured else "the pieces are not measured"
    return (
        f"the pieces are your own in {counted(len(given), 'setting')}, and otherwise our defaults"
    )


def _credit(log: str, is_loose: dict[str, bool]) -> str:
    credit = f"Fitted to {log}: {_named(is_loose)}."
    loose = [key for key in is_loose if is_loose[key]]
    if not loose:
        return credit
    firm = [key for key in is_loose if key not in loose]
    which = min(_named(loose), f"any but {_named(firm)}", key=len) if firm else "what was fitted"
    return f"{credit} The log hardly narrowed {which}."


def _is_unfitted_twin(scenario: Scenario, fitted: Scenario) -> bool:
    """The same table with none of the fit, such as `calibrate` stores beside each fitted one."""
    if scenario.calibration or not fitted.calibration or scenario.seats != fitted.seats:
        return False
    return differences(scenario, fitted).keys() <= fitted.calibration.intervals.keys()


def _named(keys: Iterable[str]) -> str:
    names = ("the pace of play" if key.startswith("timing.") else name_of(key) for key in keys)
    return listed(list(dict.fromkeys(names)))


def _log(fit: Calibration) -> str:
    if fit.simulated:
        return f"{counted(fit.games, 'game')} of a simulated log, not real games"
    return f"a log of {counted(fit.games, 'real game')}"


def _fitted_in_play(scenario: Scenario) -> list[str]:
    return [key for key in fitted_keys(scenario) if _is_in_play(key, scenario)]


def _is_in_play(key: str, scenario: Scenario) -> bool:
    is_seated = _hands_of(key) in (None, *(seat.hands for seat in scenario.seats))
    return is_seated and not decides_nothing(key, scenario.effort.hand_model)


def _hands_of(key: str) -> str | None:
    return key.removeprefix("hands.").rpartition(".")[0] if key.startswith("hands.") else None


def folder_notice(manifest: Manifest) -> str:
    """Word the caveat of a whole folder, and name the columns that it is too old to have."""
    text = notice(manifest.scenarios.values())
    if manifest.has_early_nets:
        text = f"{EARLY_NETS} {text}"
    if manifest.has_early_losers:
        text = f"{EARLY_LOSERS} {text}"
    if missing := manifest.missing_columns:
        text += f" The games were stored without {listed(missing)}, so what needs that is left out."
    return text
