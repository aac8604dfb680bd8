"""What a cluster's workers run, and how it is packed for them.

Dask's scheduler unpickles every task. A call is therefore sent as bytes for `pickle.loads`, so
the scheduler needs no paletti-sim, and a worker that lacks it fails with a plain ImportError.
Other releases call `engine_version` and `play` by name: keep both, with their arguments.
"""

import pickle
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import cache
from threading import Thread
from typing import TYPE_CHECKING

from paletti_sim import __version__
from paletti_sim.engine import version
from paletti_sim.scenario.errors import BadInputError

if TYPE_CHECKING:
    from paletti_sim.runner.workers import Chunk
    from paletti_sim.store.columns import Rows

# A chunk takes well under a second.
PLUGIN_SECONDS = 30
# After this long a worker stops waiting for another one's compile, and starts its own.
COMPILE_WAIT_SECONDS = 300


class OtherEngineError(Exception):
    """A worker refused a chunk. The argument is that worker's version."""


def packed(function: Callable[..., object], *arguments: object) -> bytes:
    """Bytes that `pickle.loads` turns into the result of the call.

    Each `PickleBuffer` is left out, for the `buffers` of `pickle.loads` to fill in.
    """

    class Call:
        def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
            return function, arguments

    return pickle.dumps(Call(), protocol=5, buffer_callback=lambda _buffer: False)


def engine_version() -> str:
    return f"paletti-sim {__version__} with model version {version.MODEL_VERSION}"


def task(chunk: "Chunk", files: int) -> bytes:
    """The call that plays a chunk, given that many files of weights as its `buffers`."""
    content = pickle.dumps(chunk)
    if chunk.scenario.functions:
        from paletti_sim.plugins.loading import loaded

        content = packed(_with_plugin, chunk, loaded(chunk.scenario.plugin).file)
    places = [pickle.PickleBuffer(b"") for _ in range(files)]
    return packed(play, engine_version(), (content, places))


def play(wanted_version: str, parcel: tuple[bytes, list[bytes]]) -> bytes:
    """The chunk's rows. It is unpickled only once this worker is known to understand it."""
    if engine_version() != wanted_version:
        raise OtherEngineError(engine_version())
    # Imported late: asking for the version must not hold up the worker's event loop.
    from paletti_sim.runner.workers import play_chunk
    from paletti_sim.scenario.weights import unpack

    _compile_once()
    pickled_chunk, files = parcel
    for content in files:
        unpack(bytes(content), "A file of weights that was sent to a worker")
    chunk = pickle.loads(pickled_chunk)
    return (_play_watched if chunk.scenario.functions else play_chunk)(chunk).tobytes()


def _play_watched(chunk: "Chunk") -> "Rows":
    """Play on a thread that can be abandoned, as nothing can stop a plugin's compiled code."""
    from paletti_sim.plugins.loading import loaded
    from paletti_sim.runner.workers import play_chunk

    play_chunk(replace(chunk, count=0))  # Compiling is not the plugin's time.
    rows: Future[Rows] = Future()

    def work() -> None:
        try:
            rows.set_result(play_chunk(chunk))
        except Exception as error:
            rows.set_exception(error)

    Thread(target=work, daemon=True).start()
    if not wait([rows], PLUGIN_SECONDS).done:
        file, names = loaded(chunk.scenario.plugin).file, "' or '".join(chunk.scenario.functions)
        raise BadInputError(
            f"{file}: '{names}' did not return within {PLUGIN_SECONDS} seconds. Look for a loop "
            "without an end. It still runs on the workers: to free them, restart them, as "
            "distributed.Client(ADDRESS).restart() does."
        )
    return rows.result()


def _with_plugin(chunk: "Chunk", file: str) -> "Chunk":
    from paletti_sim.plugins.loading import load

    load(chunk.scenario.plugin, file)
    return chunk


@cache
def _compile_once() -> None:
    """Let one of the workers that share a cache compile, while the others wait to load it.

    This runs in a task's thread, so the worker goes on sending its heartbeats.
    """
    from filelock import FileLock

    from paletti_sim.engine import batch
    from paletti_sim.engine.machine.keeping import cache_folder

    folder = cache_folder()
    if folder is None or batch.is_compiled():
        return
    lock = FileLock(folder / "compiling.lock", timeout=COMPILE_WAIT_SECONDS, fallback_to_soft=False)
    # Some network file systems have no locks. The first chunk then does the compiling.
    with suppress(OSError, NotImplementedError), lock:
        if not batch.is_compiled():
            batch.compile_engine()
