"""Splitting lines into cells, so that no quotation mark swallows a row or a cell."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence

DITTO = "\N{DITTO MARK}"


def records(
    lines: Sequence[str], separator: str, width: int, holds: Callable[[list[str]], set[str]]
) -> Iterator[list[str]]:
    """Yield each row's cells. A quotation mark alone in its cell is a ditto mark, unless it opens
    a real note: one that has no line which `holds` the same facts of a game as the row's first.
    A `csv.Error` holds the row's number.
    """

    def split(own: Sequence[str], *, strict: bool = False, quoting: bool = True) -> list[str]:
        mark = '"' if quoting else None
        reader = csv.reader(
            own, delimiter=separator, skipinitialspace=True, strict=strict, quotechar=mark
        )
        return next(reader, [])

    def is_whole(own: Sequence[str]) -> bool:
        try:
            split(own, strict=True)
        except csv.Error:
            return False
        if not own[1:]:
            return True
        first, *later = (holds(split([line], quoting=False)) | holds(split([line])) for line in own)
        return not any(first & facts for facts in later)

    cut = re.escape(separator)
    lone = re.compile(rf'(?:^|(?<={cut})) *+" *+(?={cut}|[\r\n]*$)')
    start = number = 0
    while start < len(lines):
        number += 1
        try:
            onwards = (lines[at] for at in range(start, len(lines)))
            reader = csv.reader(onwards, delimiter=separator, skipinitialspace=True)
            cells, own = next(reader), lines[start : start + reader.line_num]
        except csv.Error:
            cells, own = [], lines[start : start + 1]
            if not lone.search(own[0]):
                raise csv.Error(number) from None
        if lone.search(own[0]):
            dittoed = lone.sub(DITTO, own[0])
            is_quoted = is_whole(own) and (len(own) > 1 or len(cells) >= width)
            if not is_quoted and is_whole([dittoed]):
                cells, own = split([dittoed]), own[:1]
        if len(own) > 1 and not is_whole(own):
            raise csv.Error(number)
        yield cells
        start += len(own)
