"""Teaching a net to play."""
