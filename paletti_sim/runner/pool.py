"""Work on a thread pool, with results in order and a bounded amount in flight."""

import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")

# Enough queued for each thread that none goes idle while the caller stores a result.
TASKS_PER_THREAD = 4


def usable_cores() -> int:
    """Count the cores that this process may use, which a batch system or a container can limit."""
    # Late, as a refused run has no use for it. Joblib's own count is 1 wherever it cannot start
    # processes, and it warns of that, but threads need none.
    with warnings.catch_warnings(action="ignore"):
        from joblib.externals.loky import cpu_count

    return int(cpu_count())


def map_in_order(
    work: Callable[[Task], Result], tasks: Iterable[Task], threads: int
) -> Generator[Result, None, None]:
    """Map on threads. When it fails or is closed, it waits only for the tasks already running."""
    pool = ThreadPoolExecutor(threads, thread_name_prefix="paletti")
    in_flight: deque[Future[Result]] = deque()
    try:
        for task in tasks:
            in_flight.append(pool.submit(work, task))
            if len(in_flight) >= threads * TASKS_PER_THREAD:
                yield in_flight.popleft().result()
        while in_flight:
            yield in_flight.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
