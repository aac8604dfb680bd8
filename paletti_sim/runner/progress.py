"""Progress on standard error: live on a terminal or in a notebook, and now and then in a log."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Protocol

from rich.console import Console
from rich.progress import BarColumn, Progress, ProgressColumn, SpinnerColumn, Task, TextColumn
from rich.table import Column
from rich.text import Text

from paletti_sim.scenario.text import printable

_EVERY_TIME = "on every run until NUMBA_CACHE_DIR names a writable folder"
_LOG_EVERY_SECONDS = 10
_NOTEBOOK_EVERY_SECONDS, _NOTEBOOK_WIDTH = 0.5, 90
_DEAR_SECONDS = 30
_UNITS = ((86_400, "days"), (3_600, "hours"), (60, "minutes"), (1, "seconds"))
# When a line was last logged. All bars share it, or a run of short stages would stay silent.
_log: dict[str, float] = {}
# The displays that are under way. A terminal shows only the last.
_displays: list[Progress] = []


def tell(message: str) -> None:
    """Print what the user must hear, whether or not progress is shown."""
    (_displays[-1].console if _displays else _console()).out(printable(message), highlight=False)


def _console(*, shown: bool = True) -> Console:
    # Rich's own output for notebooks needs ipywidgets, and leaves a block for every line.
    return Console(stderr=True, quiet=not shown, highlight=False, force_jupyter=False)


@contextmanager
def compiling_notice(*, shown: bool, is_kept: bool = True, part: str = "") -> Iterator[None]:
    """Tell of the wait for the engine, or for a smaller `part` that only some runs need."""
    wait = "a few seconds" if part else "up to half a minute"
    start = f"Compiling {part or 'the engine'}. This takes {wait}, and happens"
    if shown:
        tell(f"{start} {'only once' if is_kept else _EVERY_TIME}.")
    with spinner("Compiling", shown=shown):
        yield


@contextmanager
def spinner(label: str, *, shown: bool) -> Iterator[None]:
    """Show a terminal that work goes on, whenever no bar does."""
    display = _display(SpinnerColumn("line"), label, shown=shown)
    display.add_task(label)
    with _in_front(display):
        yield


def _display(*columns: str | ProgressColumn, shown: bool) -> Progress:
    return Progress(
        *columns,
        console=_console(shown=shown),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not (shown and _is_terminal()),
    )


def _is_terminal() -> bool:
    return _console().is_interactive and not Console().is_jupyter


@contextmanager
def _in_front(display: Progress) -> Iterator[None]:
    if display.disable:
        yield
        return
    for behind in _displays[-1:]:
        behind.stop()
    _displays.append(display)
    try:
        with display:
            yield
    finally:
        _displays.remove(display)
        for behind in _displays[-1:]:
            behind.start()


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
    def __init__(self, later: tuple[float, float]) -> None:
        super().__init__(Column(no_wrap=True))
        self._later = later

    def render(self, task: Task) -> Text:
        if not task.speed:
            return Text("")
        now = max(task.remaining or 0, 0)
        seconds = (round((now + each) / task.speed) for each in self._later)
        likely, most = (str(timedelta(seconds=n)).removeprefix("0:") for n in seconds)
        about, ceiling = "about " * any(self._later), f" (up to {most})" * (most != likely)
        return Text(f"{about}{likely} left{ceiling}")


class Advance(Protocol):
    def __call__(self, games: int, work_each: float = 1) -> None: ...


@contextmanager
def game_counter(
    total: int,
    *,
    shown: bool,
    label: str = "Playing",
    work: float | None = None,
    later: tuple[float, float] = (0, 0),
) -> Iterator[Advance]:
    """Yields the function to call with each number of games just played.

    The bar and the time left follow their `work`, in any unit. If that is not given, the rest are
    taken to cost what the first did. `later` is the work that is likely to follow, and the most.
    """
    in_notebook = shown and Console().is_jupyter
    bar = _display(
        TextColumn("{task.description}", markup=False),
        *[BarColumn()] * _is_terminal(),
        TextColumn(f"{{task.fields[games]:,}} of {total:,} games"),
        time_left := _TimeLeft(later),
        shown=shown,
    )
    bar.add_task(label, total=work or total, games=0)
    (task,), played = bar.tasks, 0
    _log.setdefault("at", bar.get_time())
    pause = _NOTEBOOK_EVERY_SECONDS if in_notebook else _LOG_EVERY_SECONDS

    def rewrite(line: str) -> None:
        """Replace the last line of a notebook cell, which understands only a carriage return."""
        print(f"\r{line:<{_NOTEBOOK_WIDTH}}", end="", file=sys.stderr, flush=True)

    def advance(games: int, work_each: float = 1) -> None:
        nonlocal played
        played += games
        bar.update(task.id, advance=games * work_each, games=played)
        # Not through `update`, which would forget the speed.
        task.total = work or task.completed * total / max(played, 1)
        if bar.disable and bar.get_time() - _log["at"] >= pause and task.speed:
            _log["at"] = bar.get_time()
            if in_notebook:
                rewrite(f"{label} {played:,} of {total:,} games {time_left.render(task)}")
            else:
                bar.console.print(bar.make_tasks_table(bar.tasks))

    with _in_front(bar):
        yield advance
    if in_notebook:
        rewrite("")
