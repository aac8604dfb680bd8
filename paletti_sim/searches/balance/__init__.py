"""The search for the simplest changes that make a table fair."""
