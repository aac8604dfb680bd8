"""The search for the best reply to a table. Start at `experiment.tune`."""
