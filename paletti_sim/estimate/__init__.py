"""From games to estimates: the one loop over rows, and the one rule for intervals."""
