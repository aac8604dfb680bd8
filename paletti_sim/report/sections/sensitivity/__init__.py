"""Which verdicts survive other assumptions? Start at `section.sensitivity_section`."""
