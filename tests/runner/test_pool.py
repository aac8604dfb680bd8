import threading
from itertools import count

import pytest

from paletti_sim.runner.workers import TASKS_PER_THREAD, map_in_order


def test_results_keep_their_order_when_a_later_task_ends_first():
    second_is_done = threading.Event()

    def work(task):
        if task == 0:
            assert second_is_done.wait(timeout=60)
        second_is_done.set()
        return task

    assert list(map_in_order(work, range(50), threads=2)) == [*range(50)]


def test_only_a_bounded_number_of_tasks_is_taken_ahead():
    tasks = count()
    results = map_in_order(str, tasks, threads=3)
    assert next(results) == "0"
    results.close()
    assert next(tasks) <= 3 * TASKS_PER_THREAD


def test_a_failure_reaches_the_caller_and_leaves_no_thread_behind():
    before = set(threading.enumerate())
    with pytest.raises(ZeroDivisionError):
        list(map_in_order(lambda task: 1 / (task - 5), count(), threads=2))
    assert set(threading.enumerate()) <= before
