"""Numbers as readers see them: a unit, an interval and no more digits than it deserves."""

import math
from dataclasses import dataclass, replace

from paletti_sim.estimate.intervals import Estimate
from paletti_sim.estimate.metrics import GAP
from paletti_sim.judge.estimates import Row
from paletti_sim.questions.finding import Quantity

MINUS = "\N{MINUS SIGN}"
UNKNOWN = "\N{EN DASH}"
# Plain "points" are the game's.
POINTS = "percentage points"


@dataclass(frozen=True)
class Amount:
    """An estimate in the unit that it is shown in. NaN stands for what is not known."""

    value: float
    low: float = math.nan
    high: float = math.nan
    unit: str = ""
    signed: bool = False
    plain: bool = False  # never has an interval, as a margin has none
    fine: bool = False  # keeps two significant digits however small, as a jolt of 0.035 needs

    @property
    def known(self) -> bool:
        return math.isfinite(self.value)

    @property
    def bounded(self) -> bool:
        return self.known and math.isfinite(self.low) and math.isfinite(self.high)

    @property
    def text(self) -> str:
        """The value, such as `27.1%` or `+0.32`. A heading or a sentence names any other unit."""
        if not self.known:
            return UNKNOWN
        return self._digits(self.value) + ("%" if self.unit == "%" else "")

    @property
    def interval(self) -> str:
        """Rounded outwards, so that it never looks narrower than it is."""
        return " to ".join(end.removesuffix("%") for end in self.ends) if self.bounded else ""

    @property
    def ends(self) -> tuple[str, str]:
        if not self.bounded:
            return UNKNOWN, UNKNOWN
        scale = 10 ** self._decimals()
        low = math.floor(round(self.low * scale, 6)) / scale
        high = math.ceil(round(self.high * scale, 6)) / scale
        sign = "%" * (self.unit == "%")
        return self._digits(low) + sign, self._digits(high) + sign

    @property
    def short(self) -> str:
        """The value for a card, where a tenth of a large figure would only distract."""
        if not abs(self.value) >= (0.95 if self.unit == "%" else 9.5):
            return self.text
        return self._digits(round(self.value)).partition(".")[0] + "%" * (self.unit == "%")

    @property
    def on_chart(self) -> str:
        """The value beside a mark. A share is in whole percent, unless that would hide it."""
        if self.plain and not self.unit and float(self.value).is_integer():
            return f"{self.value:,.0f}"
        if self.unit == "%" and self.value == 0:
            return "0%"
        return self.short if self.unit else self.text

    @property
    def with_unit(self) -> str:
        return self.text if self.unit in ("", "%") else f"{self.text} {self.unit}"

    def __str__(self) -> str:
        return f"{self.with_unit} ({self.interval})" if self.bounded else self.with_unit

    def _digits(self, number: float) -> str:
        decimals = self._decimals()
        digits = f"{abs(number):,.{decimals}f}"
        if round(number, decimals) == 0:
            return digits
        return (MINUS if number < 0 else "+" if self.signed else "") + digits

    def _decimals(self) -> int:
        """One decimal, and more only for a figure that is both small and precise."""
        if self.fine and self.value > 0:
            return max(1 - math.floor(math.log10(self.value)), 0) + (1 <= self.value < 2)
        if self.plain and not self.unit and round(self.value, 1) != round(self.value, 2):
            return 2
        if not (self.bounded and self.value) or self.high == self.low or self.high - self.low >= 1:
            return 1
        size = max(abs(self.low), abs(self.high))
        if size >= (0.5 if self.unit else 5):
            return 1
        return 2 if size >= 0.05 else 3


def amount_of(row: Row | Quantity) -> Amount:
    if isinstance(row, Quantity):
        return _quantity(row)
    if row.metric.key == GAP and not row.baseline:
        return points(row.estimate)
    return (change if row.baseline else level)(row.estimate, is_share=row.metric.is_share)


def level(estimate: Estimate | None, *, is_share: bool = True) -> Amount:
    return _amount(estimate, "%" if is_share else "", signed=False)


def change(estimate: Estimate | None, *, is_share: bool = True) -> Amount:
    return _amount(estimate, POINTS if is_share else "", signed=True)


def points(estimate: Estimate | None) -> Amount:
    """A distance between two shares."""
    return _amount(estimate, POINTS, signed=False)


def percent(share: float) -> str:
    """A share that is known exactly, such as a fair one."""
    return f"{100 * share:.3g}%"


def _quantity(figure: Quantity) -> Amount:
    estimate, kind = figure
    is_plain = isinstance(estimate, int | float)
    if isinstance(estimate, int | float):
        estimate = Estimate(estimate, math.nan, math.nan)
    unit = {"share": "%", "change": POINTS, "points": POINTS}.get(kind, "")
    amount = _amount(estimate, unit, signed=kind == "change")
    return replace(amount, plain=is_plain, fine=kind == "setting")


def _amount(estimate: Estimate | None, unit: str, *, signed: bool) -> Amount:
    if estimate is None:
        return Amount(math.nan, unit=unit, signed=signed)
    scale = 100 if unit else 1
    return Amount(estimate.value * scale, estimate.low * scale, estimate.high * scale, unit, signed)
