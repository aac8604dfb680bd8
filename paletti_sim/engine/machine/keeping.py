"""Where machine code, and whatever else is slow to make, is kept between runs."""

import hashlib
import os
import pickle
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numba
import platformdirs
from filelock import FileLock
from llvmlite import binding
from numba.core import config, serialize
from numba.core.codegen import get_host_cpu_features
from numba.core.compiler import CompileResult
from numba.core.runtime import rtsys

PACKAGE = Path(__file__).parents[2]
# The scenario modules whose fields and constants end up in machine code.
COMPILED_IN = (
    "custom_rules", "effort", "features", "handicaps", "hands", "layout", "net_shape", "outlines",
    "pieces", "policies", "rules", "spots", "timing",
)  # fmt: skip
# No other code calls this directly, so an edit here leaves the rest as it was compiled.
LEARNED = PACKAGE / "engine" / "learned"
# Several installs or kinds of machine may be in use at once.
_MOST_OTHERS = 5
_LONGEST_UNUSED_SECONDS = 30 * 24 * 3600
_CHECKSUM_BYTES = hashlib.sha256().digest_size


class KeptCode:
    """One function's programs, a file for each signature. Numba uses it in place of its cache.

    What cannot be loaded is compiled again, and what cannot be saved is used all the same.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    @property
    def cache_path(self) -> Path | None:
        return self._stem and self._stem.parent

    @property
    def has_any(self) -> bool:
        files = stem.parent.glob(f"{stem.name}-*.code") if (stem := self._stem) else ()
        return any(map(_sound_content, files))

    @contextmanager
    def one_compiler_at_a_time(self) -> Iterator[None]:
        """Make a second process wait for the first, whose code it can then load."""
        with ExitStack() as held:
            if self._stem is not None:
                with suppress(OSError, NotImplementedError):  # Without locks, both compile.
                    held.enter_context(FileLock(f"{self._stem}.lock", fallback_to_soft=False))
            yield

    def load_overload(self, signature: object, context: Any) -> Any:
        if not (self._stem and (body := _sound_content(self._file(signature)))):
            return None
        rtsys.initialize(context)  # Loading needs none of the compiler's slow registries.
        return CompileResult._rebuild(context, *pickle.loads(body))

    def save_overload(self, signature: object, result: Any) -> None:
        if self._stem:
            _write(self._file(signature), serialize.dumps(result._reduce()))

    def _file(self, signature: object) -> Path:
        return Path(f"{self._stem}-{_digest(str(signature).encode())}.code")

    @cached_property
    def _stem(self) -> Path | None:
        source = Path(self._function.__code__.co_filename)
        # The folder's name covers only the engine's sources.
        if not source.is_relative_to(PACKAGE) or (folder := cache_folder()) is None:
            return None
        folder = folder / _learned_name() if source.parent == LEARNED else folder
        return folder / f"{source.stem}.{self._function.__name__}"


@cache
def cache_folder() -> Path | None:
    """A writable folder for this very engine's machine code, or None if there is none.

    Its name covers the sources and the flags, and the processor too, since machines of two kinds
    may share a home folder.
    """
    flags = [getattr(config, name, None) for name in ("BOUNDSCHECK", "CPU_NAME", "CPU_FEATURES")]
    processor = binding.get_host_cpu_name(), get_host_cpu_features()
    sources = [
        each for each in sorted((PACKAGE / "engine").rglob("*.py")) if each.parent != LEARNED
    ]
    sources += [PACKAGE / "scenario" / f"{name}.py" for name in COMPILED_IN]
    setting = repr([sys.version, numba.__version__, flags, processor]).encode()
    name = f"engine-{_digest(setting, *map(Path.read_bytes, sources))}"
    homes = [os.environ.get("NUMBA_CACHE_DIR")]
    with suppress(RuntimeError):  # A container's user may have no home folder.
        homes.append(str(platformdirs.user_cache_path("paletti-sim").expanduser()))
    for folder in (Path(home) / name for home in homes if home):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError:
            continue
        prune_beside(folder)
        prune_beside(folder / _learned_name())
        return folder
    return None


def read_kept(kind: str, recipe: str) -> bytes:
    """Read what this very engine once made from a recipe, or give nothing."""
    folder = cache_folder()
    return _sound_content(folder / f"{kind}-{_digest(recipe.encode())}") if folder else b""


def keep(kind: str, recipe: str, content: bytes) -> None:
    if folder := cache_folder():
        _write(folder / f"{kind}-{_digest(recipe.encode())}", content)


def _write(file: Path, body: bytes) -> None:
    with suppress(OSError):
        file.write_bytes(hashlib.sha256(body).digest() + body)


@cache
def _learned_name() -> str:
    return f"learned-{_digest(*map(Path.read_bytes, sorted(LEARNED.glob('*.py'))))}"


def _sound_content(file: Path) -> bytes:
    """Read a kept file. One that is missing, damaged or still being written has none."""
    try:
        content = file.read_bytes()
    except OSError:
        return b""
    checksum, body = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return body if hashlib.sha256(body).digest() == checksum else b""


def _digest(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(contents)).hexdigest()[:16]


def prune_beside(folder: Path) -> None:
    """Mark a folder as in use, and remove those of its kind that no longer seem to be."""
    with suppress(OSError):  # Another process may be pruning too.
        folder.mkdir(exist_ok=True)
        folder.touch()
        others = folder.parent.glob(f"{folder.name.partition('-')[0]}-{'[0-9a-f]' * 16}")
        used = sorted(((o.stat().st_mtime, o) for o in others if o != folder), reverse=True)
        for rank, (last_used, other) in enumerate(used):
            if rank >= _MOST_OTHERS or time.time() - last_used > _LONGEST_UNUSED_SECONDS:
                shutil.rmtree(other, ignore_errors=True)
