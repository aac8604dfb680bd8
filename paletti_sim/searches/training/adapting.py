"""Strong players practise a rulebook that is new to them before they judge it.

A plan seats the shipped nets, since it is made before any game. Each such table gets a twin with
the adapted nets, as a later stage, and a scorecard reads the twin. Practice moves a net's play
even under the same rules, by about a margin, so the rulebook's baseline is practised as much.
Where only a handicap is new, only the tables that have it are practised, each by nets of its own.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from operator import attrgetter

from paletti_sim.runner.run import PlayingRun, Run
from paletti_sim.scenario.learned import ADAPTED, all_seated
from paletti_sim.scenario.model import Scenario, Seat
from paletti_sim.scenario.policies import Policy
from paletti_sim.scenario.weights import weights_of
from paletti_sim.scorecard.tables import Entry, Play
from paletti_sim.searches.training.curriculum import is_practised
from paletti_sim.searches.training.lessons import Training, practise
from paletti_sim.searches.training.search import Checkpoint
from paletti_sim.store.identity import digest
from paletti_sim.store.manifest import Batch, Manifest

ADAPTING_GAMES = 15_360
_OF_A_TABLE = {"seats", "rotate", "handicaps", "losers_may_win"}


def adapt(entries: Iterable[Entry], run: Run) -> None:
    """Train each net for each count of players and rulebook, and store the twins' first games.

    A run that only reads needs no nets, and just insists on those games.
    """
    manifest, books, wanted = run.manifest, dict[str, dict[str, Scenario]](), set[str]()
    for entry in (each for each in entries if each.table.play is Play.STRONG):
        # A baseline's nets must not depend on rulebooks that need no practice.
        is_needed = _needs_practice(entry, manifest)
        for name in (table.scenario for table in entry.sides[: None if is_needed else 1]):
            scenario = manifest.scenarios[name]
            books.setdefault(_book_of(scenario), {})[name] = scenario
            wanted.update([name] * is_needed)
    if not isinstance(run, PlayingRun):
        for name in wanted:
            run.require([_twin(name)], _first_batch(name, manifest).games)
        return
    lessons = {
        (book, net): run.step_name("adapted", own, net)
        for book, own in books.items()
        if wanted & own.keys()
        for net in _nets_of(next(iter(own.values())))
    }
    done = set(run.stored.ledger.names())
    left = (books[book].values() for (book, _), step in lessons.items() if step not in done)
    adapted: dict[str, dict[str, str]] = {}
    with run.counting(sum(map(_games_at, left)), "Practising the rules"):
        for (book, net), step in lessons.items():
            work = partial(_practise, [*books[book].values()], net, run)
            adapted.setdefault(book, {})[net] = run.step(step, Checkpoint, work).unpacked(step).id
    for book, nets in adapted.items():
        for name, scenario in (each for each in books[book].items() if each[0] in wanted):
            # A table that an earlier rulebook shares keeps the nets that it got then.
            held = manifest.scenarios.get(_twin(name))
            twin = {_twin(name): held or _with_adapted(scenario, nets)}
            run.follow_up(twin, _first_batch(name, manifest), manifest.ceilings.get(name, 0))


def as_adapted(entry: Entry, manifest: Manifest) -> Entry:
    twins = [t.model_copy(update={"scenario": _twin(t.scenario)}) for t in entry.sides]
    is_stored = all(table.scenario in manifest.scenarios for table in twins)
    if not (is_stored and _needs_practice(entry, manifest)):
        return entry
    return Entry(twins[-1], entry.printed and twins[0], entry.case)


def _book_of(table: Scenario) -> str:
    """Tables of one book share their nets, which practise at each of them in turn."""
    shared = None if _has_only_new_handicaps(table) else _OF_A_TABLE
    return digest(table.model_dump(mode="json", exclude=shared))


def _has_only_new_handicaps(table: Scenario) -> bool:
    plain = table.model_copy(update={"seats": (Seat(),) * table.players})
    return is_practised(plain) and not is_practised(table)


def _games_at(tables: Iterable[Scenario]) -> int:
    """A family's table gets half of the games, as it does where the adults' has the other half."""
    return ADAPTING_GAMES // (2 if all(map(_has_only_new_handicaps, tables)) else 1)


def _needs_practice(entry: Entry, manifest: Manifest) -> bool:
    return not all(is_practised(manifest.scenarios[table.scenario]) for table in entry.sides)


def _first_batch(name: str, manifest: Manifest) -> Batch:
    """Under a ceiling, another question may have added to the games of the planned table."""
    batch = manifest.batch_of(name)
    held = manifest.apart.get(_twin(name), batch)
    return min(batch, held, key=attrgetter("games")) if name in manifest.ceilings else batch


def _twin(name: str) -> str:
    return f"{name}, adapted"


def _nets_of(table: Scenario) -> list[str]:
    return sorted(name for name in table.seated_policies if table.policies[name].weights)


def _with_adapted(table: Scenario, weights: Mapping[str, str]) -> Scenario:
    def renamed(name: str) -> str:
        return name + ADAPTED * (name in weights)

    policies = {
        renamed(net): table.policies[net].model_copy(update={"weights": own})
        for net, own in weights.items()
    }
    seats = tuple(seat.model_copy(update={"policy": renamed(seat.policy)}) for seat in table.seats)
    worlds = table.worlds and table.worlds.model_copy(
        update={"strong": tuple(map(renamed, table.worlds.strong))}
    )
    changes = {"seats": seats, "policies": table.policies | policies, "worlds": worlds}
    return table.model_copy(update=changes)


def _practise(tables: Sequence[Scenario], net: str, run: Run) -> Checkpoint:
    """A net practises under our best guesses, as the shipped ones did."""
    start = tables[0].policies[net].weights
    first, *others = (
        all_seated(table.model_copy(update={"worlds": None}), net, Policy(weights=start))
        for table in tables
    )
    games = _games_at(tables)
    spec = Training(first, games, start, None, False, "", tuple(others))
    return Checkpoint.of(practise(spec, range(games), [weights_of(start)], run))
