"""A floor on two pillars beside one on three, to the scale of the default pieces."""

from paletti_sim.report.canvas import Canvas


def lay_out(canvas: Canvas) -> None:
    canvas.set_height(canvas.headroom + 2)
