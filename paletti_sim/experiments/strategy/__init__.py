"""Strategy, skill and luck: policies, hands and tricks against each other."""
