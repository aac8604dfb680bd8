"""From estimates to verdicts: an interval against a bound, and the goals that set the bounds."""
