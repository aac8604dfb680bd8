"""The decorators that compile the engine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any, TypeVar, cast

from numba.core import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import CPUDispatcher

from paletti_sim.engine.machine.calling import JIT_IS_OFF
from paletti_sim.engine.machine.keeping import KeptCode
from paletti_sim.engine.machine.linking import FastProgram, Program, ProgramPart

Function = TypeVar("Function", bound=Callable[..., Any])

# Without numba's runtime, nothing is allocated or reference-counted.
_OPTIONS = {"nopython": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile a function as a part of whatever calls it."""
    return _dispatcher(function, Program)


def compiled_with_arrays(function: Function) -> Function:
    """Compile a function that needs arrays of its own. For rare paths only."""
    return _dispatcher(function, Program, _nrt=True)


def compiled_whole(function: Function) -> Function:
    """Compile a long loop that Python calls, and take the time to make it fast."""
    return _dispatcher(function, FastProgram)


def compiled_for_calling(function: Function) -> Function:
    """Compile as `compiled_whole` does, to be called by its address."""
    return _dispatcher(function, FastProgram, no_cfunc_wrapper=False)


def is_kept(function: Any) -> bool:
    """Whether a function can be used without the wait for the compiler."""
    return JIT_IS_OFF or bool(function.signatures) or KeptCode(function.py_func).has_any


def _dispatcher(function: Function, kind: type[ProgramPart], **options: bool) -> Function:
    if JIT_IS_OFF:
        return function
    dispatcher = _Dispatcher(function, {}, _OPTIONS | options | {"nogil": True}, kind)
    return cast(Function, dispatcher)


class _Dispatcher(CPUDispatcher):
    """Gives Python a whole program, and compiled callers only a part."""

    def compile(self, signature: Any) -> Any:
        self._cache = kept = KeptCode(self.py_func)
        with global_compiler_lock, kept.one_compiler_at_a_time(), _records_described_once():
            return super().compile(signature)

    def get_call_template(self, arguments: Any, keywords: Any) -> Any:
        # Numba would compile a function, and all that it calls, again for each constant.
        return self._part.get_call_template(tuple(map(types.unliteral, arguments)), keywords)

    def get_overload(self, signature: Any) -> Any:
        return self._part.get_overload(signature)

    @cached_property
    def _part(self) -> Any:
        bare = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True, "nogil": False}
        return CPUDispatcher(self.py_func, {}, self.targetoptions | bare, ProgramPart)


@contextmanager
def _records_described_once() -> Iterator[None]:
    """Numba writes out its arguments' types at every pass, and a game's is very long.

    This needs the compiler's lock, which keeps anybody else's code from being compiled meanwhile.
    """
    records: Any = types.Record
    usual, records.__repr__ = records.__repr__, cache(records.__repr__)
    try:
        yield
    finally:
        records.__repr__ = usual
