"""The search for the best reply to a table. `search` plays it, and `experiment` reads it."""
