"""What do variants change? Start at `section.comparison_section`."""
