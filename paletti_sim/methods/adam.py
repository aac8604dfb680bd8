"""Adam (Kingma and Ba, 2015), climbing. Every processor rounds its arithmetic alike."""

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float32]
_KEEP_MEAN, _KEEP_SQUARE = 0.9, 0.99
_LEAST_SPREAD = 1e-4
# Keeps the moments of an unused weight from decaying into the slow, denormal numbers.
_FLOOR = 1e-12


class Adam:
    """Moves `weights` in place. The mean is left biased to 0, so that a fresh start is gentle."""

    def __init__(self, weights: Vector) -> None:
        self._weights, self._unseen = weights, 1.0
        self._mean, self._square = np.zeros_like(weights), np.zeros_like(weights)

    def climb(self, gradient: Vector, rate: float) -> None:
        gradient = gradient + _FLOOR
        self._mean += (1 - _KEEP_MEAN) * (gradient - self._mean)
        self._square += (1 - _KEEP_SQUARE) * (gradient * gradient - self._square)
        self._unseen *= _KEEP_SQUARE
        spread = np.sqrt(self._square * (1 / (1 - self._unseen))) + _LEAST_SPREAD
        self._weights += rate * self._mean / spread
