"""What a folder's manifest becomes when the same run is asked for again, with other counts."""

from dataclasses import replace
from pathlib import Path

from paletti_sim.store.disk import write_atomically
from paletti_sim.store.manifest import MANIFEST_FILE, Manifest
from paletti_sim.store.parts import Stored, gaps


def taken_up(held: Manifest, wanted: Manifest) -> Manifest:
    """Return `wanted` with the keys, the columns and the follow-ups that the folder has."""
    follow_ups = tuple(dict.fromkeys((*held.follow_ups, *wanted.follow_ups)))
    return wanted.model_copy(
        update={
            "keys": held.keys | {n: key for n, key in wanted.keys.items() if n not in held.keys},
            "scenarios": wanted.planned
            | {name: held.scenarios.get(name) or wanted.scenarios[name] for name in follow_ups},
            "apart": {name: held.apart[name] for name in held.follow_ups} | wanted.apart,
            "follow_ups": follow_ups,
            "ceilings": {n: c for n, c in held.ceilings.items() if n in held.follow_ups}
            | wanted.ceilings,
            "columns": held.columns,
            "marks_ledger": held.marks_ledger,
        }
    )


def record_as_last(folder: Path, answered: Manifest) -> None:
    """Note in a claimed folder what a command answered, so that `report` answers the same."""
    record = Manifest.read(folder)
    last = None if answered.asked == record.asked else answered.asked
    if last != record.last_asked:
        content = record.model_copy(update={"last_asked": last}).to_bytes()
        write_atomically(folder, folder / MANIFEST_FILE, content)


def to_record(held: Manifest, wanted: Manifest, stored: Stored) -> Manifest:
    """Decide which counts of games the manifest on disk is to have.

    Asking for less lowers none. Asking for more of some games and fewer of others keeps on
    record those already played, but no longer asks for the rest: the new command would not play
    them.
    """
    had = {name: held.batch_of(name).games for name in held.scenarios}
    changes = [wanted.batch_of(name).games - had.get(name, 0) for name in wanted.scenarios]
    if min(changes) >= 0:
        return wanted
    # A run that stops early goes through all its looks again whenever it is resumed.
    if wanted.ceilings and max(changes) > 0:
        return wanted.with_counts({n: max(had.get(n, 0), b.games) for n, b in wanted.apart.items()})
    if wanted.ceilings:
        return held
    # With several batches, a folder's own command can ask for less than is on record, and must
    # still complete it. A precision, though, starts low every time.
    is_on_its_way = wanted.precision_points is not None and wanted.games < held.games
    is_own_command = bool(held.apart) and wanted.command == held.command and not is_on_its_way
    if max(changes) <= 0 and not is_own_command:
        return held

    def kept(name: str) -> int:
        first_gap = next(gaps(stored.get(name, ()), had.get(name, 0)), None)
        played = had.get(name, 0) if first_gap is None else first_gap.start
        return max(wanted.batch_of(name).games, played)

    # Scenarios that are played together stay together, so that they can still be compared.
    counts: dict[object, int] = {}
    for name in wanted.scenarios:
        cohort = (name in wanted.apart, wanted.batch_of(name))
        counts[cohort] = min(counts.get(cohort, kept(name)), kept(name))
    apart = {name: replace(own, games=counts[True, own]) for name, own in wanted.apart.items()}
    games = counts.get((False, wanted.batch), wanted.games)
    return wanted.model_copy(update={"games": games, "apart": apart})
