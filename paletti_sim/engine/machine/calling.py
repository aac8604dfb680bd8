"""Calling a C function by its address. Passing the function itself would defeat numba's cache."""

import ctypes

import numpy as np

from paletti_sim.scenario.features import FEATURES, Features

Scorer = ctypes.CFUNCTYPE(ctypes.c_double, ctypes.c_void_p)


def call_scorer(address: int, features: Features) -> float:
    """This runs when the JIT is off; `lowering` has the compiled form."""
    copy = np.frombuffer(np.asarray(features).tobytes(), FEATURES)
    return float(Scorer(int(address))(copy.ctypes.data))
