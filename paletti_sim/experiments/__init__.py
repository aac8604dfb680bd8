"""One module a kind of question: which scenarios to play, and which statistics answer it."""
