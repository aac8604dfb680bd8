"""What to play: rules, assumptions and policies, and how they are read from files."""
