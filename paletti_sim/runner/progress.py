"""Progress on standard error: live on a terminal or in a notebook, and now and then in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Protocol

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, Task, TextColumn
from rich.text import Text

from paletti_sim.scenario.text import printable

_EVERY_TIME = "on every run until NUMBA_CACHE_DIR names a writable folder"
_LOG_EVERY_SECONDS = 10
_NOTEBOOK_EVERY_SECONDS, _NOTEBOOK_WIDTH = 0.5, 90
_DEAR_SECONDS = 30
_UNITS = ((86_400, "days"), (3_600, "hours"), (60, "minutes"), (1, "seconds"))
# When a line was last logged. All bars share it, or a run of short stages would stay silent.
_log: dict[str, float] = {}


def tell(message: str) -> None:
    """Print what the user must hear, whether or not progress is shown."""
    _console().out(printable(message), highlight=False)


def _console(*, shown: bool = True) -> Console:
    # Rich's own output for notebooks needs ipywidgets, and leaves a block for every line.
    return Console(stderr=True, quiet=not shown, highlight=False, force_jupyter=False)


@contextmanager
def compiling_notice(*, shown: bool, is_kept: bool = True, part: str = "") -> Iterator[None]:
    """Tell of the wait for the engine, or for a smaller `part` that only some runs need."""
    console, wait = _console(shown=shown), "under half a minute" if part else "about a minute"
    start = f"Compiling {part or 'the engine'}. This takes {wait}, and happens"
    console.print(f"{start} {'only once' if is_kept else _EVERY_TIME}.", soft_wrap=True)
    with console.status("Compiling"):
        yield


def tell_cost(games: int, seconds: float) -> None:
    """Say what games in which a seat looks ahead will cost, if they will take long."""
    if seconds < _DEAR_SECONDS:
        return
    size, unit = next(each for each in _UNITS if seconds >= 2 * each[0])
    rough = float(f"{seconds / size:.2g}")
    tell(
        f"Looking ahead is dear: {games:,} games will take roughly {round(rough):,} {unit} on one "
        "core. Fewer games or playouts take less, and Ctrl-C keeps what is played."
    )


class _TimeLeft(ProgressColumn):
    def __init__(self, later: float) -> None:
        super().__init__()
        self._later = later

    def render(self, task: Task) -> Text:
        if not task.speed:
            return Text("")
        now = max(task.remaining or 0, 0)
        least, most = (timedelta(seconds=round(n / task.speed)) for n in (now, now + self._later))
        return Text(f"{least}{f' to {most}' * (most > least)} left")


class Advance(Protocol):
    def __call__(self, games: int, work_each: float = 1) -> None: ...


@contextmanager
def game_counter(
    total: int, *, shown: bool, label: str = "Playing", work: float | None = None, later: float = 0
) -> Iterator[Advance]:
    """Yields the function to call with each number of games just played.

    Where games differ in cost, the bar and the time left follow their `work`, in any unit. `later`
    is the most that may follow, in that unit, and makes the time left a range.
    """
    console = _console(shown=shown)
    in_notebook = shown and Console().is_jupyter
    is_live = console.is_interactive and not in_notebook
    drawing = [BarColumn()] if is_live else []
    bar = Progress(
        TextColumn("{task.description}", markup=False),
        *drawing,
        TextColumn(f"{{task.fields[games]:,}} of {total:,} games"),
        time_left := _TimeLeft(later),
        console=console,
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not is_live,
    )
    task_id = bar.add_task(label, total=work or total, games=0)
    played = 0
    _log.setdefault("at", bar.get_time())
    pause = _NOTEBOOK_EVERY_SECONDS if in_notebook else _LOG_EVERY_SECONDS

    def rewrite(line: str) -> None:
        """Replace the last line of a notebook cell, which understands only a carriage return."""
        print(f"\r{line:<{_NOTEBOOK_WIDTH}}", end="", file=sys.stderr, flush=True)

    def advance(games: int, work_each: float = 1) -> None:
        nonlocal played
        played += games
        bar.update(task_id, advance=games * work_each, games=played)
        if bar.disable and bar.get_time() - _log["at"] >= pause and bar.tasks[0].speed:
            _log["at"] = bar.get_time()
            if in_notebook:
                rewrite(f"{label} {played:,} of {total:,} games {time_left.render(bar.tasks[0])}")
            else:
                console.print(bar.make_tasks_table(bar.tasks))

    with bar:
        yield advance
    if in_notebook:
        rewrite("")
