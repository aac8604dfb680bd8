"""The tower: where its pieces are and whether it stands. It knows nothing of players."""
