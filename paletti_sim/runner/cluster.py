"""Plays chunks on the workers of a Dask cluster. Only this module needs the `cluster` extra."""

import asyncio
import logging
import pickle
import re
import time
from collections import deque
from collections.abc import Awaitable, Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from itertools import islice
from typing import Any
from uuid import uuid4

import numpy as np
from distributed import Client, KilledWorker, Security
from distributed.comm.core import connect
from rich.console import Console

from paletti_sim.engine.outcome import OUTCOME, WEIGHTED_OUTCOME
from paletti_sim.runner import remote
from paletti_sim.runner.workers import Chunk
from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.model import Scenario
from paletti_sim.scenario.weights import weights_of
from paletti_sim.store.columns import Rows

CONNECT_SECONDS = 4
# A scheduler that answers nothing for this long is taken to be lost.
SILENCE_SECONDS = 60
CLOSE_SECONDS = 0.3
COUNT_EVERY_SECONDS = 0.5
# Loading a compiled engine takes less, so a longer wait for the first rows is worth explaining.
SLOW_START_SECONDS = 8
# An adaptive cluster grows by the work that waits, so more is sent than its threads need. At about
# 60 kB of rows each, this bounds the client's memory whatever the cluster's size.
CHUNKS_IN_FLIGHT = 1_024
# Chunks that are sent and fetched together: one for each thread, within these limits.
BATCH_SIZES = (16, 128)

_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[0-9a-f:.]+\]):(\d{1,5})", re.ASCII)
_DASK_LOGGERS = ("distributed", "distributed.client")
_GO_ON = "A results folder keeps its games, and the same command goes on from them."


class ClusterError(OSError):
    """The cluster failed during a run."""


@contextmanager
def open_cluster(address: str, *, progress: bool) -> Iterator["Cluster"]:
    """Refuses a scheduler that cannot be reached, or that has a worker unfit to play."""
    with _dask_silenced():
        client, mismatch = _connect(address)
        try:
            cluster = Cluster(client, address, mismatch, progress=progress)
            cluster.check_workers()
            yield cluster
        finally:
            # The scheduler drops a client's tasks when it goes, with or without a goodbye.
            with suppress(OSError):
                client.close(timeout=CLOSE_SECONDS)


class Cluster:
    def __init__(self, client: Client, address: str, mismatch: str, *, progress: bool) -> None:
        self._client, self._mismatch = client, mismatch
        tornado_loop: Any = client.loop
        self._loop: asyncio.AbstractEventLoop = tornado_loop.asyncio_loop
        # The loop is this client's alone. An abandoned fetch would leave tracebacks in the log.
        self._loop.set_exception_handler(lambda _loop, _context: None)
        self._address = address
        self._console = Console(stderr=True, quiet=not progress, highlight=False, soft_wrap=True)
        self._threads: int | None = None
        self._counted_at = 0.0
        self._rows_due_at = float("inf")
        self._has_played = False
        self._weights: dict[str, Any] = {}

    def check_workers(self) -> None:
        """Refuse a worker with another engine. Those that join later are checked by each task."""
        question = remote.packed(remote.engine_version)
        with self._failures_explained():
            asking = self._start(self._client.run, pickle.loads, question, on_error="return")
            # One that is slow to answer may be dying, which is no reason to refuse the others.
            answers = asking.result() if wait([asking], CONNECT_SECONDS).done else {}
            asking.cancel()
        for worker, answer in sorted(answers.items()):
            if answer != remote.engine_version() and not isinstance(answer, OSError):
                raise BadInputError(_unfit(f"The worker at {worker}", answer))

    def prepare(self) -> None:
        if not self._has_played:
            list(self.play([Chunk(Scenario(), seed=0, first=0, count=0)]))

    def play(self, chunks: Iterable[Chunk]) -> Generator[Rows, None, None]:
        """Play chunks in batches, as round trips would limit the speed."""
        remaining = iter(chunks)
        in_flight: deque[tuple[list[Any], Future[Any], list[Chunk]]] = deque()
        try:
            while True:
                with self._failures_explained():
                    size = self._batch_size()
                room = CHUNKS_IN_FLIGHT - sum(len(tasks) for tasks, *_ in in_flight)
                while room >= size and (batch := list(islice(remaining, size))):
                    in_flight.append((*self._send(batch), batch))
                    room -= size
                if not in_flight:
                    return
                if wait([in_flight[0][1]], COUNT_EVERY_SECONDS).done:
                    yield from self._receive(*in_flight.popleft()[1:])
                else:
                    self._explain_slow_start()
        finally:
            for tasks, fetching, _ in in_flight:
                fetching.cancel()
                for task in tasks:
                    task.release()

    def _send(self, batch: list[Chunk]) -> tuple[list[Any], Future[Any]]:
        nets = dict.fromkeys(net for chunk in batch for net in chunk.scenario.nets)
        calls = [remote.task(chunk, len(nets)) for chunk in batch]
        keys = [f"paletti-{uuid4().hex}" for _ in calls]
        with self._failures_explained():
            files = [self._sent_once(net) for net in nets]
            # By default Dask mixes batches that are sent close together, and none finishes early.
            tasks = self._client.map(
                pickle.loads, calls, key=keys, fifo_timeout="0 ms", buffers=files
            )
            return tasks, self._start(self._client.gather, tasks)

    def _sent_once(self, net: str) -> Any:
        """A task that gives the file of these weights. Scattered data would die with its worker."""
        if net not in self._weights:
            content = weights_of(net).content
            self._weights[net] = self._client.submit(bytes, content, key=f"weights-{uuid4().hex}")
        return self._weights[net]

    def _receive(self, fetching: Future[Any], batch: list[Chunk]) -> list[Rows]:
        with self._failures_explained():
            results = fetching.result()
        self._has_played = True
        return [
            np.frombuffer(rows, WEIGHTED_OUTCOME if chunk.weighted else OUTCOME)
            for rows, chunk in zip(results, batch, strict=True)
        ]

    def _start(self, call: Callable[..., Awaitable[Any]], *args: Any, **kwargs: Any) -> Future[Any]:
        """Runs a call on Dask's own thread, which leaves this one free to watch the cluster."""

        async def calling() -> Any:
            return await call(*args, **kwargs)

        return asyncio.run_coroutine_threadsafe(calling(), self._loop)

    def _batch_size(self) -> int:
        if time.monotonic() - self._counted_at >= COUNT_EVERY_SECONDS:
            self._count_threads()
        return min(max(self._threads or 0, BATCH_SIZES[0]), BATCH_SIZES[1])

    def _count_threads(self) -> None:
        if self._client.status != "running":
            raise ConnectionError
        by_worker = self._start(self._client.nthreads).result(SILENCE_SECONDS)
        before, self._threads = self._threads, sum(by_worker.values())
        self._counted_at = time.monotonic()
        if not self._threads and before != 0:
            self._console.print(f"Waiting for workers to join {self._address}.", markup=False)
        if self._threads and not before:
            self._rows_due_at = self._counted_at + SLOW_START_SECONDS

    def _explain_slow_start(self) -> None:
        if self._threads and not self._has_played and time.monotonic() > self._rows_due_at:
            self._rows_due_at = float("inf")
            self._console.print(
                "Waiting for the first games. A new worker compiles the engine, "
                "which takes under a minute, and happens only once."
            )

    @contextmanager
    def _failures_explained(self) -> Iterator[None]:
        try:
            yield
        except (remote.OtherEngineError, ImportError) as error:
            raise ClusterError(f"{_unfit('A worker', error)} {_GO_ON}") from error
        except BadInputError:
            raise  # A plugin failed, and the worker has said where.
        except KilledWorker as error:
            raise ClusterError(
                f"Several workers died while playing the same games: see their logs. {_GO_ON}"
            ) from error
        except Exception as error:
            # Dask has no one error for a client that has lost its scheduler.
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                cause = f"Lost the Dask scheduler at {self._address}."
            else:
                cause = f"A worker failed with {error!r}."
            raise ClusterError(f"{cause} {self._mismatch}{_GO_ON}") from error


def _unfit(worker: str, answer: object) -> str:
    if isinstance(answer, str | remote.OtherEngineError):
        fault = f"has another engine version: {answer}"
    else:
        fault = f"cannot load paletti-sim ({answer})"
    return f"{worker} {fault}. Install {remote.engine_version()} on every worker, and restart them."


def _connect(address: str) -> tuple[Client, str]:
    """Connect, and word any difference of versions, to explain whatever fails later."""
    match = _ADDRESS.fullmatch(address.lower())
    if not match or not 0 < int(match[1]) < 2**16:
        raise BadInputError(
            f"'{address}' is not a scheduler's address. Write it as tcp://HOST:PORT, "
            "as `dask scheduler` prints it."
        )
    # A thread of its own, as a notebook's has an event loop already.
    greeter, mismatch = ThreadPoolExecutor(1), ""
    try:
        mismatch = greeter.submit(asyncio.run, _shake_hands(match[0])).result()
        client = Client(match[0], timeout=CONNECT_SECONDS, set_as_default=False, name="paletti")
        return client, mismatch
    # Whatever else is listening there can make Dask's handshake fail in any way.
    except Exception as error:
        if mismatch:
            raise BadInputError(
                f"Cannot use the scheduler at {address}. {mismatch}".strip()
            ) from error
        cause = str(error) or f"no answer from Dask within {CONNECT_SECONDS} seconds"
        raise BadInputError(
            f"Cannot reach a Dask scheduler at {address} ({cause}). Check that `dask scheduler` "
            "is running there, and that the port is not its dashboard's."
        ) from error
    finally:
        greeter.shutdown(wait=False)


async def _shake_hands(address: str) -> str:
    """A Client would wait for ever on a port that accepts and stays silent, as a dashboard does."""
    async with asyncio.timeout(CONNECT_SECONDS):
        connection = await connect(address, **Security().get_connection_args("client"))
        await connection.write({"op": "versions", "reply": True})
        theirs = (await connection.read()).get("packages", {}).get("distributed")
        await connection.close()
    if theirs in (None, ours := version("distributed")):
        return ""
    return (
        f"The scheduler has Dask {theirs}, and this machine {ours}: install one version on both. "
    )


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Silence the tracebacks that Dask logs for the failures that are explained here."""
    with ExitStack() as stack:
        for logger in map(logging.getLogger, _DASK_LOGGERS):
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        yield
