"""The search for the best reply to a table."""
