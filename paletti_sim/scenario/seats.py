"""The `POLICY[:HANDS[:HANDICAP]]` shorthand for who sits at the table."""

from paletti_sim.scenario.errors import BadInputError
from paletti_sim.scenario.handicaps import NO_HANDICAP
from paletti_sim.scenario.model import DEFAULT_HANDS, DEFAULT_POLICY, Seat
from paletti_sim.scenario.text import fold, show_value, unquote


def parse_seats(written: object) -> tuple[Seat, ...]:
    """Read seats from a list of entries, or from text that separates them with commas."""
    entries: object = written
    if isinstance(written, str):
        text = written.strip()
        entries = (text[1:-1] if text.startswith("[") and text.endswith("]") else text).split(",")
    if not isinstance(entries, list | tuple) or not entries:
        raise _malformed(written)
    return tuple(_parse_seat(entry, written) for entry in entries)


def show_seat(seat: Seat) -> str:
    return f"{seat.policy}:{seat.hands}" + f":{seat.handicap}" * (seat.handicap != NO_HANDICAP)


def _parse_seat(entry: object, written: object) -> Seat:
    if not isinstance(entry, str) or not unquote(entry) or fold(entry).count(":") > 2:
        raise _malformed(written)
    parts = zip(Seat.model_fields, map(str.strip, fold(unquote(entry)).split(":")), strict=False)
    return Seat(**{name: part for name, part in parts if part})


def _malformed(written: object) -> BadInputError:
    return BadInputError(
        "seats must be POLICY[:HANDS[:HANDICAP]], once for all seats or once for each, such as "
        f"'{DEFAULT_POLICY}:{DEFAULT_HANDS}', not '{show_value(written)[:60]}'."
    )
