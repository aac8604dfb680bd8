"""From what a user asks to a plan of questions, and from a run to the answer to each."""
