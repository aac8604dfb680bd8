"""Putting plain words in place of each `key=value` that a plan's labels hold."""

import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar

from paletti_sim.report.numbers import Amount

Content = TypeVar("Content")


def reworded(content: Content, phrases: Mapping[str, str]) -> Content:
    """Reword all the text of some content, however deep in it."""
    longest_first = sorted(map(re.escape, phrases), key=len, reverse=True)
    # A command stays as it must be typed.
    known = re.compile(
        rf"(?<![\w.])(?<!--set )(?<!--set ')(?:{'|'.join(longest_first)})(?![\w-]|\.\d)"
    )

    def within(item: Any) -> Any:
        if type(item) is str:
            return known.sub(lambda found: phrases[found[0]], item)
        if type(item) is tuple:
            return tuple(map(within, item))
        if not is_dataclass(item) or isinstance(item, type | Amount):
            return item
        return replace(item, **{f.name: within(getattr(item, f.name)) for f in fields(item)})

    return within(content) if phrases else content
