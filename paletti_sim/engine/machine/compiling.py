"""How the engine is compiled, and where the machine code is kept between runs."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from llvmlite import binding
from numba.core import config, types
from numba.core.codegen import CPUCodeLibrary, get_host_cpu_features
from numba.core.compiler_lock import global_compiler_lock

from paletti_sim.engine.machine.upkeep import forgive_damage, prune_beside, stamp_by_content

Function = TypeVar("Function", bound=Callable[..., Any])

PACKAGE = Path(__file__).parents[2]
# The scenario modules whose fields and constants end up in machine code.
COMPILED_IN = (
    "custom_rules", "effort", "features", "handicaps", "hands", "layout", "net_shape", "outlines",
    "pieces", "policies", "rules", "spots", "timing",
)  # fmt: skip
# No other code calls this directly, so an edit here leaves the rest as it was compiled.
LEARNED = PACKAGE / "engine" / "learned"
JIT_IS_OFF = bool(getattr(config, "DISABLE_JIT", False))


def compiled(function: Function) -> Function:
    """Compile without numba's runtime, so that nothing is allocated or reference-counted."""
    return _compile(function, runtime=False)


def compiled_with_arrays(function: Function) -> Function:
    """Compile a function that needs arrays of its own. For rare paths only."""
    return _compile(function, runtime=True)


def compiled_for_calling(function: Function) -> Function:
    """Compile a function that can also be called by its address."""
    return _compile(function, runtime=False, is_callable=True, is_whole=True)


def compiled_whole(function: Function) -> Function:
    """Compile a long loop together with all that it calls, as one program."""
    return _compile(function, runtime=False, is_whole=True)


def is_kept(function: Any) -> bool:
    """Whether a function can be used without the wait for the compiler."""
    if JIT_IS_OFF or function.signatures:
        return True
    folder, name = _folder_of(function.py_func), function.__module__.rpartition(".")[2]
    files = folder.glob(f"*/{name}.{function.__name__}-*.nb[ci]") if folder else ()
    return {file.suffix for file in files if file.stat().st_size} == {".nbc", ".nbi"}


@cache
def cache_folder() -> Path | None:
    """A writable folder for this very engine's machine code, or None if there is none.

    Numba's own cache misses edits to other files and changed flags, so the name covers both.
    It covers the processor too, since machines of two kinds may share a home folder.
    """
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {PACKAGE}".encode())
    digest.update(repr(getattr(config, "BOUNDSCHECK", None)).encode())
    digest.update(f"{binding.get_host_cpu_name()} {get_host_cpu_features()}".encode())
    digest.update(
        repr([getattr(config, name, None) for name in ("CPU_NAME", "CPU_FEATURES")]).encode()
    )
    scenario_sources = [PACKAGE / "scenario" / f"{name}.py" for name in COMPILED_IN]
    for source in [*sorted((PACKAGE / "engine").rglob("*.py")), *scenario_sources]:
        if source.parent != LEARNED:
            digest.update(source.read_bytes())
    homes = [os.environ.get("NUMBA_CACHE_DIR")]
    with suppress(RuntimeError):  # A container's user may have no home folder.
        homes.append(str(platformdirs.user_cache_path("paletti-sim").expanduser()))
    for home in filter(None, homes):
        folder = Path(home) / f"engine-{digest.hexdigest()[:16]}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        prune_beside(folder)
        prune_beside(folder / _learned_name())
        return folder
    return None


def _folder_of(function: Callable[..., Any]) -> Path | None:
    folder, is_learned = cache_folder(), Path(function.__code__.co_filename).parent == LEARNED
    return folder / _learned_name() if folder and is_learned else folder


@cache
def _learned_name() -> str:
    sources = b"".join(source.read_bytes() for source in sorted(LEARNED.glob("*.py")))
    return f"learned-{hashlib.sha256(sources).hexdigest()[:16]}"


def _compile(
    function: Function, *, runtime: bool, is_callable: bool = False, is_whole: bool = False
) -> Function:
    if JIT_IS_OFF:
        return function
    flags: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": runtime}
    flags["no_cfunc_wrapper"] = not is_callable
    dispatcher: Any = numba.njit(**flags)(function)
    if folder := _folder_of(function):
        # Numba reads this setting only here, so other users of numba keep their own.
        settings = vars(config)
        usual, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(folder)
        dispatcher.enable_caching()
        settings["CACHE_DIR"] = usual
        forgive_damage(dispatcher._cache)
        stamp_by_content(dispatcher._cache, Path(function.__code__.co_filename))

    dispatcher.compile = _loops_left_rolled()(dispatcher.compile)
    if is_whole:
        dispatcher.compile = _callees_made_private(function)(dispatcher.compile)
    # Numba would compile a function, and all it calls, again for each constant passed to it.
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: resolve(
        tuple(map(types.unliteral, args)), keywords
    )
    return cast(Function, dispatcher)


@contextmanager
def _callees_made_private(function: Callable[..., Any]) -> Iterator[None]:
    """Numba links callees so that another copy may replace them, and LLVM may then assume nothing
    of them: not even that they never raise.
    """

    libraries: Any = CPUCodeLibrary

    def optimise(library: Any) -> None:
        for each in library._final_module.functions if library.name == function.__name__ else ():
            if each.linkage == binding.Linkage.linkonce_odr:
                # Renamed, or the loader would hand others a copy whose arguments LLVM has changed.
                each.linkage, each.name = "internal", f"{each.name}.private"
        usual(library)

    with global_compiler_lock:
        usual, libraries._optimize_final_module = libraries._optimize_final_module, optimise
        try:
            yield
        finally:
            libraries._optimize_final_module = usual


@contextmanager
def _loops_left_rolled() -> Iterator[None]:
    """The engine's loops are short: unrolled, they are slower both to compile and to run.

    Numba has no such option for one function, so its lock keeps other code from seeing this.
    """

    def options(*levels: int) -> Any:
        own = usual(*levels)
        own.loop_unrolling = own.loop_interleaving = False
        return own

    with global_compiler_lock:
        settings, usual = vars(config), binding.create_pipeline_tuning_options
        vectorises, settings["LOOP_VECTORIZE"] = settings["LOOP_VECTORIZE"], 0
        binding.create_pipeline_tuning_options = options
        try:
            yield
        finally:
            settings["LOOP_VECTORIZE"], binding.create_pipeline_tuning_options = vectorises, usual
