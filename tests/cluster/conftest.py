import signal
import subprocess
import sys
from functools import partial

import pytest

from tests.cluster.dask_processes import DaskProcesses


@pytest.fixture
def dask(tmp_path_factory):
    """A scheduler with no workers yet."""
    processes = DaskProcesses(tmp_path_factory.mktemp("dask"))
    try:
        processes.start_scheduler()
        yield processes
    finally:
        processes.stop()


@pytest.fixture
def start_paletti(tmp_path):
    """Starts a command line as a process in an empty folder."""
    started = []

    def start(line, python_options=()):
        """A shell starts background jobs with SIGINT ignored, which a child would inherit."""
        command = [sys.executable, *python_options, "-m", "paletti_sim", *line.split()]
        with (tmp_path / "stderr").open("w") as errors:
            process = subprocess.Popen(
                command,
                cwd=tmp_path,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
            )
        process.errors = (tmp_path / "stderr").read_text
        started.append(process)
        return process

    yield start
    for process in started:
        process.kill()
        process.wait()
