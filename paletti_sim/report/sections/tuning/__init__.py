"""A tuning's two sections, `gains` and `recheck`, and the file of its policy."""
