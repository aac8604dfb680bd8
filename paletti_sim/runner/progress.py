"""Progress on standard error: a live bar on a terminal, and a line now and then in a log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from paletti_sim.scenario.text import printable

_COMPILING = "Compiling the engine. This takes about a minute, and happens"
_EVERY_TIME = "on every run until NUMBA_CACHE_DIR names a writable folder"
_LOG_EVERY_SECONDS = 10


def tell(message: str) -> None:
    """For what the user must hear, whether or not progress is shown."""
    Console(stderr=True).out(printable(message), highlight=False)


@contextmanager
def compiling_notice(*, shown: bool, is_kept: bool = True) -> Iterator[None]:
    console = Console(stderr=True, quiet=not shown, highlight=False)
    console.print(f"{_COMPILING} {'only once' if is_kept else _EVERY_TIME}.", soft_wrap=True)
    with console.status("Compiling"):
        yield


@contextmanager
def game_counter(total: int, *, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields the function to call with each number of games just played."""
    console = Console(stderr=True, quiet=not shown, highlight=False)
    drawing = [BarColumn()] if console.is_interactive else []
    bar = Progress(
        TextColumn("Playing"),
        *drawing,
        TextColumn("{task.completed:,.0f} of {task.total:,.0f} games"),
        TimeRemainingColumn(),
        TextColumn("left"),
        console=console,
        transient=True,
        refresh_per_second=4,
        redirect_stdout=False,
        disable=not console.is_interactive,
    )
    task_id = bar.add_task("", total=total)
    logged_at = bar.get_time()

    def advance(games: int) -> None:
        nonlocal logged_at
        bar.advance(task_id, games)
        if bar.disable and bar.get_time() - logged_at >= _LOG_EVERY_SECONDS:
            logged_at = bar.get_time()
            console.print(bar.make_tasks_table(bar.tasks))

    with bar:
        yield advance
