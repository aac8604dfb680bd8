"""Which verdicts survive other assumptions."""
