"""Calling a C function by its address. Passing the function itself would defeat numba's cache."""

import ctypes
from typing import Any

import numpy as np
from numba.core import config

from paletti_sim.scenario.features import FEATURES, Features

JIT_IS_OFF = bool(getattr(config, "DISABLE_JIT", False))
Scorer = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p)
# With the JIT off there are no real addresses, and these stand in for them.
_AT: dict[int, Any] = {0: None}


def call_scorer(address: int, features: Features) -> float:
    """This runs when the JIT is off; `lowering` has the compiled form."""
    copy = np.frombuffer(np.asarray(features).tobytes(), FEATURES)
    return float(Scorer(int(address))(copy.ctypes.data))


def call_mind(
    address: int, game: Any, net: int, notes: int, seat: int, kind: int, subject: int
) -> bool:
    """Call a learned player with two records given by address. `lowering` has the compiled form."""
    return bool(_AT[address](game, _AT[net], _AT[notes], seat, kind, subject))


def address_of_record(records: np.ndarray[Any, Any]) -> int:
    """Give the address of the first record, which is good for as long as the array lasts."""
    if JIT_IS_OFF:
        _AT[records.ctypes.data] = records[0]
    return int(records.ctypes.data)


def address_of_function(function: Any, *examples: object) -> int:
    """Give the address of a function `compiled_for_calling`, for arguments like these."""
    if JIT_IS_OFF:
        _AT[id(function)] = function
        return id(function)
    kinds = tuple(map(function.typeof_pyval, examples))
    function.compile(kinds)
    result = function.overloads[kinds]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_cfunc_wrapper_name))
