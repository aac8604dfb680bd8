"""A real Dask scheduler and workers, each a process that listens on loopback alone."""

import json
import os
import subprocess
import sys
import time

from paletti_sim.__main__ import OBJECTS_BETWEEN_COLLECTIONS

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
PATIENCE_SECONDS = 240  # Enough for a worker to compile the engine.
# As `python -m`, but with the few collections that the program itself makes.
RUN_MODULE = f"""
import gc, runpy, sys
gc.set_threshold({OBJECTS_BETWEEN_COLLECTIONS})
runpy.run_module(sys.argv.pop(1), run_name="__main__", alter_sys=True)
"""
# Dask would sample its own stacks a hundred times a second, for a dashboard that is off.
UNPROFILED = {"DASK_DISTRIBUTED__WORKER__PROFILE__ENABLED": "False"}

# Preload scripts, which make a process look like another installation.
WITHOUT_PALETTI = "import sys; sys.modules['paletti_sim'] = None"
OTHER_ENGINE = "from paletti_sim.engine import version; version.MODEL_VERSION = 999"


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


def wait_for_log(process, words):
    wait_until(lambda: words in process.log.read_text() or process.poll() is not None)
    assert process.poll() is None, process.log.read_text()


class DaskProcesses:
    """The scheduler never has paletti-sim, and no process works in the client's folder."""

    def __init__(self, folder):
        self.folder = folder
        self.processes = []

    def start_scheduler(self):
        contact = self.folder / "scheduler.json"
        options = ["--port", "0", "--scheduler-file", contact, "--preload", WITHOUT_PALETTI]
        self.scheduler = self._start("dask_scheduler", *options)
        wait_for_log(self.scheduler, "Scheduler at")
        wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
        self.address = json.loads(contact.read_text())["address"]

    def start_workers(self, count, preload=None):
        options = [self.address, "--no-nanny", "--nthreads", "1"]
        options += ["--preload", preload] if preload else []
        workers = [self._start("dask_worker", *options) for _ in range(count)]
        for worker in workers:
            wait_for_log(worker, "Registered to")
        return workers

    def stop(self):
        for process in self.processes:
            process.kill()
            process.wait()

    def _start(self, program, *options):
        module, log = f"distributed.cli.{program}", self.folder / f"{len(self.processes)}.log"
        with log.open("w") as output:
            process = subprocess.Popen(
                [sys.executable, "-c", RUN_MODULE, module, *options, *LOOPBACK],
                cwd=self.folder,
                env=os.environ | UNPROFILED | {"DASK_TEMPORARY_DIRECTORY": str(self.folder)},
                stdout=output,
                stderr=output,
            )
        process.log = log
        self.processes.append(process)
        return process
