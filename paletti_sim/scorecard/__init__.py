"""What a good game is, and the advice that follows. Nothing here is worded or drawn."""
