"""Each kind of question, as a function from estimates to a finding. None of them has words."""
