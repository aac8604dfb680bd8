"""How the engine is compiled, and where the machine code is kept between runs."""

import hashlib
import os
import sys
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import config, types

Function = TypeVar("Function", bound=Callable[..., Any])

PACKAGE = Path(__file__).parents[2]
# The scenario modules whose fields and constants end up in machine code.
COMPILED_IN = (
    "effort", "features", "hands", "layout", "outlines", "policies", "rules", "spots", "timing",
)  # fmt: skip
JIT_IS_OFF = bool(getattr(config, "DISABLE_JIT", False))


def compiled(function: Function) -> Function:
    """Compile without numba's runtime, so that nothing is allocated or reference-counted."""
    return _compile(function, runtime=False)


def compiled_with_arrays(function: Function) -> Function:
    """Compile a function that needs arrays of its own. For rare paths only."""
    return _compile(function, runtime=True)


@cache
def cache_folder() -> Path | None:
    """A writable folder for this very engine's machine code, or None if there is none.

    Numba's own cache misses edits to other files and changed flags, so the name covers both.
    """
    digest = hashlib.sha256(f"{sys.version} {numba.__version__} {PACKAGE}".encode())
    digest.update(repr(getattr(config, "BOUNDSCHECK", None)).encode())
    scenario_sources = [PACKAGE / "scenario" / f"{name}.py" for name in COMPILED_IN]
    for source in [*sorted((PACKAGE / "engine").rglob("*.py")), *scenario_sources]:
        digest.update(source.read_bytes())
    homes = (os.environ.get("NUMBA_CACHE_DIR"), platformdirs.user_cache_dir("paletti-sim"))
    for home in filter(None, homes):
        folder = Path(home) / f"engine-{digest.hexdigest()[:16]}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        return folder
    return None


def _compile(function: Function, *, runtime: bool) -> Function:
    if JIT_IS_OFF:
        return function
    flags: dict[str, Any] = {"nogil": True, "error_model": "numpy", "_nrt": runtime}
    flags["no_cfunc_wrapper"] = True
    dispatcher: Any = numba.njit(**flags)(function)
    if folder := cache_folder():
        # Numba reads this setting only here, so other users of numba keep their own.
        settings = vars(config)
        usual, settings["CACHE_DIR"] = settings["CACHE_DIR"], str(folder)
        dispatcher.enable_caching()
        settings["CACHE_DIR"] = usual

    # Numba would compile a function, and all it calls, again for each constant passed to it.
    resolve = dispatcher.get_call_template
    dispatcher.get_call_template = lambda args, keywords: resolve(
        tuple(map(types.unliteral, args)), keywords
    )
    return cast(Function, dispatcher)
