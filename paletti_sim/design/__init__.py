"""What is to be played and asked: plans, and the settings in which their scenarios differ."""
