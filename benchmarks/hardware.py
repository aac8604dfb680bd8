"""The machine on which figures were taken."""

import platform

from cpuinfo import get_cpu_info

from paletti_sim.runner.workers import usable_cores


def machine() -> str:
    processor = get_cpu_info().get("brand_raw", "Unknown processor")
    return f"{processor}, {usable_cores()} cores, {platform.system()} {platform.machine()}."
