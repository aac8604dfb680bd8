"""Which verdicts survive other assumptions. Start at `experiment.try_claims`."""
