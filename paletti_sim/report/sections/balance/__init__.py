"""What to print so that a table is fair."""
