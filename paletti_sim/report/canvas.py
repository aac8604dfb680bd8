"""A figure on which things are placed in inches from the top left corner."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure


class Canvas:
    """Its `headroom` is kept free for a title. Set its height before placing anything."""

    def __init__(self, width: float, headroom: float = 0) -> None:
        self.width, self.height, self.figure = width, 0.1, Figure(figsize=(width, 0.1))
        self.headroom = headroom

    def set_height(self, inches: float) -> None:
        self.height = inches
        self.figure.set_figheight(inches)

    def add_axes(self, left: float, top: float, width: float, height: float) -> Axes:
        x, y = left / self.width, 1 - (top + height) / self.height
        return self.figure.add_axes((x, y, width / self.width, height / self.height))

    def write(self, text: str, x: float, y: float, **style: Any) -> None:
        place = (x / self.width, 1 - y / self.height)
        self.figure.text(*place, text, va="center_baseline", **style)
